package dev.loadjob.loader.format.delimited;

import dev.loadjob.loader.format.text.Lines;
import dev.loadjob.loader.format.text.ScanBuffer;
import dev.loadjob.loader.format.text.Utf8;
import dev.loadjob.loader.record.RecordBatch;
import dev.loadjob.loader.record.RecordError;
import dev.loadjob.loader.record.Words;

/** Finds records in the text format of COPY: backslash escapes, {@code \N} for NULL, and no quotes. */
final class CopyTextScanner extends DelimitedScanner {
    private static final long BACKSLASHES = Words.pattern('\\');
    private static final int PAST_LIMIT = -1;
    private static final String ESCAPE_LETTERS = "bfnrtv";
    private static final String ESCAPED_BYTES = "\b\f\n\r\t\013";

    private final Utf8 utf8 = new Utf8();
    private final boolean emptyIsLiteral;
    private int lineBreaks;

    CopyTextScanner(String delimiter, FieldLayout layout, boolean emptyIsLiteral) {
        super(delimiter, layout);
        this.emptyIsLiteral = emptyIsLiteral;
    }

    @Override
    public boolean scan(ScanBuffer buffer) {
        RecordBatch batch = buffer.batch();
        byte[] bytes = batch.bytes();
        beginRecord(buffer);
        lineBreaks = 0;
        int at = buffer.position();
        if (bytes[at] == '\\' && bytes[at + 1] == '.' && Lines.isLineEnd(bytes[at + 2])) {
            // COPY stops at this marker. Reading on accounts for whatever follows it.
            batch.markEmpty(batch.size() - 1);
            buffer.endRecord(at + 2, 0);
            return true;
        }
        while (true) {
            int end = field(buffer, bytes, at);
            if (end == PAST_LIMIT) {
                return endInsideEscape(buffer);
            }
            if (Lines.isLineEnd(bytes[end])) {
                endRecord(buffer, end, lineBreaks);
                return true;
            }
            at = end + delimiter.length;
        }
    }

    /** Adds a field, and returns where it ends. */
    private int field(ScanBuffer buffer, byte[] bytes, int start) {
        boolean hasEscapes = false;
        int end = Lines.find(bytes, start, delimiterPattern, BACKSLASHES);
        while (!endsField(bytes, end)) {
            if (bytes[end] == '\\') {
                hasEscapes = true;
                end++;
                lineBreaks += bytes[end] == '\n' || (bytes[end] == '\r' && bytes[end + 1] != '\n') ? 1 : 0;
            }
            if (end + 1 == buffer.limit()) {
                return PAST_LIMIT;
            }
            end = Lines.find(bytes, end + 1, delimiterPattern, BACKSLASHES);
        }
        int cell = addField(buffer.batch(), start, end, hasEscapes || (emptyIsLiteral && start == end));
        if (hasEscapes) {
            unescapeLater(cell);
        }
        return end;
    }

    private boolean endInsideEscape(ScanBuffer buffer) {
        RecordBatch batch = buffer.batch();
        if (!buffer.isAtEndOfFile()) {
            abandonRecord(batch);
            return false;
        }
        forgetFields();
        batch.reject(
                batch.size() - 1, RecordError.format("ends the file with a backslash; double it to make it a value"));
        buffer.endRecord(buffer.limit() - 1, lineBreaks);
        return true;
    }

    @Override
    void unescape(RecordBatch batch, int cell) {
        int at = batch.start(cell);
        int end = batch.end(cell);
        if (end - at == 2 && batch.bytes()[at] == '\\' && batch.bytes()[at + 1] == 'N') {
            batch.setNull(cell);
            return;
        }
        byte[] bytes = batch.reserve(end - at);
        int written = batch.length();
        while (at < end) {
            if (bytes[at] == '\\') {
                at = decodeEscape(bytes, at + 1, end, written++);
            } else {
                bytes[written++] = bytes[at++];
            }
        }
        if (!utf8.isValid(bytes, batch.length(), written)) {
            batch.reject(
                    cell / batch.width(),
                    RecordError.format(
                            "has octal or hexadecimal escapes that don't spell UTF-8; write the character itself"));
        }
        batch.setCell(cell, batch.length(), written, true);
        batch.setLength(written);
    }

    /** Writes the byte that an escape stands for, and returns where the escape ends. */
    private static int decodeEscape(byte[] bytes, int at, int end, int to) {
        if (Character.digit(bytes[at], 8) >= 0) {
            return decodeDigits(bytes, at, Math.min(end, at + 3), 8, to);
        }
        if (bytes[at] == 'x' && at + 1 < end && Character.digit(bytes[at + 1], 16) >= 0) {
            return decodeDigits(bytes, at + 1, Math.min(end, at + 3), 16, to);
        }
        int letter = ESCAPE_LETTERS.indexOf(bytes[at]);
        bytes[to] = letter < 0 ? bytes[at] : (byte) ESCAPED_BYTES.charAt(letter);
        return at + 1;
    }

    private static int decodeDigits(byte[] bytes, int from, int end, int radix, int to) {
        int value = 0;
        int at = from;
        while (at < end && Character.digit(bytes[at], radix) >= 0) {
            value = value * radix + Character.digit(bytes[at++], radix);
        }
        bytes[to] = (byte) value;
        return at;
    }
}
