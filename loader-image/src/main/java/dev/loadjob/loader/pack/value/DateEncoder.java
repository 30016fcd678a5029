package dev.loadjob.loader.pack.value;

/** date. As on the server, a time of day is passed over. */
final class DateEncoder extends CalendarEncoder {
    @Override
    Verdict putFinite(int day, Bytes out) {
        out.putInt(day);
        return Verdict.ENCODED;
    }

    @Override
    void putInfinity(boolean negative, Bytes out) {
        out.putInt(negative ? Integer.MIN_VALUE : Integer.MAX_VALUE);
    }
}
