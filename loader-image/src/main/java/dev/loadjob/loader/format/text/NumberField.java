package dev.loadjob.loader.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.loadjob.api.FormatSpec;
import dev.loadjob.api.FormatSpec.FieldType;
import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.record.RecordError;
import dev.loadjob.loader.record.TypedValue;
import dev.loadjob.loader.record.Words;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import org.apache.parquet.io.api.Binary;

/** Reads a field that holds a number as COBOL stores it: with implied decimals, and a sign that may share a byte. */
public final class NumberField {
    /** The most digits that a field may have. */
    private static final int DIGITS = 64;

    /** The most that a number's text takes: a sign, a zero, a point, the digits and a word to spare. */
    public static final int ROOM = DIGITS + 3 + Words.SIZE;

    /** Room for the zeros between the point and the first digit. */
    private static final int FIRST = FormatSpec.MOST_DECIMALS + 1;

    private static final int MINUS_SIGNS = (1 << 0xB) | (1 << 0xD);
    private static final byte[] NO_DIGITS = new byte[DIGITS];
    private static final long ZEROS = Words.pattern('0');

    public static final int INVALID = -1;
    public static final long NOT_READ = Long.MIN_VALUE;

    /** The last digit with its sign, from 0 to 9, as EBCDIC's look once they are text, and as ASCII compilers write them. */
    private static final String POSITIVE = "{ABCDEFGHI";

    private static final String NEGATIVE = "}JKLMNOPQR";
    private static final String NEGATIVE_IN_ASCII = "pqrstuvwxy";

    private final String name;
    private final FieldType type;
    private final int scale;
    private final boolean unsigned;

    /** As characters, from {@link #FIRST} to before {@link #limit}, with zeros before them. */
    private final byte[] digits = "0".repeat(FIRST + ROOM + Words.SIZE).getBytes(UTF_8);

    private int limit;
    private boolean negative;

    public NumberField(FormatSpec.Field field, FormatSpec spec) {
        this.name = field.name();
        this.type = field.typeOrDefault();
        this.scale = field.scaleOrDefault();
        this.unsigned = Boolean.TRUE.equals(field.unsigned());
        int longest = type == FieldType.Binary ? Long.BYTES : type == FieldType.Packed ? DIGITS / 2 : DIGITS;
        if (requireNonNullElse(field.length(), 0) > longest) {
            throw invalid("is longer than the " + longest + " bytes that a " + type
                    + " number may have. Correct its length.");
        }
        if (scale > 0 && spec.decimalSeparatorOrDefault().equals(",")) {
            throw invalid("has implied decimals, which no decimal comma applies to. Remove format.decimalSeparator.");
        }
    }

    public static boolean isOne(FormatSpec.Field field) {
        return field.typeOrDefault() != FieldType.Text;
    }

    public static boolean anyIn(FormatSpec spec) {
        return spec.fieldsOrDefault().stream().anyMatch(NumberField::isOne);
    }

    /** The column types that hold any value of the fields that are numbers. */
    public static Map<String, String> sqlTypes(FormatSpec spec) {
        var types = new HashMap<String, String>();
        for (FormatSpec.Field field : spec.fieldsOrDefault()) {
            int length = requireNonNullElse(field.length(), DIGITS);
            boolean fitsBigint = switch (field.typeOrDefault()) {
                case Binary -> length < Long.BYTES || !Boolean.TRUE.equals(field.unsigned());
                case Packed -> length <= 9;
                case Zoned, Text -> length <= 18;
            };
            if (isOne(field)) {
                types.put(field.name(), fitsBigint && field.scaleOrDefault() == 0 ? "bigint" : "numeric");
            }
        }
        return types;
    }

    public FieldType type() {
        return type;
    }

    LoadException invalid(String problem) {
        return new LoadException(LoadReason.InvalidSpec, "The field " + name + " in format.fields " + problem);
    }

    /** For bytes that {@link #spell} has refused. */
    public RecordError errorFor(byte[] bytes, int start, int end) {
        String hex = HexFormat.of().withUpperCase().formatHex(bytes, start, Math.min(end, start + DIGITS));
        return new RecordError(
                RecordError.Kind.Format,
                null,
                "22P02",
                "has the bytes %s in the field %s, which are not a %s number; correct them, or check the field's start, length and type"
                        .formatted(hex, name, type));
    }

    /** The kind of {@link TypedValue} that {@link #read} gives. */
    public int kind() {
        return scale;
    }

    /**
     * The number without its point, if it is a binary one that fits a long, or a packed one of up to 15 digits.
     *
     * @return that, or else {@link #NOT_READ}, for {@link #spell} to judge
     */
    public long read(byte[] bytes, int start, int end) {
        int low = Math.max(start, end - Long.BYTES);
        long word = Long.reverseBytes(Words.at(bytes, low));
        int unused = -Byte.SIZE * (end - low);
        if (type == FieldType.Binary) {
            long value = unsigned ? word >>> unused : word >> unused;
            return unsigned && value < 0 ? NOT_READ : value;
        }
        return type == FieldType.Packed && (start == low || areZeros(bytes, start, low))
                ? unpack(word >>> unused)
                : NOT_READ;
    }

