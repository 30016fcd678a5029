package dev.loadjob.loader.format.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Searches bytes eight at a time. A search has no upper bound: it ends at a line end, which the caller knows to be
 * there, and may read up to {@link #SLACK} bytes past it.
 */
public final class Words {
    public static final int SLACK = Long.BYTES;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;
    private static final long ABOVE_LINE_ENDS = ONES * ('\r' + 1);

    private Words() {}

    /** The form in which a search takes the byte to look for. */
    public static long pattern(byte wanted) {
        return ONES * (wanted & 0xFF);
    }

    public static boolean isLineEnd(byte b) {
        return b == '\n' || b == '\r';
    }

    /** The first byte that is wanted or is a control character up to CR. That includes both line ends. */
    public static int find(byte[] bytes, int from, long wanted) {
        for (int at = from; ; at += Long.BYTES) {
            long word = (long) LONGS.get(bytes, at);
            long found = below(word ^ wanted, ONES) | below(word, ABOVE_LINE_ENDS);
            if (found != 0) {
                return at + (Long.numberOfTrailingZeros(found) >>> 3);
            }
        }
    }

    /** The first byte that is either of two wanted ones, or a control character up to CR. */
    public static int find(byte[] bytes, int from, long one, long other) {
        for (int at = from; ; at += Long.BYTES) {
            long word = (long) LONGS.get(bytes, at);
            long found = below(word ^ one, ONES) | below(word ^ other, ONES) | below(word, ABOVE_LINE_ENDS);
            if (found != 0) {
                return at + (Long.numberOfTrailingZeros(found) >>> 3);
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

    /** The first byte that is not ASCII, or {@code to}. Reads nothing past {@code to}. */
    public static int asciiEnd(byte[] bytes, int from, int to) {
        int at = from;
        while (at + Long.BYTES <= to && ((long) LONGS.get(bytes, at) & HIGH_BITS) == 0) {
            at += Long.BYTES;
        }
        while (at < to && bytes[at] >= 0) {
            at++;
        }
        return at;
    }

    /** Sets the high bit of the first byte that is below the bound. Later bytes may be marked falsely. */
    private static long below(long word, long bound) {
        return (word - bound) & ~word & HIGH_BITS;
    }
}
