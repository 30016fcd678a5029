package dev.loadjob.loader.pack.value;

import dev.loadjob.loader.pack.value.Verdict.Invalid;

/** uuid: eight groups of four hexadecimal digits, with or without hyphens between them and braces around them. */
final class UuidEncoder extends ValueEncoder {
    private static final Invalid NOT_UUID = Invalid.not("a UUID");
    private static final int GROUPS = 8;

    @Override
    public Verdict encode(byte[] text, int start, int end, Bytes out) {
        if (end - start > 2 && text[start] == '{' && text[end - 1] == '}') {
            start++;
            end--;
        }
        int into = out.skip(GROUPS * Short.BYTES);
        int at = start;
        for (int group = 0; group < GROUPS; group++) {
            if (group > 0 && at < end && text[at] == '-') {
                at++;
            }
            int value = end - at < 4 ? -1 : (Hex.twoDigits(text, at) << 8) | Hex.twoDigits(text, at + 2);
            if (value < 0) {
                return NOT_UUID;
            }
            out.setShort(into + group * Short.BYTES, value);
            at += 4;
        }
        return at == end ? Verdict.ENCODED : NOT_UUID;
    }
}
