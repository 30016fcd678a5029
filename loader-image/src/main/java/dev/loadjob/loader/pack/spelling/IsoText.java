package dev.loadjob.loader.pack.spelling;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadjob.loader.pack.value.Bytes;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Spells a date and time so that the server reads it in one way, whatever its settings. */
final class IsoText {
    static final int NANO_DIGITS = 9;

    private IsoText() {}

    static void put(@Nullable LocalDate date, LocalTime time, @Nullable ZoneId zone, Bytes out) {
        boolean beforeChrist = date != null && date.getYear() < 1;
        if (date != null) {
            putDate(
                    beforeChrist ? 1 - date.getYear() : date.getYear(),
                    date.getMonthValue(),
                    date.getDayOfMonth(),
                    out);
            out.putByte(' ');
        }
        putDigits(time.getHour(), 2, out);
        putField(':', time.getMinute(), 2, out);
        putField(':', time.getSecond(), 2, out);
        int nanos = time.getNano();
        if (nanos > 0) {
            putField('.', nanos, NANO_DIGITS, out);
        }
        if (zone != null) {
            out.putByte(' ');
            // As a plain offset where it is one, because the server takes GMT+2 to be west of Greenwich.
            out.put(zone.normalized().getId().getBytes(UTF_8));
        }
        if (beforeChrist) {
            out.put(" BC".getBytes(UTF_8));
        }
    }

    /** The day need not exist. */
    static void putDate(int year, int month, int day, Bytes out) {
        putDigits(year, year < 10_000 ? 4 : Integer.toString(year).length(), out);
        putField('-', month, 2, out);
        putField('-', day, 2, out);
    }

    private static void putField(char separator, int value, int width, Bytes out) {
        out.putByte(separator);
        putDigits(value, width, out);
    }

    private static void putDigits(int value, int width, Bytes out) {
        int start = out.skip(width);
        byte[] into = out.array();
        for (int at = start + width - 1; at >= start; at--, value /= 10) {
            into[at] = (byte) ('0' + value % 10);
        }
    }
}
