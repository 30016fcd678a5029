package dev.loadjob.loader.format.delimited;

import dev.loadjob.loader.format.text.FormatLimits;
import dev.loadjob.loader.format.text.Lines;
import dev.loadjob.loader.format.text.ScanBuffer;
import dev.loadjob.loader.record.RecordBatch;
import dev.loadjob.loader.record.RecordError;
import dev.loadjob.loader.record.Words;
import org.jspecify.annotations.Nullable;

/**
 * Finds CSV records. A quote is special only where it opens a field, so an inch mark is data. A record whose quoting
 * breaks costs just its first line, and scanning goes on at the next.
 */
final class CsvScanner extends DelimitedScanner {
    /** As a quote or an escape: equal to no byte. */
    static final int NONE = 0x100;

    private static final int UNCLOSED = -1;
    private static final int TEXT_AFTER_QUOTE = -2;

    private final boolean spaced;
    private final int quote;
    private final int escape;

    /** Whether escapes are those of MySQL's exports, which also stand outside quotes. */
    private final boolean backslashes;

    private final long quotePattern;
    private final long escapePattern;
    private final @Nullable PlainLines plainLines;

    private int lineBreaks;

    /**
     * A record that failed has been scanned up to this line. Records that start before it may not span lines, or a file
     * of broken quotes would take quadratic time.
     */
    private long scannedToLine;

    /** @param spaced whether a space after a delimiter belongs to the delimiter */
    CsvScanner(String delimiter, boolean spaced, Syntax syntax, FieldLayout layout, boolean singly) {
        super(delimiter, layout);
        this.spaced = spaced;
        this.quote = syntax.quote();
        this.escape = syntax.escape();
        this.backslashes = escape == '\\' && quote != escape;
        this.quotePattern = Words.pattern(quote);
        this.escapePattern = Words.pattern(escape);
        boolean mayBePlain =
                !singly && !spaced && !backslashes && this.delimiter.length == 1 && layout.namesEveryField();
        this.plainLines = mayBePlain ? new PlainLines(this.delimiter[0], quote, layout.width()) : null;
    }

    @Override
    public boolean scan(ScanBuffer buffer) {
        return (plainLines != null && plainLines.addAny(buffer)) || scanRecord(buffer);
    }

    private boolean scanRecord(ScanBuffer buffer) {
        byte[] bytes = buffer.batch().bytes();
        beginRecord(buffer);
        lineBreaks = 0;
        int at = buffer.position();
        while (true) {
            int end = bytes[at] == quote || bytes[at] == ' ' ? paddedField(buffer, at) : plainField(buffer, bytes, at);
            if (end < 0) {
                return recover(buffer, end);
            }
            if (Lines.isLineEnd(bytes[end])) {
                return complete(buffer, end);
            }
            at = end + delimiter.length;
        }
    }

    /** Adds a field with no quotes, and returns where it ends. */
    private int plainField(ScanBuffer buffer, byte[] bytes, int start) {
        if (backslashes) {
            return escapedField(buffer, bytes, start);
        }
        int end = Lines.find(bytes, start, delimiterPattern);
        while (!endsField(bytes, end)) {
            end = Lines.find(bytes, end + 1, delimiterPattern);
        }
        addField(buffer.batch(), start, end, false);
        return end;
    }

    private int escapedField(ScanBuffer buffer, byte[] bytes, int start) {
        boolean hasEscapes = false;
        int end = Lines.find(bytes, start, delimiterPattern, escapePattern);
        while (!endsField(bytes, end)) {
            boolean escapes = isEscape(bytes, end);
            hasEscapes |= escapes;
            int next = escapes ? afterEscape(buffer, end) : end + 1;
            if (next == buffer.limit()) {
                return UNCLOSED;
            }
            end = Lines.find(bytes, next, delimiterPattern, escapePattern);
        }
        int cell = addField(buffer.batch(), start, end, hasEscapes);
        if (hasEscapes) {
            unescapeLater(cell);
        } else if (cell != FieldLayout.NO_CELL
                && end - start == 2
                && bytes[start] == escape
                && bytes[start + 1] == 'N') {
            buffer.batch().setNull(cell);
        }
        return end;
    }

    /** The limit, if the escape is of a line end that the record may not pass. */
    private int afterEscape(ScanBuffer buffer, int at) {
        byte[] bytes = buffer.batch().bytes();
        if (!Lines.isLineEnd(bytes[at + 1])) {
            return at + 2;
        }
        if (!maySpanLines(buffer)) {
            return buffer.limit();
        }
        lineBreaks++;
        return Lines.afterLineEnd(bytes, at + 1, buffer.limit());
    }

    /** Spaces around quotes are padding. Without quotes they are part of the value. */
    private int paddedField(ScanBuffer buffer, int start) {
        byte[] bytes = buffer.batch().bytes();
        int opening = afterSpaces(bytes, start);
        if (bytes[opening] != quote) {
            return plainField(
                    buffer, bytes, spaced && start > buffer.position() ? Math.min(start + 1, opening) : start);
        }
        int closing = quotedValue(buffer, opening + 1);
        if (closing == UNCLOSED) {
            return UNCLOSED;
        }
        int end = afterSpaces(bytes, closing + 1);
        return endsField(bytes, end) ? end : TEXT_AFTER_QUOTE;
    }

