package dev.loadjob.loader.pack.value;

import java.util.HexFormat;

/** Hexadecimal digits by table, because branching on random digits is slow. */
final class Hex {
    private static final byte[] VALUES = new byte[256];

    static {
        for (int character = 0; character < VALUES.length; character++) {
            VALUES[character] = (byte) (HexFormat.isHexDigit(character) ? HexFormat.fromHexDigit(character) : -1);
        }
    }

    private Hex() {}

    /** The value of two digits, or a negative number if either is something else. */
    static int twoDigits(byte[] text, int at) {
        return (VALUES[text[at] & 0xFF] << 4) | VALUES[text[at + 1] & 0xFF];
    }
}
