package dev.loadjob.loader.pack.value;

import dev.loadjob.loader.pack.value.Verdict.Invalid;

/** boolean: 1 and 0, and any unambiguous start of true, false, yes, no, on and off. */
final class BooleanEncoder extends ValueEncoder {
    private static final Invalid NOT_BOOLEAN = Invalid.not("one of true, false, yes, no, on, off, 1 and 0");

    /** By a value's first byte, the only word that it can be the start of. Branching on random values is slow. */
    private static final Word[] WORDS = new Word[256];

    private static final Word ON = new Word("on", 1);
    private static final Word OFF = new Word("off", 0);

    private record Word(String text, int value) {}

    static {
        for (String text : new String[] {"true", "yes", "1", "false", "no", "0"}) {
            var word = new Word(text, "ty1".indexOf(text.charAt(0)) < 0 ? 0 : 1);
            WORDS[text.charAt(0)] = word;
            WORDS[Character.toUpperCase(text.charAt(0))] = word;
        }
    }

    @Override
    public Verdict encode(byte[] text, int start, int end, Bytes out) {
        Word word = start < end ? WORDS[text[start] & 0xFF] : null;
        if (word == null || (end - start > 1 && !Ascii.isPrefixOf(word.text, text, start, end))) {
            return encodeOther(text, start, end, out);
        }
        out.putByte(word.value);
        return Verdict.ENCODED;
    }

    private Verdict encodeOther(byte[] text, int start, int end, Bytes out) {
        int from = Ascii.trimStart(text, start, end);
        int to = Ascii.trimEnd(text, from, end);
        if (to - from < end - start) {
            return encode(text, from, to, out);
        }
        Word word = Ascii.isPrefixOf(ON.text, text, start, end) ? ON : OFF;
        out.putByte(word.value);
        return end - start > 1 && Ascii.isPrefixOf(word.text, text, start, end) ? Verdict.ENCODED : NOT_BOOLEAN;
    }
}
