package dev.loadjob.loader.pack;

import static dev.loadjob.loader.pack.value.ValueEncoder.NOT_PLAIN;

import dev.loadjob.api.FormatSpec;
import dev.loadjob.loader.pack.spelling.Normalizer;
import dev.loadjob.loader.pack.spelling.Normalizers;
import dev.loadjob.loader.pack.spelling.NullMatcher;
import dev.loadjob.loader.pack.value.Ascii;
import dev.loadjob.loader.pack.value.BigEndian;
import dev.loadjob.loader.pack.value.Bytes;
import dev.loadjob.loader.pack.value.EncodeResult;
import dev.loadjob.loader.pack.value.EncodeResult.Invalid;
import dev.loadjob.loader.pack.value.ValueEncoder;
import dev.loadjob.loader.pack.value.ValueEncoders;
import dev.loadjob.loader.plan.Binding;
import dev.loadjob.loader.record.RecordBatch;
import dev.loadjob.loader.record.RecordError;
import dev.loadjob.loader.record.TextBuilder;
import dev.loadjob.loader.record.TypedValue;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes one column's cells through the same steps for both forms of COPY: NULL, the file's spelling, the type. */
final class ColumnEncoder {
    static final Invalid MISSING = new Invalid(
            "23502",
            "is NULL, which the column does not allow; fill it in, check format.nullIf, or supply a value with"
                    + " columns[].expression");

    private static final int BINARY_NULL = -1;
    private static final int CHARACTERS_QUOTED = 40;

    private final String name;
    private final int field;
    private final boolean required;
    private final boolean optional;
    private final NullMatcher nulls;
    private final @Nullable Normalizer spelling;
    private final @Nullable Normalizer typedSpelling;
    private final @Nullable ValueEncoder encoder;
    /** The encoder, if it may be tried on a value before the spelling is. */
    private final @Nullable ValueEncoder shortcut;

    /** The encoder, if it may take a typed value, whose text then matters to nothing. */
    private final @Nullable ValueEncoder direct;

    private final TextBuilder spelled = new TextBuilder();
    private final Bytes respelled = new Bytes();
    /** Whether the encoder took the latest value that was not plain as it stood. The next is most likely of its kind. */
    private boolean shortcutPays = true;

    ColumnEncoder(Binding binding, FormatSpec format) {
        name = binding.column();
        field = binding.field();
        required = binding.required();
        optional = binding.optional();
        nulls = new NullMatcher(binding);
        spelling = Normalizers.of(binding, format);
        typedSpelling = spelling == null ? null : spelling.forTypedNumbers();
        encoder = ValueEncoders.of(binding.type(), Normalizers.zone(format));
        shortcut = spelling == null || spelling.keepsOrdinaryValues() ? encoder : null;
        direct = nulls.listsWords() ? null : shortcut;
    }

    /**
     * Writes a cell if it is plain or an allowed NULL, and the array has room. As text, a delimiter follows it.
     *
     * @return where the cell ends, or else {@link ValueEncoder#NOT_PLAIN}
     */
    int putPlain(RecordBatch batch, int firstCell, boolean binary, byte[] into, int at) {
        int cell = firstCell + field;
        int start = batch.start(cell);
        int end = batch.end(cell);
        int value = at + Integer.BYTES;
        int room = into.length - ValueEncoder.PLAIN_ROOM - value;
        if (start >= end || nulls.matches(batch.bytes(), start, end, batch.isQuoted(cell))) {
            if (batch.isTyped(cell)) {
                return binary && room >= 0 ? putTyped(batch, cell, into, at) : NOT_PLAIN;
            }
            if (required || room < 0 || !isNull(batch, cell)) {
                return NOT_PLAIN;
            }
            return binary ? sized(into, at, BINARY_NULL, value) : delimited(into, at + CopyText.putNull(into, at));
        }
        int length = end - start;
        int size = shortcut == null || length > room
                ? NOT_PLAIN
                : shortcut.putPlain(batch.bytes(), start, length, into, value);
        if (size < 0) {
            return NOT_PLAIN;
        }
        if (binary) {
            return sized(into, at, size, value + size);
        }
        boolean needsNoEscapes = CopyText.copyUntilSuspect(batch.bytes(), start, length, into, at) == length;
        return needsNoEscapes ? delimited(into, at + length) : NOT_PLAIN;
    }

    private int putTyped(RecordBatch batch, int cell, byte[] into, int at) {
        int value = at + Integer.BYTES;
        int size = direct == null
                ? NOT_PLAIN
                : direct.putTyped(batch.kind(cell), batch.bytes(), batch.valueStart(cell), into, value);
        return size < 0 ? NOT_PLAIN : sized(into, at, size, value + size);
    }

    private static int sized(byte[] into, int at, int size, int end) {
        BigEndian.putInt(into, at, size);
        return end;
    }

