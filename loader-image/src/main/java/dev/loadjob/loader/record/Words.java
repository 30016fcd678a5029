package dev.loadjob.loader.record;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Eight bytes of text as one long, the first in the lowest bits. Most values are that short, and a loop over their
 * bytes would end at a branch that the processor can't predict.
 *
 * <p>A search of a word gives <i>marks</i>, which can be joined with {@code |}. Only the first mark is sure to be true.
 */
public final class Words {
    public static final int SIZE = Long.BYTES;

    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long EACH_BYTE = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private Words() {}

    /** The word that starts here. Bytes past the array's end are zero. */
    public static long at(byte[] text, int at) {
        return at <= text.length - SIZE ? within(text, at) : within(Arrays.copyOfRange(text, at, at + SIZE), 0);
    }

    /** The word that starts here, all of which lies in the array. */
    public static long within(byte[] text, int at) {
        return (long) WORD.get(text, at);
    }

    public static void set(byte[] text, int at, long word) {
        WORD.set(text, at, word);
    }

    /** The form in which a search takes the byte to look for. */
    public static long pattern(int wanted) {
        return EACH_BYTE * (wanted & 0xFF);
    }

    public static long markEqual(long word, long pattern) {
        return markBelow(word ^ pattern, EACH_BYTE);
    }

    /** Marks the control characters up to CR, which include the tab and both line ends. */
    public static long markControls(long word) {
        return markBelow(word, pattern('\r' + 1));
    }

    private static long markBelow(long word, long bound) {
        return (word - bound) & ~word & HIGH_BITS;
    }

    /** The index of the first marked byte, or {@link #SIZE}. */
    public static int first(long marks) {
        return Long.numberOfTrailingZeros(marks) >>> 3;
    }

    /** The index of the first such character, or {@link #SIZE}. */
    public static int indexOf(long word, char wanted) {
        return first(markEqual(word, pattern(wanted)));
    }

    public static boolean isAscii(long word) {
        return (word & HIGH_BITS) == 0;
    }

    /** Takes out one byte, and closes the gap. */
    public static long without(long word, int index) {
        long before = (1L << (Byte.SIZE * index)) - 1;
        return (word & before) | ((word >>> Byte.SIZE) & ~before);
    }

    /** The number that the first one to eight bytes spell, or -1 unless all of them are digits. */
    public static int number(long word, int length) {
        // Shifting drops the bytes that follow, and brings in leading zeros.
        long digits = (word ^ ('0' * EACH_BYTE)) << (Byte.SIZE * (SIZE - length));
        if (!isAscii(digits | (digits + (0x80 - 10) * EACH_BYTE))) {
            return -1;
        }
        long pairs = (10 * digits + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
        long fours = (100 * pairs + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
        return (int) (10_000 * fours + (fours >>> 32));
    }
}
