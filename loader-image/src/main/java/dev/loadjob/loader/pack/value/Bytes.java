package dev.loadjob.loader.pack.value;

import dev.loadjob.loader.record.Words;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A growing array of bytes, which takes numbers in network byte order. */
public final class Bytes {
    private static final VarHandle SHORT = MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    /** Always has a word to spare, so that a short value can be written as a whole word. */
    private byte[] array = new byte[64];

    private int length;

    /** The array behind this, which adding bytes may replace. */
    public byte[] array() {
        return array;
    }

    public int length() {
        return length;
    }

    public void truncate(int length) {
        this.length = length;
    }

    /** Makes room at once for about this many bytes in all, to save growing step by step. */
    public void expect(int total) {
        if (array.length < total - total / 8) {
            array = Arrays.copyOf(array, total);
        }
    }

    /** Adds room for bytes that are set later, and returns where it starts. */
    public int skip(int count) {
        int at = length;
        if (count > array.length - Words.SIZE - at) {
            grow(count);
        }
        length = at + count;
        return at;
    }

    private void grow(int count) {
        array = Arrays.copyOf(array, Math.max(Math.addExact(length, count + Words.SIZE), length + length / 4));
    }

    public void putByte(int value) {
        int at = skip(1);
        array[at] = (byte) value;
    }

    public void putShort(int value) {
        setShort(skip(Short.BYTES), value);
    }

    public void putInt(int value) {
        setInt(skip(Integer.BYTES), value);
    }

    public void putLong(long value) {
        int at = skip(Long.BYTES);
        LONG.set(array, at, value);
    }

    /** Appends the lowest one to eight bytes of a number. */
    void putNumber(long value, int size) {
        int at = skip(size);
        LONG.set(array, at, value << (Long.SIZE - Byte.SIZE * size));
    }

    public void put(byte[] from) {
        put(from, 0, from.length);
    }

    public void put(byte[] from, int start, int end) {
        int at = skip(end - start);
        if (end - start <= Words.SIZE) {
            Words.set(array, at, Words.at(from, start));
        } else {
            System.arraycopy(from, start, array, at, end - start);
        }
    }

    public void setShort(int at, int value) {
        SHORT.set(array, at, (short) value);
    }

    public void setInt(int at, int value) {
        INT.set(array, at, value);
    }

    /** Starts a value that is preceded by its length. */
    public int beginSized() {
        return skip(Integer.BYTES);
    }

    /** Ends the value that {@link #beginSized()} started at this position. */
    public void endSized(int begin) {
        setInt(begin, length - begin - Integer.BYTES);
    }
}
