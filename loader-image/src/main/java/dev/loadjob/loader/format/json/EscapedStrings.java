package dev.loadjob.loader.format.json;

import static dev.loadjob.loader.format.json.PlainObjects.NOT_PLAIN;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadjob.loader.record.RecordBatch;
import java.util.Arrays;

/** The strings of plain objects that have escapes. They are decoded once the batch is whole, as only then can it grow. */
final class EscapedStrings {
    private static final String LETTERS = "\"\\/bfnrt";
    private static final String MEANINGS = "\"\\/\b\f\n\r\t";
    private static final int UNICODE_LENGTH = "\\uABCD".length();
    private static final int INTS_PER_STRING = 3;

    /** The cell, the start and the end of each. */
    private int[] strings = new int[16 * INTS_PER_STRING];

    private int length;

    /** Where the escape at a backslash ends, or {@link PlainObjects#NOT_PLAIN} unless it spells a whole character. */
    static int escapeEnd(byte[] bytes, int at) {
        int character = character(bytes, at);
        return character < 0 ? NOT_PLAIN : at + lengthOf(bytes, at, character);
    }

    private static int lengthOf(byte[] bytes, int at, int character) {
        return bytes[at + 1] == 'u' ? UNICODE_LENGTH * Character.charCount(character) : 2;
    }

    private static int character(byte[] bytes, int at) {
        if (bytes[at + 1] != 'u') {
            int index = LETTERS.indexOf(bytes[at + 1]);
            return index < 0 ? -1 : MEANINGS.charAt(index);
        }
        int first = codeUnit(bytes, at);
        if (first < 0 || !Character.isSurrogate((char) first)) {
            return first;
        }
        int second = codeUnit(bytes, at + UNICODE_LENGTH);
        return second >= 0 && Character.isSurrogatePair((char) first, (char) second)
                ? Character.toCodePoint((char) first, (char) second)
                : -1;
    }

    private static int codeUnit(byte[] bytes, int at) {
        int value = bytes[at] == '\\' && bytes[at + 1] == 'u' ? 0 : -1;
        for (int digit = at + 2; digit < at + UNICODE_LENGTH && value >= 0; digit++) {
            value = value << 4 | Character.digit(bytes[digit], 16);
        }
        return value;
    }

    void add(int cell, int start, int end) {
        if (length == strings.length) {
            strings = Arrays.copyOf(strings, 2 * length);
        }
        strings[length++] = cell;
        strings[length++] = start;
        strings[length++] = end;
    }

    /** A point to go {@linkplain #backTo back to}. */
    int mark() {
        return length;
    }

    void backTo(int mark) {
        length = mark;
    }

    /** Leaves out those of records that were taken back. */
    void decodeInto(RecordBatch batch) {
        int scanned = batch.size() == 0 ? 0 : batch.rawEnd(batch.size() - 1);
        for (int i = 0; i < length; i += INTS_PER_STRING) {
            if (strings[i + 2] <= scanned) {
                decode(batch, strings[i], strings[i + 1], strings[i + 2]);
            }
        }
        length = 0;
    }

    private static void decode(RecordBatch batch, int cell, int start, int end) {
        byte[] bytes = batch.reserve(end - start);
        int to = batch.length();
        int at = start;
        while (at < end) {
            if (bytes[at] != '\\') {
                bytes[to++] = bytes[at++];
                continue;
            }
            int character = character(bytes, at);
            at += lengthOf(bytes, at, character);
            if (character < 0x80) {
                bytes[to++] = (byte) character;
            } else {
                for (byte each : Character.toString(character).getBytes(UTF_8)) {
                    bytes[to++] = each;
                }
            }
        }
        batch.setCell(cell, batch.length(), to, false);
        batch.setLength(to);
    }
}
