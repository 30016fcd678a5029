package dev.loadjob.loader.pack.value;

/** time. As on the server, an offset is passed over. */
final class TimeEncoder extends ValueEncoder {
    private final Clock clock = new Clock();

    @Override
    Verdict encodeOther(byte[] text, int start, int end, Bytes out) {
        start = Ascii.trimStart(text, start, end);
        if (!clock.read(text, start, Ascii.trimEnd(text, start, end))) {
            return Verdict.UNSURE;
        }
        out.putLong(clock.micros());
        return Verdict.ENCODED;
    }
}
