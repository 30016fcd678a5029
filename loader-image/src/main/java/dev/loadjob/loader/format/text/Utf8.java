package dev.loadjob.loader.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadjob.loader.record.Words;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/** Checks UTF-8, and spends time only on the stretches that are not ASCII. For one thread. */
public final class Utf8 {
    private final CharsetDecoder decoder = UTF_8.newDecoder();
    private final CharBuffer discarded = CharBuffer.allocate(256);

    public boolean isValid(byte[] bytes, int from, int to) {
        return validEnd(bytes, from, to) == to;
    }

    /** The first byte that is not part of a character, or {@code to}. */
    int validEnd(byte[] bytes, int from, int to) {
        int at = asciiEnd(bytes, from, to);
        while (at < to) {
            int end = at + 1;
            while (end < to && bytes[end] < 0) {
                end++;
            }
            ByteBuffer stretch = ByteBuffer.wrap(bytes, at, end - at);
            CoderResult result;
            do {
                result = decoder.decode(stretch, discarded.clear(), true);
            } while (result.isOverflow());
            if (result.isError()) {
                return stretch.position();
            }
            at = asciiEnd(bytes, end, to);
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
