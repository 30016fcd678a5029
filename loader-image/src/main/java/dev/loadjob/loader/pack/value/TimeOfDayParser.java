package dev.loadjob.loader.pack.value;

import static dev.loadjob.loader.record.TypedValue.MICROS_PER_SECOND;

/** Reads a time of day with an optional offset, such as {@code 4:05 PM} or {@code 16:05:06.789+01:00}. */
final class TimeOfDayParser {
    static final int NO_OFFSET = Integer.MIN_VALUE;

    private static final int MAX_OFFSET_HOURS = 15;
    private static final double[] FRACTION_UNITS = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};

    private long micros;
    private int offsetSeconds;

    /** Since midnight. */
    long micros() {
        return micros;
    }

    /** East of Greenwich, or {@link #NO_OFFSET}. */
    int offsetSeconds() {
        return offsetSeconds;
    }

    void setMidnight() {
        micros = 0;
        offsetSeconds = NO_OFFSET;
    }

    /** False for all that is left to the server, which includes 24:00, leap seconds and names of zones. */
    boolean read(byte[] text, int start, int end) {
        if (end - start < "4:05".length()) {
            return false;
        }
        int at = text[start + 1] == ':' ? start + 1 : start + 2;
        int hour = at == start + 2 ? Ascii.twoDigits(text, start) : Character.digit(text[start], 10);
        int minute = sixtieths(text, at, end);
        at += 3;
        int second = 0;
        long fraction = 0;
        if (at < end && text[at] == ':') {
            second = sixtieths(text, at, end);
            at += 3;
            if (at < end && text[at] == '.') {
                int digits = at + 1;
                at = Ascii.skipDigits(text, digits, end);
                fraction = fractionInMicros(text, digits, at);
            }
        }
        if (end - at >= 3 && text[at] == ' ' && isHalfOfDay(text, at + 1)) {
            hour = hour < 1 || hour > 12 ? -1 : hour % 12 + ((text[at + 1] | 0x20) == 'p' ? 12 : 0);
            at += 3;
        }
        micros = (3600L * hour + 60L * minute + second) * MICROS_PER_SECOND + fraction;
        offsetSeconds = NO_OFFSET;
        return (hour | minute | second | fraction) >= 0 && hour < 24 && (at == end || readOffset(text, at, end));
    }

    /** The minutes or seconds after a colon, or a negative number. */
    private static int sixtieths(byte[] text, int colon, int end) {
        int value = end - colon >= 3 && text[colon] == ':' ? Ascii.twoDigits(text, colon + 1) : -1;
        return value < 60 ? value : -1;
    }

    /** Rounds by way of a double, as the server does. Negative if that carries into the seconds. */
    private static long fractionInMicros(byte[] text, int start, int end) {
        if (start == end || end - start >= FRACTION_UNITS.length) {
            return -1;
        }
        long rounded = (long) Math.rint(Ascii.number(text, start, end) / FRACTION_UNITS[end - start] * 1e6);
        return rounded < MICROS_PER_SECOND ? rounded : -1;
    }

    private static boolean isHalfOfDay(byte[] text, int at) {
        return Ascii.isWord("am", text, at, at + 2) || Ascii.isWord("pm", text, at, at + 2);
    }

    private boolean readOffset(byte[] text, int at, int end) {
        if (text[at] == ' ') {
            at++;
        } else if (!Ascii.isDigit(text[at - 1])) {
            return false;
        }
        if (end - at < 3 || (text[at] != '+' && text[at] != '-')) {
            offsetSeconds = 0;
            return Ascii.isWord("z", text, at, end)
                    || Ascii.isWord("utc", text, at, end)
                    || Ascii.isWord("gmt", text, at, end);
        }
        int hours = Ascii.twoDigits(text, at + 1);
        int minutes = switch (end - at) {
            case 3 -> 0;
            case 5 -> Ascii.twoDigits(text, at + 3);
            case 6 -> sixtieths(text, at + 3, end);
            default -> -1;
        };
        offsetSeconds = (text[at] == '-' ? -60 : 60) * (60 * hours + minutes);
        return (hours | minutes) >= 0 && hours <= MAX_OFFSET_HOURS && minutes < 60;
    }
}