    private static int delimited(byte[] into, int end) {
        into[end] = CopyText.DELIMITER;
        return end + 1;
    }

    /** Whether the record leaves the column to its default or its present value. It is sent as NULL. */
    boolean isOmitted(RecordBatch batch, int record) {
        return optional && batch.isAbsent(batch.cell(record, field));
    }

    private boolean isNull(RecordBatch batch, int cell) {
        return batch.isNull(cell)
                || nulls.matches(batch.bytes(), batch.start(cell), batch.end(cell), batch.isQuoted(cell));
    }

    /** Appends the record's cell, whatever it holds. */
    EncodeResult put(RecordBatch batch, int record, boolean binary, Bytes out) {
        int cell = batch.cell(record, field);
        byte[] text = batch.bytes();
        int start = batch.start(cell);
        int end = batch.end(cell);
        if (batch.isTyped(cell)) {
            if (binary && putElements(batch, cell, out)) {
                return EncodeResult.ENCODED;
            }
            spelled.setLength(0);
            TypedValue.spell(batch.kind(cell), text, batch.valueStart(cell), spelled);
            text = spelled.bytes();
            start = 0;
            end = spelled.length();
        }
        if (batch.isNull(cell) || nulls.matches(text, start, end, batch.isQuoted(cell))) {
            putNull(binary, out);
            return required && !isOmitted(batch, record) ? MISSING : EncodeResult.ENCODED;
        }
        int begin = out.beginSized();
        if (shortcut == null || !shortcutPays || shortcut.encode(text, start, end, out) != EncodeResult.ENCODED) {
            out.truncate(begin);
            return putRespelled(batch.hasTypedNumbers() ? typedSpelling : spelling, text, start, end, binary, out);
        }
        return finish(begin, text, start, end, binary, out);
    }

    private boolean putElements(RecordBatch batch, int cell, Bytes out) {
        int begin = out.beginSized();
        if (direct == null || !direct.putElements(batch.kind(cell), batch.bytes(), batch.valueStart(cell), out)) {
            out.truncate(begin);
            return false;
        }
        out.endSized(begin);
        return true;
    }

    private static void putNull(boolean binary, Bytes out) {
        if (binary) {
            out.putInt(BINARY_NULL);
        } else {
            CopyText.putNull(out);
        }
    }

    private EncodeResult putRespelled(
            @Nullable Normalizer normalizer, byte[] text, int start, int end, boolean binary, Bytes out) {
        if (normalizer != null) {
            respelled.truncate(0);
            Invalid unreadable = normalizer.respell(text, start, end, respelled);
            if (unreadable != null) {
                return unreadable;
            }
            if (respelled.length() > 0) {
                text = respelled.array();
                start = 0;
                end = respelled.length();
            }
        }
        int begin = out.beginSized();
        EncodeResult result = encoder == null ? EncodeResult.UNSURE : encoder.encode(text, start, end, out);
        shortcutPays = result == EncodeResult.ENCODED && (normalizer == null || respelled.length() == 0);
        if (result != EncodeResult.ENCODED && Ascii.contains(text, start, end, '\0')) {
            return Invalid.ZERO_BYTE;
        }
        boolean usable = result == EncodeResult.ENCODED || (result == EncodeResult.UNSURE && !binary);
        return usable ? finish(begin, text, start, end, binary, out) : result;
    }

    /** For text, the encoder ran only for its result, so that a record's fate does not depend on its neighbours. */
    private static EncodeResult finish(int begin, byte[] text, int start, int end, boolean binary, Bytes out) {
        if (binary) {
            out.endSized(begin);
        } else {
            out.truncate(begin);
            CopyText.putValue(text, start, end, out);
        }
        return EncodeResult.ENCODED;
    }

    RecordError recordError(RecordBatch batch, int record, Invalid invalid) {
        if (invalid.equals(MISSING)) {
            return new RecordError(
                    RecordError.Kind.Constraint, name, invalid.sqlState(), "the value " + invalid.problem());
        }
        String value = Objects.requireNonNull(batch.text(batch.cell(record, field)));
        return new RecordError(
                RecordError.Kind.Conversion, name, invalid.sqlState(), quoted(value) + " " + invalid.problem());
    }

    /** The start of a value on one line, safe for a log or a terminal. */
    private static String quoted(String value) {
        var shown = new StringBuilder("\"");
        value.codePoints()
                .limit(CHARACTERS_QUOTED)
                .forEach(character -> shown.append(
                        Character.isISOControl(character)
                                ? String.format("\\x%02X", character)
                                : Character.toString(character)));
        boolean cut = value.codePointCount(0, value.length()) > CHARACTERS_QUOTED;
        return shown.append(cut ? "...\"" : "\"").toString();
    }
}