    private int afterSpaces(byte[] bytes, int from) {
        int at = from;
        while (bytes[at] == ' ' && !isDelimiter(bytes, at)) {
            at++;
        }
        return at;
    }

    /** Adds the value that follows an opening quote, and returns where its closing quote is. */
    private int quotedValue(ScanBuffer buffer, int start) {
        byte[] bytes = buffer.batch().bytes();
        boolean hasEscapes = false;
        int at = start;
        while (at < buffer.limit()) {
            at = Lines.find(bytes, at, quotePattern, escapePattern);
            if (isEscape(bytes, at)) {
                hasEscapes = true;
                at = afterEscape(buffer, at);
            } else if (bytes[at] == quote) {
                int cell = addField(buffer.batch(), start, at, true);
                if (hasEscapes) {
                    unescapeLater(cell);
                }
                return at;
            } else if (!Lines.isLineEnd(bytes[at])) {
                at++;
            } else if (maySpanLines(buffer)) {
                at = Lines.afterLineEnd(bytes, at, buffer.limit());
                lineBreaks++;
            } else {
                break;
            }
        }
        return UNCLOSED;
    }

    private boolean isEscape(byte[] bytes, int at) {
        byte next = bytes[at + 1];
        return bytes[at] == escape
                && (next == quote
                        || next == escape
                        || (backslashes && (next == '0' || next == delimiter[0] || Lines.isLineEnd(next))));
    }

    private boolean maySpanLines(ScanBuffer buffer) {
        return buffer.line() >= scannedToLine;
    }

    private boolean complete(ScanBuffer buffer, int lineEnd) {
        if (lineBreaks > 0 && !layout.fits(fields()) && joinsWholeRecords(buffer, lineEnd)) {
            rejectFirstLine(buffer, "has a quote that is not closed; close it, or double it inside a quoted value");
        } else {
            endRecord(buffer, lineEnd, lineBreaks);
        }
        return true;
    }

    /** Whether a stray quote was closed by a later one, such as an inch mark, rather than by its own. */
    private boolean joinsWholeRecords(ScanBuffer buffer, int lineEnd) {
        byte[] bytes = buffer.batch().bytes();
        int lastLine = lineEnd;
        while (!Lines.isLineEnd(bytes[lastLine - 1])) {
            lastLine--;
        }
        return holdsWholeRecord(bytes, buffer.position()) && holdsWholeRecord(bytes, lastLine);
    }

    private boolean holdsWholeRecord(byte[] bytes, int lineStart) {
        int pieces = 1;
        for (int at = lineStart; !Lines.isLineEnd(bytes[at]); at++) {
            pieces += isDelimiter(bytes, at) ? 1 : 0;
        }
        return pieces >= layout.width();
    }

    private boolean recover(ScanBuffer buffer, int breakage) {
        boolean reachedLimit = breakage == UNCLOSED && maySpanLines(buffer);
        if (reachedLimit && buffer.canGrow()) {
            abandonRecord(buffer.batch());
            return false;
        }
        String cause;
        if (reachedLimit && buffer.isFull()) {
            cause = "has a quote that is not closed within " + FormatLimits.RECORD_SIZE
                    + ", the most that a record may be";
        } else if (breakage == UNCLOSED || lineBreaks > 0) {
            cause = "has a quote that is not closed at the end of a field"
                    + (backslashes ? ", or a backslash at the end of the file" : "");
        } else {
            cause = "has text after a closing quote";
        }
        rejectFirstLine(buffer, cause + "; correct the quotes, or set format.quote and format.escape to the file's");
        return true;
    }

    private void rejectFirstLine(ScanBuffer buffer, String message) {
        RecordBatch batch = buffer.batch();
        scannedToLine = Math.max(scannedToLine, buffer.line() + lineBreaks);
        forgetFields();
        batch.reject(batch.size() - 1, RecordError.format(message));
        buffer.endRecord(Lines.lineEnd(batch.bytes(), buffer.position()), 0);
    }

    @Override
    void unescape(RecordBatch batch, int cell) {
        int at = batch.start(cell);
        int end = batch.end(cell);
        byte[] bytes = batch.reserve(end - at);
        int written = batch.length();
        while (at < end) {
            long word = Words.at(bytes, at);
            Words.set(bytes, written, word);
            int kept = Math.min(end - at, Words.first(Words.markEqual(word, escapePattern)));
            at += kept;
            written += kept;
            if (kept < Words.SIZE && at < end) {
                boolean escapes = isEscape(bytes, at);
                at += escapes ? 1 : 0;
                bytes[written++] = escapes && backslashes && bytes[at] == '0' ? 0 : bytes[at];
                at++;
            }
        }
        batch.setCell(cell, batch.length(), written, true);
        batch.setLength(written);
    }
}
