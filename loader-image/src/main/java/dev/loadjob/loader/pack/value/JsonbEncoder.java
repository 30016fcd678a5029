package dev.loadjob.loader.pack.value;

/** jsonb: a version number and the text, which the server parses either way. */
final class JsonbEncoder extends ValueEncoder {
    private static final int VERSION = 1;

    private final TextEncoder json = new TextEncoder(-1);

    @Override
    Verdict encodeOther(byte[] text, int start, int end, Bytes out) {
        out.putByte(VERSION);
        return json.encode(text, start, end, out);
    }
}
