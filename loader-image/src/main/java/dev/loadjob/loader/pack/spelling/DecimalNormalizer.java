package dev.loadjob.loader.pack.spelling;

import dev.loadjob.loader.pack.value.Ascii;
import dev.loadjob.loader.pack.value.Bytes;
import dev.loadjob.loader.pack.value.EncodeResult.Invalid;
import org.jspecify.annotations.Nullable;

/**
 * Numbers with a decimal point or a decimal comma. The other mark is taken for a thousands separator only when the
 * decimal separator follows it: {@code 1,234.50} has one reading, and {@code 1,234} has two.
 */
final class DecimalNormalizer implements Normalizer {
    private static final int GROUP = 3;

    private final char separator;
    private final char otherMark;
    private final Invalid ambiguous;

    DecimalNormalizer(char separator) {
        this.separator = separator;
        otherMark = separator == '.' ? ',' : '.';
        ambiguous = new Invalid(
                "22P02",
                "has a \"" + otherMark + "\", but format.decimalSeparator is \"" + separator + "\"; change that if it"
                        + " marks the decimals, or remove thousands separators with columns[].expression");
    }

    @Override
    public boolean keepsOrdinaryValues() {
        return separator == '.';
    }

    @Override
    public @Nullable Invalid respell(byte[] text, int start, int end, Bytes out) {
        if (Ascii.contains(text, start, end, otherMark)) {
            if (!isGrouped(text, start, end)) {
                return ambiguous;
            }
        } else if (separator == '.') {
            return null;
        }
        byte[] into = out.reserve(end - start);
        int length = out.length();
        for (int at = start; at < end; at++) {
            if (text[at] != otherMark) {
                into[length++] = text[at] == separator ? (byte) '.' : text[at];
            }
        }
        out.truncate(length);
        return null;
    }

    /** What surrounds the digits is for the type to judge: a sign, or for money a currency symbol. */
    private boolean isGrouped(byte[] text, int start, int end) {
        int digits = Ascii.firstDigit(text, start, end);
        int at = Ascii.skipDigits(text, digits, end);
        if (at == digits || at - digits > GROUP || text[digits] == '0' || hasMark(text, start, digits)) {
            return false;
        }
        while (at < end && text[at] == otherMark && Ascii.skipDigits(text, at + 1, end) == at + 1 + GROUP) {
            at += 1 + GROUP;
        }
        return at + 1 < end && text[at] == separator && !hasMark(text, at + 1, end);
    }

    private static boolean hasMark(byte[] text, int start, int end) {
        return Ascii.contains(text, start, end, '.') || Ascii.contains(text, start, end, ',');
    }
}
