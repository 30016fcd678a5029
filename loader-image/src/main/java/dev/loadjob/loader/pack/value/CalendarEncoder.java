package dev.loadjob.loader.pack.value;

import dev.loadjob.loader.pack.value.Verdict.Invalid;
import dev.loadjob.loader.record.Words;
import java.time.Month;
import java.time.Year;
import java.util.regex.Pattern;

/** Reads the spelling that dates and timestamps share, year first, and leaves the writing to them. */
abstract class CalendarEncoder extends ValueEncoder {
    private static final Invalid NOT_A_DATE = new Invalid("22007", "is not a date; " + Invalid.CORRECT_OR_NULL);
    private static final Invalid NO_SUCH_DAY =
            new Invalid("22008", "is not a day of the calendar; check format.dateOrder, " + Invalid.CORRECT_OR_NULL);

    /** One word, such as {@code n/a}, that is none of those with a meaning to the server. */
    private static final Pattern MEANINGLESS =
            Pattern.compile("(?!.*(now|today|tomorrow|yesterday|epoch|infinity))([a-z]{0,20}|n/a|[-?]{1,3})");

    private static final long LAST_TWO_BYTES = 0xFFFFL << 48;
    private static final int DATE_LENGTH = "2000-01-01".length();
    private static final int DAYS_FROM_MARCH_OF_YEAR_0_TO_2000 = 730_425;

    final Clock clock = new Clock();

    /** Writes a day, counted from 2000-01-01, at the time that the clock has just read. */
    abstract Verdict putFinite(int day, Bytes out);

    abstract void putInfinity(boolean negative, Bytes out);

    @Override
    public final Verdict encode(byte[] text, int start, int end, Bytes out) {
        int date = end - start < DATE_LENGTH ? -1 : readDate(text, start);
        if (date < 0 || !readTime(text, start + DATE_LENGTH, end)) {
            return encodeOther(text, start, end, out);
        }
        int year = date / 10_000;
        int month = date / 100 % 100;
        int day = date % 100;
        return exists(year, month, day) ? putFinite(daysFrom2000(year, month, day), out) : NO_SUCH_DAY;
    }

    /** 20180203 for {@code 2018-02-03} or {@code 2018/02/03}, and -1 for anything else. */
    private static int readDate(byte[] text, int start) {
        byte separator = text[start + 4];
        if ((separator != '-' && separator != '/') || text[start + 7] != separator) {
            return -1;
        }
        long yearAndMonth = Words.without(Words.at(text, start), 4) & ~LAST_TWO_BYTES;
        return Words.number(yearAndMonth | (Words.at(text, start + 2) & LAST_TWO_BYTES), Words.SIZE);
    }

    private boolean readTime(byte[] text, int at, int end) {
        if (at == end) {
            clock.setMidnight();
            return true;
        }
        return (text[at] == ' ' || text[at] == 'T') && clock.read(text, at + 1, end);
    }

    private static boolean exists(int year, int month, int day) {
        return year > 0
                && month >= 1
                && month <= 12
                && day >= 1
                && (day <= 28 || day <= Month.of(month).length(Year.isLeap(year)));
    }

    /** Counts years from March, which puts the leap day last and gives the months a regular pattern. */
    private static int daysFrom2000(int year, int month, int day) {
        int months = (month + 9) % 12;
        int years = year - months / 10;
        int leapDays = years / 4 - years / 100 + years / 400;
        return 365 * years + leapDays + (153 * months + 2) / 5 + day - 1 - DAYS_FROM_MARCH_OF_YEAR_0_TO_2000;
    }

    private Verdict encodeOther(byte[] text, int start, int end, Bytes out) {
        int from = Ascii.trimStart(text, start, end);
        int to = Ascii.trimEnd(text, from, end);
        if (to - from < end - start) {
            return encode(text, from, to, out);
        }
        String word = Ascii.lowerCase(text, start, end);
        if (word.equals("infinity") || word.equals("-infinity")) {
            putInfinity(word.startsWith("-"), out);
            return Verdict.ENCODED;
        }
        return MEANINGLESS.matcher(word).matches() ? NOT_A_DATE : Verdict.UNSURE;
    }
}
