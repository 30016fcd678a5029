package dev.loadjob.loader.pack.spelling;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadjob.loader.pack.value.Bytes;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Spells a date and time so that the server reads it in one way, whatever its settings. */
final class IsoText {
    private IsoText() {}

    static void put(@Nullable LocalDate date, LocalTime time, @Nullable ZoneId zone, Bytes out) {
        var text = new StringBuilder(48);
        boolean beforeChrist = date != null && date.getYear() < 1;
        if (date != null) {
            String year = Integer.toString(beforeChrist ? 1 - date.getYear() : date.getYear());
            String iso = date.toString();
            text.append("0".repeat(Math.max(0, 4 - year.length()))).append(year);
            text.append(iso, iso.length() - "-01-01".length(), iso.length()).append(' ');
        }
        text.append(time);
        if (zone != null) {
            // As a plain offset where it is one, because the server takes GMT+2 to be west of Greenwich.
            text.append(' ').append(zone.normalized().getId());
        }
        out.put(text.append(beforeChrist ? " BC" : "").toString().getBytes(UTF_8));
    }
}
