package dev.loadjob.loader.pack.spelling;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;

import dev.loadjob.loader.pack.value.Ascii;
import dev.loadjob.loader.pack.value.Bytes;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads by position the plain values of a pattern that has only numbers of a set width, such as {@code yyyyMMddHHmmss}. */
final class DigitPattern {
    private static final String FIELDS = "yMdHmsS";
    private static final Pattern RUN = Pattern.compile("([" + FIELDS + "])\\1*");
    private static final Pattern READABLE = Pattern.compile("([" + FIELDS + "]|[-./:_ ]|'T')*+");
    private static final String DATE = "(yy|yyyy),MM,dd,";
    private static final String TIME = "(HH,(mm,(ss,(S{1,9},)?)?)?)?";

    private final char[] layout;
    /** For each position, the index of its field, or -1 for a separator. */
    private final int[] fieldAt;

    private final int[] values = new int[FIELDS.length()];
    private final boolean withDate;
    private final boolean shortYear;
    private final int nanosPerUnit;

    private DigitPattern(String layout, boolean withDate) {
        this.layout = layout.toCharArray();
        this.fieldAt = layout.chars().map(FIELDS::indexOf).toArray();
        this.withDate = withDate;
        this.shortYear = !layout.contains("yyyy");
        int decimals = layout.replaceAll("[^S]", "").length();
        this.nanosPerUnit = (int) Math.pow(10, IsoText.NANO_DIGITS - decimals);
    }

    /** Null for any other pattern. */
    static @Nullable DigitPattern of(String pattern, boolean withDate) {
        List<String> runs =
                RUN.matcher(pattern).results().map(MatchResult::group).toList();
        String fields = runs.stream()
                .sorted(comparingInt(run -> FIELDS.indexOf(run.charAt(0))))
                .map(run -> run + ",")
                .collect(joining());
        return READABLE.matcher(pattern).matches()
                        && !pattern.contains("''")
                        && fields.matches(withDate ? DATE + TIME : TIME)
                ? new DigitPattern(pattern.replace("'", ""), withDate)
                : null;
    }

    /** Appends nothing, and returns false, unless the value fits. */
    boolean putAsIso(byte[] text, int start, int end, Bytes out) {
        if (end - start != layout.length) {
            return false;
        }
        Arrays.fill(values, 0);
        for (int i = 0; i < layout.length; i++) {
            byte character = text[start + i];
            int field = fieldAt[i];
            if (field < 0 ? character != layout[i] : !Ascii.isDigit(character)) {
                return false;
            }
            if (field >= 0) {
                values[field] = 10 * values[field] + character - '0';
            }
        }
        int year = shortYear ? UsualDates.fullYear(values[0]) : values[0];
        if (year == 0) {
            return false;
        }
        try {
            LocalDate date = withDate ? LocalDate.of(year, values[1], values[2]) : null;
            IsoText.put(date, LocalTime.of(values[3], values[4], values[5], values[6] * nanosPerUnit), null, out);
            return true;
        } catch (DateTimeException noSuchTime) {
            return false;
        }
    }
}
