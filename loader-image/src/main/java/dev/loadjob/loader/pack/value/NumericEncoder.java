package dev.loadjob.loader.pack.value;

import dev.loadjob.loader.pack.value.EncodeResult.Invalid;
import dev.loadjob.loader.record.Words;

/**
 * numeric, as groups of four decimal digits that are aligned at the point. The server drops groups of zeros at either
 * end and rounds to the column's scale, as it does for text. A plain value has the bytes that the server would send for
 * it, which lets a {@code Sync} compare the two.
 */
final class NumericEncoder extends DecimalEncoder {
    private static final int GROUP_BITS = 2;
    private static final int GROUP = 1 << GROUP_BITS;
    private static final int GROUPS_IN_A_LONG = 4;
    private static final int[] PADDING = {1, 1000, 100, 10};

    private static final int POSITIVE = 0x0000;
    private static final int NEGATIVE = 0x4000;
    private static final int NAN = 0xC000;
    private static final int PLUS_INFINITY = 0xD000;
    private static final int MINUS_INFINITY = 0xF000;

    private final int maxWholeDigits;
    private final int leastScale;
    private final Invalid outOfRange;

    NumericEncoder(int typmod) {
        int packed = typmod - Integer.BYTES;
        int precision = packed >> 16;
        int scale = (packed << 21) >> 21; // eleven bits, with a sign
        maxWholeDigits = typmod < 0 ? Integer.MAX_VALUE : precision - scale;
        leastScale = typmod < 0 ? 0 : Math.max(0, scale);
        outOfRange = Invalid.outOfRange("numeric(" + precision + "," + scale + ")");
    }

    @Override
    public int putPlain(byte[] text, int start, int length, byte[] into, int at) {
        if (!readPlain(text, start, length)) {
            return NOT_PLAIN;
        }
        // The zero of 0.25 would take a group, only to be trimmed.
        digitCount -= text[start] == '0' ? 1 : 0;
        return putShort(into, at);
    }

    @Override
    public int putTyped(int kind, byte[] value, int start, byte[] into, int at) {
        return readTyped(kind, Words.at(value, start)) ? putShort(into, at) : NOT_PLAIN;
    }

    /** Writes the value that was just read, if its groups fit a long. */
    private int putShort(byte[] into, int at) {
        if (digitCount + exponent > maxWholeDigits || groups() > GROUPS_IN_A_LONG) {
            return NOT_PLAIN;
        }
        long number = digits * PADDING[-exponent & (GROUP - 1)];
        long high = number / 100_000_000;
        long packed = (twoGroups(high) << Integer.SIZE) | twoGroups(number - 100_000_000 * high);
        int groups = groups();
        int weight = wholeGroups() - 1;
        // Behind a branch, so that the next cell need not wait for the divisions to learn where it starts.
        if ((short) packed == 0 || packed >>> (Short.SIZE * (groups - 1)) == 0) {
            int trailing = Long.numberOfTrailingZeros(packed) / Short.SIZE;
            packed >>>= Short.SIZE * trailing;
            groups = GROUPS_IN_A_LONG - Long.numberOfLeadingZeros(packed) / Short.SIZE;
            weight = groups == 0 ? 0 : (exponent >> GROUP_BITS) + trailing + groups - 1;
        }
        return BigEndian.put(into, at, header(groups, weight), Long.BYTES)
                + BigEndian.put(into, at + Long.BYTES, packed, Short.BYTES * groups);
    }

    /** A number of up to eight digits as two groups, in 16 bits each. */
    private static long twoGroups(long number) {
        return number + ((1 << Short.SIZE) - 10_000) * (number / 10_000);
    }

    private int wholeGroups() {
        return (digitCount + exponent + GROUP - 1) >> GROUP_BITS;
    }

    private int groups() {
        return wholeGroups() - (exponent >> GROUP_BITS);
    }

    private long header(int groups, int weight) {
        return header(groups, weight, negative ? NEGATIVE : POSITIVE, Math.max(leastScale, -exponent));
    }

    @Override
    EncodeResult putFinite(byte[] text, int start, int end, Bytes out) {
        int wholeDigits = digitCount + exponent;
        if (wholeDigits > maxWholeDigits) {
            int zeros = leadingZeros(text, start);
            if (zeros < digitCount && wholeDigits - zeros > maxWholeDigits) {
                return outOfRange;
            }
        }
        out.putLong(header(groups(), wholeGroups() - 1));
        putGroups(text, start, -wholeDigits & (GROUP - 1), out);
        return EncodeResult.ENCODED;
    }

    /** The first group starts with {@code filled} zeros. */
    private void putGroups(byte[] text, int start, int filled, Bytes out) {
        int group = 0;
        for (int at = start, left = digitCount; left > 0; at++) {
            if (text[at] != '.') {
                group = 10 * group + text[at] - '0';
                left--;
                if (++filled == GROUP) {
                    out.putShort(group);
                    group = 0;
                    filled = 0;
                }
            }
        }
        if (filled > 0) {
            out.putShort(group * PADDING[filled]);
        }
    }

    @Override
    void putSpecial(double value, Bytes out) {
        int infinity = value > 0 ? PLUS_INFINITY : MINUS_INFINITY;
        out.putLong(header(0, 0, Double.isNaN(value) ? NAN : infinity, 0));
    }

    /** The weight is the first group's power of 10,000, and the scale the number of decimals to show. */
    private static long header(int groups, int weight, int sign, int scale) {
        return ((long) groups << 48) | ((weight & 0xFFFFL) << 32) | ((long) sign << 16) | scale;
    }
}
