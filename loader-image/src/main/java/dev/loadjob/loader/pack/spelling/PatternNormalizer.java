package dev.loadjob.loader.pack.spelling;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadjob.loader.pack.value.Bytes;
import dev.loadjob.loader.pack.value.EncodeResult.Invalid;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Dates and times by a column's own {@link DateTimeFormatter} pattern, strictly, with English names. */
final class PatternNormalizer implements Normalizer {
    /** A quoted literal, or a run of one letter. */
    private static final Pattern TOKEN = Pattern.compile("'[^']*'|([a-zA-Z])\\1*");

    private static final ZonedDateTime SAMPLE = ZonedDateTime.of(2018, 11, 23, 16, 45, 56, 0, ZoneId.of("UTC"));

    private final DateTimeFormatter formatter;
    private final @Nullable DigitPattern digits;
    private final boolean withDate;
    private final Invalid mismatch;

    static PatternNormalizer ofDates(String pattern) {
        return new PatternNormalizer(pattern, true);
    }

    static PatternNormalizer ofTimes(String pattern) {
        return new PatternNormalizer(pattern, false);
    }

    /** Throws IllegalArgumentException for a pattern that is malformed or could not give a whole value. */
    private PatternNormalizer(String pattern, boolean withDate) {
        this.formatter = compile(pattern);
        this.digits = DigitPattern.of(pattern, withDate);
        this.withDate = withDate;
        this.mismatch = new Invalid(
                "22007", "does not fit the pattern " + pattern + "; correct it, or the column's columns[].format");
        requireWholeValues(formatter, withDate);
    }

    private static DateTimeFormatter compile(String pattern) {
        var builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
        int done = 0;
        for (Matcher token = TOKEN.matcher(pattern); token.find(); ) {
            String letters = token.group();
            if (letters.startsWith("z") || letters.startsWith("v")) {
                throw new IllegalArgumentException(
                        "names such as CST stand for several zones; use XXX for an offset or VV for a zone's ID");
            }
            if (letters.equals("yy") || letters.equals("uu")) {
                builder.appendPattern(pattern.substring(done, token.start()))
                        .appendValueReduced(ChronoField.YEAR, 2, 2, UsualDates.FIRST_SHORT_YEAR);
                done = token.end();
            }
        }
        return builder.appendPattern(pattern.substring(done))
                .parseDefaulting(ChronoField.ERA, 1) // or the strict style would not take yyyy for a year
                .toFormatter(Locale.ENGLISH)
                .withResolverStyle(ResolverStyle.STRICT);
    }

    private static void requireWholeValues(DateTimeFormatter formatter, boolean withDate) {
        TemporalAccessor parsed;
        try {
            parsed = formatter.parse(formatter.format(SAMPLE));
        } catch (DateTimeException e) {
            throw new IllegalArgumentException("it can't read what it writes; put separators between its fields", e);
        }
        if (withDate && parsed.query(TemporalQueries.localDate()) == null) {
            throw new IllegalArgumentException("it needs a year (yyyy), a month (MM) and a day (dd)");
        }
        boolean needsTime = !withDate
                || parsed.isSupported(ChronoField.HOUR_OF_AMPM)
                || parsed.isSupported(ChronoField.MINUTE_OF_HOUR)
                || parsed.isSupported(ChronoField.SECOND_OF_MINUTE);
        if (needsTime && parsed.query(TemporalQueries.localTime()) == null) {
            throw new IllegalArgumentException("its time needs HH for the hour, or hh with a for AM and PM");
        }
    }

    @Override
    public @Nullable Invalid respell(byte[] text, int start, int end, Bytes out) {
        // The formatter takes several times as long.
        if (digits != null && digits.putAsIso(text, start, end, out)) {
            return null;
        }
        TemporalAccessor parsed;
        try {
            parsed = formatter.parse(new String(text, start, end - start, UTF_8).strip());
        } catch (DateTimeException e) {
            return mismatch;
        }
        LocalDate date = parsed.query(TemporalQueries.localDate());
        LocalTime time = parsed.query(TemporalQueries.localTime());
        if (withDate ? date == null : time == null) {
            return mismatch; // an optional section was left out
        }
        IsoText.put(withDate ? date : null, time == null ? LocalTime.MIDNIGHT : time, zoneOf(parsed), out);
        return null;
    }

    private static @Nullable ZoneId zoneOf(TemporalAccessor parsed) {
        ZoneOffset offset = parsed.query(TemporalQueries.offset());
        return offset != null ? offset : parsed.query(TemporalQueries.zoneId());
    }
}
