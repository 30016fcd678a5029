package dev.loadjob.loader.pack.value;

import dev.loadjob.loader.pack.value.EncodeResult.Invalid;
import dev.loadjob.loader.record.Words;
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

    /** 0001-01-01. What {@link #read} gives below this is no day. */
    static final int FIRST_DAY = -730_119;

    static final long EPOCH_DAY_OF_2000 = 10_957;

    private static final int UNREAD = FIRST_DAY - 1;
    private static final int IMPOSSIBLE = FIRST_DAY - 2;
    private static final long LAST_TWO_BYTES = 0xFFFFL << 48;
    private static final int DATE_LENGTH = "2000-01-01".length();
    private static final int DAYS_FROM_MARCH_OF_YEAR_0_TO_2000 = 730_425;

    // By the month's number.
    private static final byte[] LENGTHS = {0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    private static final short[] DAYS_FROM_MARCH = {0, 306, 337, 0, 31, 61, 92, 122, 153, 184, 214, 245, 275};

    final TimeOfDayParser clock = new TimeOfDayParser();

    abstract void putInfinity(boolean negative, Bytes out);

    /** Reads {@code 2018-02-03} or {@code 2018/02/03} as days since 2000-01-01, and any time after it into the clock. */
    final int read(byte[] text, int start, int length) {
        if (length < DATE_LENGTH) {
            return UNREAD;
        }
        long head = Words.at(text, start);
        byte separator = (byte) (head >>> 32);
        if ((separator != '-' && separator != '/') || (byte) (head >>> 56) != separator) {
            return UNREAD;
        }
        long yearAndMonth = Words.without(head, 4) & ~LAST_TWO_BYTES;
        long pairs = Digits.pairs(yearAndMonth | (Words.at(text, start + 2) & LAST_TWO_BYTES));
        if (pairs < 0 || !readTime(text, start + DATE_LENGTH, start + length)) {
            return UNREAD;
        }
        int year = 100 * (char) pairs + (char) (pairs >>> 16);
        int month = (char) (pairs >>> 32);
        int day = (char) (pairs >>> 48);
        return exists(year, month, day) ? daysFrom2000(year, month, day) : IMPOSSIBLE;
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
                && month <= 12
                && day >= 1
                && (day <= LENGTHS[month] || (day == 29 && month == 2 && Year.isLeap(year)));
    }

    /** Counts years from March, which puts the leap day last. */
    private static int daysFrom2000(int year, int month, int day) {
        int years = year + ((month - 3) >> 31); // one less in January and February
        int centuries = years / 100;
        int leapDays = (years >> 2) - centuries + (centuries >> 2);
        return 365 * years + leapDays + DAYS_FROM_MARCH[month] + day - 1 - DAYS_FROM_MARCH_OF_YEAR_0_TO_2000;
    }

    @Override
    final EncodeResult encodeOther(byte[] text, int start, int end, Bytes out) {
        if (read(text, start, end - start) == IMPOSSIBLE) {
            return NO_SUCH_DAY;
        }
        int from = Ascii.trimStart(text, start, end);
        int to = Ascii.trimEnd(text, from, end);
        if (to - from < end - start) {
            return encode(text, from, to, out);
        }
        if (Ascii.firstDigit(text, start, end) < end) {
            return EncodeResult.UNSURE;
        }
        String word = Ascii.lowerCase(text, start, end);
        if (word.equals("infinity") || word.equals("-infinity")) {
            putInfinity(word.startsWith("-"), out);
            return EncodeResult.ENCODED;
        }
        return MEANINGLESS.matcher(word).matches() ? NOT_A_DATE : EncodeResult.UNSURE;
    }
}
