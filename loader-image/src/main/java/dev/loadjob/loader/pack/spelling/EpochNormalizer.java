package dev.loadjob.loader.pack.spelling;

import static dev.loadjob.loader.pack.spelling.IsoText.NANO_DIGITS;

import dev.loadjob.loader.pack.value.Ascii;
import dev.loadjob.loader.pack.value.Bytes;
import dev.loadjob.loader.pack.value.EncodeResult.Invalid;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import org.jspecify.annotations.Nullable;

/** Seconds or milliseconds since 1970. A column with no zone gets the date and time in the job's. */
final class EpochNormalizer implements Normalizer {
    private static final int MOST_DIGITS = 15;
    private static final long NANOS_PER_SECOND = 1_000_000_000;
    /** Milliseconds that are read as seconds land far beyond this. */
    private static final int LAST_YEAR = 9999;

    private final int unitsPerSecond;
    private final ZoneRules zone;
    private final Invalid mismatch;

    EpochNormalizer(String name, int unitsPerSecond, ZoneId zone) {
        this.unitsPerSecond = unitsPerSecond;
        this.zone = zone.getRules();
        mismatch = new Invalid(
                "22007",
                "is not a time in " + name + " from the year 1 to " + LAST_YEAR
                        + "; correct it, or the column's columns[].format");
    }

    @Override
    public @Nullable Invalid respell(byte[] text, int start, int end, Bytes out) {
        start = Ascii.trimStart(text, start, end);
        end = Ascii.trimEnd(text, start, end);
        int sign = start < end && text[start] == '-' ? -1 : 1;
        int digits = sign < 0 ? start + 1 : start;
        int point = Ascii.skipDigits(text, digits, end);
        long billionths = point == end ? 0 : billionths(text, point, end);
        if (point == digits || point - digits > MOST_DIGITS || billionths < 0) {
            return mismatch;
        }
        long units = Ascii.longNumber(text, digits, point);
        long nanos = (units % unitsPerSecond * NANOS_PER_SECOND + billionths) / unitsPerSecond;
        Instant instant = Instant.ofEpochSecond(sign * (units / unitsPerSecond), sign * nanos);
        ZoneOffset offset = zone.getOffset(instant);
        LocalDateTime time = LocalDateTime.ofEpochSecond(instant.getEpochSecond(), instant.getNano(), offset);
        if (time.getYear() < 1 || time.getYear() > LAST_YEAR) {
            return mismatch;
        }
        IsoText.put(time.toLocalDate(), time.toLocalTime(), offset, out);
        return null;
    }

    /** The value of a point and up to nine digits, or -1. */
    private static long billionths(byte[] text, int point, int end) {
        int count = end - point - 1;
        if (text[point] != '.' || count < 1 || count > NANO_DIGITS || Ascii.skipDigits(text, point + 1, end) < end) {
            return -1;
        }
        return Ascii.number(text, point + 1, end) * (long) Math.pow(10, NANO_DIGITS - count);
    }
}
