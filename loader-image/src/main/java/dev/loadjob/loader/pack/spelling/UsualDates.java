package dev.loadjob.loader.pack.spelling;

import dev.loadjob.api.FormatSpec.DateOrder;
import dev.loadjob.loader.pack.value.Ascii;
import dev.loadjob.loader.pack.value.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the usual ways to write a day in ISO's, and keeps any time that follows. They are {@code 20180203} and three
 * parts, as in {@code 2018-2-3}, {@code 3.2.18}, {@code 03-Feb-2018} or {@code Sat, Feb 3, 2018}.
 */
record UsualDates(@Nullable DateOrder order) {
    /** As on the server, a year of two digits is one from 1970 to 2069. */
    static final int FIRST_SHORT_YEAR = 1970;

    private static final int NONE = -1;
    private static final int ABBREVIATED = 3;
    private static final int LAST_DAY = 31;
    private static final String[] MONTHS =
            "january february march april may june july august september october november december".split(" ", -1);
    private static final String[] WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split(" ", -1);

    static int fullYear(int twoDigits) {
        return FIRST_SHORT_YEAR + Math.floorMod(twoDigits - FIRST_SHORT_YEAR, 100);
    }

    /** Appends nothing, and returns false, for any other value and for one that needs an order that is not set. */
    boolean putAsIso(byte[] text, int start, int end, Bytes out) {
        int first = afterWeekday(text, start, end);
        int firstEnd = partEnd(text, first, end);
        int compact = number(text, start, firstEnd, 8, 8);
        if (compact != NONE) {
            return put(compact / 10_000, compact / 100 % 100, compact % 100, text, firstEnd, end, out);
        }
        int separator = firstEnd < end ? text[firstEnd] : 0;
        boolean spaced = separator == ' ';
        if (!spaced && (first > start || (separator != '/' && separator != '.' && separator != '-'))) {
            return false;
        }
        int second = firstEnd + 1;
        int secondEnd = partEnd(text, second, end);
        int third = (spaced ? afterComma(text, secondEnd, end) : secondEnd) + 1;
        if (third >= end || text[third - 1] != separator) {
            return false;
        }
        int thirdEnd = Ascii.skipDigits(text, third, end);

        int year = number(text, first, firstEnd, 4, 4);
        boolean yearFirst = year != NONE;
        int one = yearFirst ? number(text, third, thirdEnd, 1, 2) : number(text, first, firstEnd, 1, 2);
        int other = number(text, second, secondEnd, 1, 2);
        if (!yearFirst) {
            year = year(text, third, thirdEnd, end);
        }
        if (one != NONE && other != NONE) {
            boolean dayIsOne = yearFirst || order == DateOrder.DMY;
            return !spaced
                    && (yearFirst || order != null)
                    && put(year, dayIsOne ? other : one, dayIsOne ? one : other, text, thirdEnd, end, out);
        }
        int month = one == NONE ? name(MONTHS, text, first, firstEnd) : name(MONTHS, text, second, secondEnd);
        int day = Math.max(one, other);
        return day >= 1 && day <= LAST_DAY && put(year, month, day, text, thirdEnd, end, out);
    }

    /** BC would change what a short year means. */
    private int year(byte[] text, int start, int yearEnd, int end) {
        if (yearEnd - start != 2) {
            return number(text, start, yearEnd, 4, 4);
        }
        return order == null || Ascii.contains(text, yearEnd, end, 'B') || Ascii.contains(text, yearEnd, end, 'b')
                ? NONE
                : fullYear(Ascii.number(text, start, yearEnd));
    }

    private static boolean put(int year, int month, int day, byte[] text, int dateEnd, int end, Bytes out) {
        if (year == NONE || month == NONE || (dateEnd < end && !isTime(text, dateEnd, end))) {
            return false;
        }
        IsoText.putDate(year, month, day, out);
        out.put(text, dateEnd, end);
        return true;
    }

    private static boolean isTime(byte[] text, int start, int end) {
        int hourEnd = Ascii.skipDigits(text, start + 1, end);
        return text[start] == ' ' && hourEnd > start + 1 && hourEnd < end && text[hourEnd] == ':';
    }

    private static int afterWeekday(byte[] text, int start, int end) {
        int nameEnd = Ascii.skipLetters(text, start, end);
        int space = afterComma(text, nameEnd, end);
        return name(WEEKDAYS, text, start, nameEnd) != NONE && space < end && text[space] == ' ' ? space + 1 : start;
    }

    private static int afterComma(byte[] text, int at, int end) {
        return at < end && text[at] == ',' ? at + 1 : at;
    }

    private static int partEnd(byte[] text, int start, int end) {
        int digitsEnd = Ascii.skipDigits(text, start, end);
        return digitsEnd > start ? digitsEnd : Ascii.skipLetters(text, start, end);
    }

    /** The value of a part that is a number with so many digits. */
    private static int number(byte[] text, int start, int end, int fewest, int most) {
        return end - start >= fewest && end - start <= most && Ascii.isDigit(text[start])
                ? Ascii.number(text, start, end)
                : NONE;
    }

    /** Which of the names a part is, from 1. */
    private static int name(String[] names, byte[] text, int start, int end) {
        int length = end - start;
        for (int i = 0; i < names.length && length >= ABBREVIATED; i++) {
            if ((length == ABBREVIATED || length == names[i].length())
                    && Ascii.isPrefixOf(names[i], text, start, end)) {
                return i + 1;
            }
        }
        return NONE;
    }
}
