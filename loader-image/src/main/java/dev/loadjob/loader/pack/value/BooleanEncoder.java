package dev.loadjob.loader.pack.value;

import dev.loadjob.loader.pack.value.Verdict.Invalid;

/** boolean: 1 and 0, and any unambiguous start of true, false, yes, no, on and off. */
final class BooleanEncoder extends ValueEncoder {
    private static final Invalid NOT_BOOLEAN = Invalid.not("one of true, false, yes, no, on, off, 1 and 0");

    @Override
    public Verdict encode(byte[] text, int start, int end, Bytes out) {
        start = Ascii.trimStart(text, start, end);
        end = Ascii.trimEnd(text, start, end);
        if (start == end) {
            return NOT_BOOLEAN;
        }
        int length = end - start;
        boolean value;
        boolean valid;
        switch (text[start]) {
            case '1', '0' -> {
                value = text[start] == '1';
                valid = length == 1;
            }
            case 't', 'T', 'f', 'F' -> {
                value = (text[start] | 0x20) == 't';
                valid = Ascii.isPrefixOf(value ? "true" : "false", text, start, end);
            }
            case 'y', 'Y', 'n', 'N' -> {
                value = (text[start] | 0x20) == 'y';
                valid = Ascii.isPrefixOf(value ? "yes" : "no", text, start, end);
            }
            default -> {
                value = Ascii.isWord("on", text, start, end);
                valid = value || (length > 1 && Ascii.isPrefixOf("off", text, start, end));
            }
        }
        out.putByte(value ? 1 : 0);
        return valid ? Verdict.ENCODED : NOT_BOOLEAN;
    }
}
