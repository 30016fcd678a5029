package dev.loadjob.loader.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadjob.loader.record.Words;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;

/** Checks UTF-8, and spends time only on the stretches that are not ASCII. For one thread. */
public final class Utf8 {
    private static final int LONGEST_STRETCH = 256;

    private final CharsetDecoder decoder = UTF_8.newDecoder();
    private final CharBuffer discarded = CharBuffer.allocate(LONGEST_STRETCH);

    public boolean isValid(byte[] bytes, int from, int to) {
        return validEnd(bytes, from, to) == to;
    }

    /** The first byte that is not part of a character, or {@code to}. */
    int validEnd(byte[] bytes, int from, int to) {
        int at = asciiEnd(bytes, from, to);
        while (at < to) {
            int end = stretchEnd(bytes, at, Math.min(to, at + LONGEST_STRETCH));
            ByteBuffer stretch = ByteBuffer.wrap(bytes, at, end - at);
            decoder.decode(stretch, discarded.clear(), false);
            // The decoder stops before a character that is bad or cut off.
            if (stretch.position() == at) {
                return at;
            }
            at = asciiEnd(bytes, stretch.position(), to);
        }
        return to;
    }

    /** Where a whole word of ASCII follows. A shorter gap is not worth another call of the decoder. */
    private static int stretchEnd(byte[] bytes, int from, int to) {
        for (int at = from + 1; at + Words.SIZE <= to; at += Words.SIZE) {
            if (Words.isAscii(Words.at(bytes, at))) {
                return at;
            }
        }
        return to;
    }

    /** The first byte that is not ASCII, or {@code to}. */
    public static int asciiEnd(byte[] bytes, int from, int to) {
        int at = from;
        while (at + 4 * Words.SIZE <= to && Words.isAscii(joinFourWords(bytes, at))) {
            at += 4 * Words.SIZE;
        }
        while (at + Words.SIZE <= to && Words.isAscii(Words.at(bytes, at))) {
            at += Words.SIZE;
        }
        while (at < to && bytes[at] >= 0) {
            at++;
        }
        return at;
    }

    private static long joinFourWords(byte[] bytes, int at) {
        return Words.at(bytes, at)
                | Words.at(bytes, at + Words.SIZE)
                | Words.at(bytes, at + 2 * Words.SIZE)
                | Words.at(bytes, at + 3 * Words.SIZE);
    }
}
