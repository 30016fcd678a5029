package dev.loadjob.loader.pack.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.loadjob.loader.record.Words;
import java.util.Locale;

/** Looks at ranges of bytes as the server's input functions do, which know only ASCII digits and spaces. */
public final class Ascii {
    private Ascii() {}

    public static boolean isDigit(int character) {
        return character >= '0' && character <= '9';
    }

    static boolean isSpace(int character) {
        return character <= ' ' && (character == ' ' || (character >= '\t' && character <= '\r'));
    }

    /** Where the range starts without its leading spaces. */
    public static int trimStart(byte[] text, int start, int end) {
        while (start < end && isSpace(text[start])) {
            start++;
        }
        return start;
    }

    /** Where the range ends without its trailing spaces. */
    public static int trimEnd(byte[] text, int start, int end) {
        while (end > start && isSpace(text[end - 1])) {
            end--;
        }
        return end;
    }

    /** Where the digits that the range starts with end. */
    public static int skipDigits(byte[] text, int start, int end) {
        while (start < end && isDigit(text[start])) {
            start++;
        }
        return start;
    }

    /** The same for letters. */
    public static int skipLetters(byte[] text, int start, int end) {
        while (start < end && (text[start] | 0x20) >= 'a' && (text[start] | 0x20) <= 'z') {
            start++;
        }
        return start;
    }

    /** Where the range has its first digit, or else its end. */
    public static int firstDigit(byte[] text, int start, int end) {
        while (start < end && !isDigit(text[start])) {
            start++;
        }
        return start;
    }

    /** The value of a few digits. */
    public static int number(byte[] digits, int start, int end) {
        return (int) longNumber(digits, start, end);
    }

    public static long longNumber(byte[] digits, int start, int end) {
        long value = 0;
        for (int at = start; at < end; at++) {
            value = 10 * value + digits[at] - '0';
        }
        return value;
    }

    /** The value of two digits, or a negative number if either is something else. */
    static int twoDigits(byte[] text, int at) {
        int tens = text[at] - '0';
        int ones = text[at + 1] - '0';
        return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? -1 : 10 * tens + ones;
    }

    public static boolean contains(byte[] text, int start, int end, char wanted) {
        return indexOf(text, start, end, wanted) < end;
    }

    /** Where the range has its first such character, or else its end. */
    static int indexOf(byte[] text, int start, int end, char wanted) {
        for (int at = start; at < end; at += Words.SIZE) {
            int found = Words.indexOf(Words.at(text, at), wanted);
            if (found < Words.SIZE) {
                return Math.min(end, at + found);
            }
        }
        return end;
    }

    /** Whether the range is the start of a word, or all of it, in any letter case. The word is in lower case. */
    public static boolean isPrefixOf(String word, byte[] text, int start, int end) {
        if (end - start > word.length()) {
            return false;
        }
        for (int at = start; at < end; at++) {
            if ((text[at] | 0x20) != word.charAt(at - start)) {
                return false;
            }
        }
        return true;
    }

    static boolean isWord(String word, byte[] text, int start, int end) {
        return end - start == word.length() && isPrefixOf(word, text, start, end);
    }

    /** The range as a string to match words and patterns against, for values that are off the fast path. */
    public static String lowerCase(byte[] text, int start, int end) {
        return new String(text, start, end - start, ISO_8859_1).toLowerCase(Locale.ROOT);
    }
}
