package dev.loadjob.loader.pack;

import dev.loadjob.loader.pack.value.Bytes;
import dev.loadjob.loader.record.Words;

/** The default text format of COPY. */
final class CopyText {
    static final char DELIMITER = '\t';
    static final char ROW_END = '\n';

    private static final int NULL_LENGTH = 2;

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
        out.skip(putNull(out.reserve(NULL_LENGTH), out.length()));
    }

    /** Returns how many bytes it wrote. */
    static int putNull(byte[] into, int at) {
        into[at] = '\\';
        into[at + 1] = 'N';
        return NULL_LENGTH;
    }

    static void putValue(byte[] text, int start, int end, Bytes out) {
        int at = start;
        while (at < end) {
            int copied = copyUntilSuspect(text, at, end - at, out.reserve(end - at), out.length());
            out.skip(copied);
            at += copied;
            if (at < end) {
                putEscaped(text[at++], out);
            }
        }
    }

    private static void putEscaped(byte character, Bytes out) {
        byte escape = ESCAPES[character & 0xFF];
        if (escape != 0) {
            out.putByte('\\');
        }
        out.putByte(escape != 0 ? escape : character);
    }

    /** Copies whole words, and returns how many bytes come before the first backslash or control character. */
    static int copyUntilSuspect(byte[] text, int start, int length, byte[] into, int at) {
        int done = 0;
        int harmless;
        do {
            long word = Words.at(text, start + done);
            Words.set(into, at + done, word);
            harmless = Words.first(Words.markEqual(word, Words.pattern('\\')) | Words.markControls(word));
            done += harmless;
        } while (harmless == Words.SIZE && done < length);
        return Math.min(done, length);
    }
}
