package dev.loadjob.loader.pack.value;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Eight bytes of text as one long, the first in the lowest bits. Most values are that short, and a loop over their
 * bytes would end at a branch that the processor can't predict.
 */
public final class Words {
    public static final int SIZE = Long.BYTES;

    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long EACH_BYTE = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private Words() {}

    /** The word that starts here. Bytes past the array's end are zero. */
    public static long at(byte[] text, int at) {
        return at <= text.length - SIZE
                ? (long) WORD.get(text, at)
                : (long) WORD.get(Arrays.copyOfRange(text, at, at + SIZE), 0);
    }

    static void set(byte[] text, int at, long word) {
        WORD.set(text, at, word);
    }

    /** The index of the first such character, or {@link #SIZE}. */
    static int indexOf(long word, char wanted) {
        long zeroWhereEqual = word ^ (wanted * EACH_BYTE);
        return Long.numberOfTrailingZeros((zeroWhereEqual - EACH_BYTE) & ~zeroWhereEqual & HIGH_BITS) / Byte.SIZE;
    }

    /** Takes out one byte, and closes the gap. */
    static long without(long word, int index) {
        long before = (1L << (Byte.SIZE * index)) - 1;
        return (word & before) | ((word >>> Byte.SIZE) & ~before);
    }

    /** The number that the first one to eight bytes spell, or -1 unless all of them are digits. */
    static int number(long word, int length) {
        // Shifting drops the bytes that follow, and brings in leading zeros.
        long digits = (word ^ ('0' * EACH_BYTE)) << (Byte.SIZE * (SIZE - length));
        if (((digits | (digits + (0x80 - 10) * EACH_BYTE)) & HIGH_BITS) != 0) {
            return -1;
        }
        long pairs = (10 * digits + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
        long fours = (100 * pairs + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
        return (int) (10_000 * fours + (fours >>> 32));
    }
}
