package dev.loadjob.loader.pack.value;

/** date. As on the server, a time of day is passed over. */
final class DateEncoder extends CalendarEncoder {
    @Override
    public int putPlain(byte[] text, int start, int length, byte[] into, int at) {
        int day = read(text, start, length);
        return day < FIRST_DAY ? NOT_PLAIN : BigEndian.put(into, at, day, Integer.BYTES);
    }

    @Override
    void putInfinity(boolean negative, Bytes out) {
        out.putInt(negative ? Integer.MIN_VALUE : Integer.MAX_VALUE);
    }
}
