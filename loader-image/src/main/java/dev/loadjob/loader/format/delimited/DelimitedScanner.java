package dev.loadjob.loader.format.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadjob.loader.format.text.Lines;
import dev.loadjob.loader.format.text.RecordScanner;
import dev.loadjob.loader.format.text.ScanBuffer;
import dev.loadjob.loader.record.RecordBatch;
import dev.loadjob.loader.record.RecordError;
import dev.loadjob.loader.record.Words;
import java.util.Arrays;
import java.util.regex.Pattern;

/** What CSV and COPY's text have in common: fields between delimiters, as many in each record as the layout says. */
abstract class DelimitedScanner implements RecordScanner {
    /** What psql and sqlcmd print below a query's rows. */
    private static final Pattern ROW_COUNT = Pattern.compile("[(][0-9]+ rows?( affected)?[)]");

    final byte[] delimiter;
    final long delimiterPattern;
    final FieldLayout layout;

    private final RepeatedHeaders repeatedHeaders;
    private int firstCell;
    private int fields;
    private int unnamedValue;

    /** The cells of this batch that still hold escapes. */
    private int[] escaped = new int[64];

    private int escapedCount;

    DelimitedScanner(String delimiter, FieldLayout layout) {
        this.delimiter = delimiter.getBytes(UTF_8);
        this.delimiterPattern = Words.pattern(this.delimiter[0]);
        this.layout = layout;
        this.repeatedHeaders = new RepeatedHeaders(layout.header());
    }

    /** Writes the cell's value, without its escapes, after the batch's other bytes. */
    abstract void unescape(RecordBatch batch, int cell);

    @Override
    public final void finish(RecordBatch batch) {
        for (int i = 0; i < escapedCount; i++) {
            unescape(batch, escaped[i]);
        }
        escapedCount = 0;
        repeatedHeaders.setAside(batch);
    }

    @Override
    public final boolean canHandOver() {
        return !repeatedHeaders.isReordered();
    }

    /** How many fields the latest record has. */
    final int fields() {
        return fields;
    }

    final void beginRecord(ScanBuffer buffer) {
        RecordBatch batch = buffer.batch();
        firstCell = batch.cell(batch.addRecord(buffer.line()), 0);
        fields = 0;
        unnamedValue = 0;
    }

    /** Returns the field's cell, if it has one. */
    final int addField(RecordBatch batch, int start, int end, boolean quoted) {
        int cell = layout.cell(fields++);
        if (cell == FieldLayout.NO_CELL) {
            unnamedValue = start == end ? unnamedValue : fields;
            return cell;
        }
        batch.setCell(firstCell + cell, start, end, quoted);
        return firstCell + cell;
    }

    final void unescapeLater(int cell) {
        if (cell != FieldLayout.NO_CELL) {
            if (escapedCount == escaped.length) {
                escaped = Arrays.copyOf(escaped, 2 * escapedCount);
            }
            escaped[escapedCount++] = cell;
        }
    }

    final void forgetFields() {
        while (escapedCount > 0 && escaped[escapedCount - 1] >= firstCell) {
            escapedCount--;
        }
        fields = 0;
    }

    /** Takes back a record that runs past the window, to scan it again when there is more text. */
    final void abandonRecord(RecordBatch batch) {
        forgetFields();
        batch.removeLastRecord();
    }

    final void endRecord(ScanBuffer buffer, int lineEnd, int lineBreaksWithin) {
        int length = lineEnd - buffer.position();
        if (!layout.fits(fields) || unnamedValue != 0 || length == (fields - 1) * delimiter.length) {
            judgeOddRecord(buffer.batch(), buffer.position(), lineEnd);
        }
        buffer.endRecord(lineEnd, lineBreaksWithin);
    }

    private void judgeOddRecord(RecordBatch batch, int start, int end) {
        int record = batch.size() - 1;
        if (isBlank(batch.bytes(), start, end)) {
            batch.markEmpty(record);
        } else if (!layout.fits(fields) && !layout.adjusts(fields)) {
            batch.reject(record, RecordError.format(wrongCount(new String(batch.bytes(), start, end - start, UTF_8))));
        } else if (unnamedValue == 0 || layout.ignoresUnnamed()) {
            pad(batch);
        } else {
            batch.reject(
                    record,
                    RecordError.format("has a value in field " + unnamedValue + ", which has no name;"
                            + " name the field, or set format.extraFields to Ignore"));
        }
    }

    private void pad(RecordBatch batch) {
        for (int field = fields; field < layout.width() && layout.adjusts(fields); field++) {
            if (layout.cell(field) != FieldLayout.NO_CELL) {
                batch.setNull(firstCell + layout.cell(field));
            }
        }
    }

    private String wrongCount(String line) {
        if (ROW_COUNT.matcher(line.strip()).matches()) {
            return "is a count of rows and not a record; set format.trailer to {match: '[(][0-9]+ row', countField: 1}";
        }
        String remedy = fields > layout.width()
                ? "a value that holds the delimiter must be quoted or escaped"
                : "add the missing ones, check format.delimiter, or set format.shortRecords, format.comment or format.trailer";
        return "has " + fields + (fields == 1 ? " field" : " fields") + " instead of " + layout.width() + "; " + remedy;
    }

    private boolean isBlank(byte[] bytes, int start, int end) {
        int at = start;
        while (at < end) {
            if (isDelimiter(bytes, at)) {
                at += delimiter.length;
            } else if (bytes[at] == ' ' || bytes[at] == '\t' || bytes[at] == Lines.CONTROL_Z) {
                at++;
            } else {
                return false;
            }
        }
        return true;
    }

    /** A delimiter holds no line end, so the comparison stops within the line. */
    final boolean isDelimiter(byte[] bytes, int at) {
        if (bytes[at] != delimiter[0]) {
            return false;
        }
        for (int i = 1; i < delimiter.length; i++) {
            if (bytes[at + i] != delimiter[i]) {
                return false;
            }
        }
        return true;
    }

    final boolean endsField(byte[] bytes, int at) {
        return isDelimiter(bytes, at) || Lines.isLineEnd(bytes[at]);
    }
}
