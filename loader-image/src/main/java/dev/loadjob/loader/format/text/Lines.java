package dev.loadjob.loader.format.text;

import dev.loadjob.loader.record.Words;

/**
 * Searches lines of text a word at a time. A search has no upper bound: it ends at a line end, which the caller knows
 * to be there, and may read up to a word past it.
 */
public final class Lines {
    /** Ends a file that DOS programs wrote. */
    public static final byte CONTROL_Z = 0x1A;

    private Lines() {}

    public static boolean isLineEnd(byte b) {
        return b == '\n' || b == '\r';
    }

    /** The first byte that fits a {@link Words#pattern} or is a control character up to CR. */
    public static int find(byte[] bytes, int from, long wanted) {
        for (int at = from; ; at += Words.SIZE) {
            long word = Words.at(bytes, at);
            long marks = Words.markEqual(word, wanted) | Words.markControls(word);
            if (marks != 0) {
                return at + Words.first(marks);
            }
        }
    }

    /** The same, for either of two patterns. */
    public static int find(byte[] bytes, int from, long one, long other) {
        for (int at = from; ; at += Words.SIZE) {
            long word = Words.at(bytes, at);
            long marks = Words.markEqual(word, one) | Words.markEqual(word, other) | Words.markControls(word);
            if (marks != 0) {
                return at + Words.first(marks);
            }
        }
    }

    public static int lineEnd(byte[] bytes, int from) {
        int at = find(bytes, from, 0);
        while (!isLineEnd(bytes[at])) {
            at = find(bytes, at + 1, 0);
        }
        return at;
    }

    /** Where the next line starts, given where this one ends. */
    public static int afterLineEnd(byte[] bytes, int lineEnd, int limit) {
        int next = lineEnd + 1;
        return bytes[lineEnd] == '\r' && next < limit && bytes[next] == '\n' ? next + 1 : next;
    }
}
