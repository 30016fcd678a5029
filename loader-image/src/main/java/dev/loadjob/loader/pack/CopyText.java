package dev.loadjob.loader.pack;

import dev.loadjob.loader.pack.value.Bytes;
import dev.loadjob.loader.record.Words;

/** The default text format of COPY. */
final class CopyText {
    static final char DELIMITER = '\t';
    static final char ROW_END = '\n';

    /** For each byte, the letter that stands for it after a backslash, or zero if it stands for itself. */
    private static final byte[] ESCAPES = new byte[256];

    static {
        ESCAPES['\\'] = '\\';
        ESCAPES['\t'] = 't';
        ESCAPES['\n'] = 'n';
        ESCAPES['\r'] = 'r';
    }

    private CopyText() {}

    static void putNull(Bytes out) {
        out.putByte('\\');
        out.putByte('N');
    }

    static void putValue(byte[] text, int start, int end, Bytes out) {
        int done = start;
        for (int at = nextSuspect(text, start, end); at < end; at = nextSuspect(text, at + 1, end)) {
            byte escape = ESCAPES[text[at] & 0xFF];
            if (escape != 0) {
                out.put(text, done, at);
                out.putByte('\\');
                out.putByte(escape);
                done = at + 1;
            }
        }
        out.put(text, done, end);
    }

    /** The first backslash or control character. If there is none, some place from {@code end} on. */
    private static int nextSuspect(byte[] text, int from, int end) {
        int at = from;
        int plain;
        do {
            long word = Words.at(text, at);
            plain = Words.first(Words.markEqual(word, Words.pattern('\\')) | Words.markControls(word));
            at += plain;
        } while (plain == Words.SIZE && at < end);
        return at;
    }
}