    private static boolean areZeros(byte[] bytes, int start, int end) {
        return Arrays.mismatch(bytes, start, end, NO_DIGITS, 0, end - start) < 0;
    }

    private static long unpack(long packed) {
        int sign = (int) packed & 0xF;
        long halves = packed >>> 4;
        long aboveNine = halves & ((halves << 1) | (halves << 2)) & Words.pattern(0x88);
        // Each step joins neighbours, by taking off what the higher one counts too much.
        long twos = halves - (0x10 - 10) * ((halves >>> 4) & Words.pattern(0xF));
        long fours = twos - (0x100 - 100) * ((twos >>> 8) & 0x00FF00FF00FF00FFL);
        long eights = fours - (0x1_0000 - 10_000) * ((fours >>> 16) & 0x0000FFFF0000FFFFL);
        long number = eights - (0x1_0000_0000L - 100_000_000) * (eights >>> 32);
        if (aboveNine != 0 || sign <= 9) {
            return NOT_READ;
        }
        return isMinus(sign) ? -number : number;
    }

    private static boolean isMinus(int sign) {
        return ((MINUS_SIGNS >> sign) & 1) != 0;
    }

    /**
     * Writes the number's text. A zoned number's bytes are ASCII, and a packed one's have a word to spare.
     *
     * @return where the text ends, or {@link #INVALID}
     */
    public int spell(byte[] bytes, int start, int end, byte[] into, int at) {
        limit = FIRST;
        negative = false;
        boolean valid = switch (type) {
            case Packed -> readPacked(bytes, start, end);
            case Binary -> readBinary(bytes, start, end);
            case Zoned, Text -> readZoned(bytes, start, end);
        };
        return valid ? write(into, at) : INVALID;
    }

    /** Two digits to a byte, and the sign in the last half. */
    private boolean readPacked(byte[] bytes, int start, int end) {
        int count = 2 * (end - start) - 1;
        long aboveNine = 0;
        for (int done = 0; done < count; done += Words.SIZE) {
            long halves = halvesOf((int) Words.at(bytes, start + done / 2));
            aboveNine |= Words.firstBytes(halves + Words.pattern(6), count - done) & Words.pattern(0x10);
            Words.set(digits, FIRST + done, halves | ZEROS);
        }
        limit = FIRST + count;
        int sign = bytes[end - 1] & 0xF;
        negative = isMinus(sign);
        return aboveNine == 0 && sign > 9;
    }

    /** Each half of four bytes in a byte of its own. */
    private static long halvesOf(int fourBytes) {
        long spread = Integer.toUnsignedLong(fourBytes);
        spread = (spread | (spread << 16)) & 0x0000FFFF0000FFFFL;
        spread = (spread | (spread << 8)) & 0x00FF00FF00FF00FFL;
        return ((spread >>> 4) | (spread << 8)) & Words.pattern(0xF);
    }

    private boolean readBinary(byte[] bytes, int start, int end) {
        negative = !unsigned && bytes[start] < 0;
        long value = negative ? -1 : 0;
        for (int at = start; at < end; at++) {
            value = value << Byte.SIZE | (bytes[at] & 0xFF);
        }
        long magnitude = negative ? -value : value;
        // Halved first, since it may not fit a signed long.
        long tens = (magnitude >>> 1) / 5;
        limit = NumberOutput.outputLong(tens, digits, FIRST);
        digits[limit++] = (byte) ('0' + (magnitude - 10 * tens));
        return true;
    }

    /** The sign is at either end, by itself or with the digit there. */
    private boolean readZoned(byte[] bytes, int start, int end) {
        int signs = 0;
        for (int at = start; at < end && end - start <= DIGITS; at++) {
            int character = bytes[at];
            if (character >= '0' && character <= '9') {
                digits[limit++] = (byte) character;
            } else if ((at > start && at < end - 1) || ++signs > 1 || !readSign(character)) {
                return false;
            }
        }
        return limit > FIRST;
    }

    private boolean readSign(int character) {
        int negativeDigit = Math.max(NEGATIVE.indexOf(character), NEGATIVE_IN_ASCII.indexOf(character));
        int digit = Math.max(negativeDigit, POSITIVE.indexOf(character));
        negative = negativeDigit >= 0 || character == '-';
        if (digit >= 0) {
            digits[limit++] = (byte) ('0' + digit);
        }
        return digit >= 0 || character == '-' || character == '+';
    }

    /** Works by words, since a loop over the digits would end at a branch that the processor can't predict. */
    private int write(byte[] into, int start) {
        int first = FIRST;
        while (first < limit && Words.at(digits, first) == ZEROS) {
            first += Words.SIZE;
        }
        first = Math.min(limit, first + Words.first(Words.at(digits, first) ^ ZEROS));
        into[start] = '-';
        int point = limit - scale;
        int at = copy(Math.min(first, point - 1), point, into, negative && first < limit ? start + 1 : start);
        into[at] = '.';
        return scale == 0 ? at : copy(point, limit, into, at + 1);
    }

    private int copy(int from, int to, byte[] into, int at) {
        int offset = 0;
        do {
            Words.set(into, at + offset, Words.at(digits, from + offset));
            offset += Words.SIZE;
        } while (from + offset < to);
        return at + to - from;
    }
}
