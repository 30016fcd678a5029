package dev.loadjob.loader.format.fixed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadjob.api.FormatSpec;
import dev.loadjob.loader.format.text.Encoding;
import dev.loadjob.loader.format.text.Lines;
import dev.loadjob.loader.format.text.RecordScanner;
import dev.loadjob.loader.format.text.ScanBuffer;
import dev.loadjob.loader.format.text.Utf8;
import dev.loadjob.loader.record.RecordBatch;
import dev.loadjob.loader.record.RecordError;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts records into fields by position. A record is a line, or has a set length and no line end. */
final class FixedScanner implements RecordScanner {
    /** Positions from 0, the end not included. */
    record Span(String name, int start, int end) {}

    private final Span[] spans;
    private final ByteOffsets positions;
    private final boolean lined;
    private final boolean ignoresRest;

    /** The record's length, or for lines the end of the last field. */
    private final int length;

    /** Where each position is in a record that is not all ASCII. */
    private final int[] offsets;

    /** The other way to count, if the job doesn't say which is meant. */
    private final @Nullable ByteOffsets characters;

    private final int[] characterOffsets;
    private final byte[] header;

    /** @param header the header line, or nothing */
    FixedScanner(List<Span> spans, Encoding encoding, FormatSpec spec, String header) {
        Integer recordLength = spec.recordLength();
        this.spans = spans.toArray(Span[]::new);
        this.positions = new ByteOffsets(encoding, spec.positions() == FormatSpec.Positions.Characters);
        this.characters = spec.positions() == null ? new ByteOffsets(encoding, true) : null;
        this.lined = recordLength == null;
        this.ignoresRest = spec.extraFieldsOrDefault() == FormatSpec.ExtraFields.Ignore;
        this.header = header.getBytes(UTF_8);
        this.length = recordLength != null
                ? recordLength
                : spans.stream().mapToInt(Span::end).max().orElse(0);
        this.offsets = new int[length + 1];
        this.characterOffsets = new int[lined ? length + 1 : 0];
    }

    @Override
    public boolean readsLines() {
        return lined;
    }

    @Override
    public boolean scan(ScanBuffer buffer) {
        return lined ? scanLine(buffer) : scanBlock(buffer);
    }

    private boolean scanLine(ScanBuffer buffer) {
        RecordBatch batch = buffer.batch();
        byte[] bytes = batch.bytes();
        int start = buffer.position();
        int end = Lines.lineEnd(bytes, start);
        boolean ascii = Utf8.asciiEnd(bytes, start, end) == end;
        if (!ascii) {
            positions.measure(bytes, start, end, offsets);
        }
        int record = addRecord(buffer, end, ascii);
        if (header.length > 0 && Arrays.equals(bytes, start, end, header, 0, header.length)) {
            batch.skip(record);
        } else if (!ascii && positions.isPaddedByCharacters(bytes, start, end, length)) {
            batch.reject(
                    record,
                    RecordError.format(
                            "is padded by characters, but positions count bytes; set format.positions to Characters"));
        } else if (!ascii && batch.isLive(record) && readsOtherwiseByCharacters(bytes, start, end)) {
            batch.reject(
                    record,
                    RecordError.format("has other values if positions count characters than if they count bytes;"
                            + " set format.positions to Characters or Bytes"));
        } else if (batch.isLive(record) && !ignoresRest && !isBlank(bytes, offset(length, start, end, ascii), end)) {
            batch.reject(
                    record,
                    RecordError.format(
                            "has text after its last field; describe it in format.fields, set format.extraFields"
                                    + " to Ignore, or set format.recordLength if the file has no line ends"));
        }
        buffer.endRecord(end, 0);
        return true;
    }

    /** A line that has lost its trailing blanks doesn't show how it was padded. One that has them all does. */
    private boolean readsOtherwiseByCharacters(byte[] bytes, int start, int end) {
        boolean fullWidth = offsets[length] == end && offsets[length - 1] == end - 1 && bytes[end - 1] == ' ';
        if (characters == null || fullWidth) {
            return false;
        }
        characters.measure(bytes, start, end, characterOffsets);
        return Arrays.stream(spans)
                .anyMatch(span -> !text(bytes, span, offsets).equals(text(bytes, span, characterOffsets)));
    }

    private static String text(byte[] bytes, Span span, int[] offsets) {
        return new String(bytes, offsets[span.start()], offsets[span.end()] - offsets[span.start()], UTF_8).strip();
    }

    static RecordError wrongLength(int size, int length) {
        return RecordError.format("has " + size + " bytes instead of " + length
                + "; check format.recordLength, and that the file is not cut short");
    }

    private boolean scanBlock(ScanBuffer buffer) {
        RecordBatch batch = buffer.batch();
        byte[] bytes = batch.bytes();
        int start = buffer.position();
        int end = Math.min(start + length, buffer.limit());
        boolean ascii = Utf8.asciiEnd(bytes, start, end) == end;
        int reached = ascii ? end - start : positions.measure(bytes, start, buffer.limit(), offsets);
        if (!ascii) {
            end = endOfMeasuredBlock(bytes, buffer.limit());
        }
        if (end == start || (end == buffer.limit() && !buffer.isAtEndOfFile())) {
            return false;
        }
        int record = addRecord(buffer, end, ascii);
        if (!batch.isEmpty(record) && hasLineEndInAField(batch, record)) {
            batch.reject(
                    record, RecordError.format("has a line end in a field; remove format.recordLength to read lines"));
        } else if (!batch.isEmpty(record) && reached != length) {
            batch.reject(record, wrongLength(reached, length));
        }
        buffer.endRecord(start, end, buffer.line() + 1);
        return true;
    }

    private int endOfMeasuredBlock(byte[] bytes, int limit) {
        int position = length;
        while (offsets[position] == ByteOffsets.INSIDE_A_CHARACTER) {
            position--;
        }
        return position == length ? offsets[length] : ByteOffsets.afterCharacter(bytes, offsets[position], limit);
    }

    private int addRecord(ScanBuffer buffer, int end, boolean ascii) {
        RecordBatch batch = buffer.batch();
        int start = buffer.position();
        int record = batch.addRecord(buffer.line());
        for (int field = 0; field < spans.length; field++) {
            int from = offset(spans[field].start(), start, end, ascii);
            int to = offset(spans[field].end(), start, end, ascii);
            if (from == ByteOffsets.INSIDE_A_CHARACTER || to == ByteOffsets.INSIDE_A_CHARACTER) {
                batch.setNull(batch.cell(record, field));
                batch.reject(
                        record,
                        RecordError.format("has a character across the edge of the field " + spans[field].name()
                                + "; positions count bytes, unless format.positions is Characters"));
            } else {
                setTrimmed(batch, batch.cell(record, field), from, to);
            }
        }
        if (isBlank(batch.bytes(), start, end)) {
            batch.markEmpty(record);
        }
        return record;
    }

    private int offset(int position, int start, int end, boolean ascii) {
        return ascii ? Math.min(start + position, end) : offsets[position];
    }

    private static void setTrimmed(RecordBatch batch, int cell, int start, int end) {
        byte[] bytes = batch.bytes();
        int from = start;
        int to = end;
        while (from < to && bytes[to - 1] == ' ') {
            to--;
        }
        while (from < to && bytes[from] == ' ') {
            from++;
        }
        if (from == to) {
            batch.setNull(cell);
        } else {
            batch.setCell(cell, from, to, false);
        }
    }

    private boolean hasLineEndInAField(RecordBatch batch, int record) {
        for (int cell = batch.cell(record, 0); cell < batch.cell(record, spans.length); cell++) {
            for (int at = batch.start(cell); !batch.isNull(cell) && at < batch.end(cell); at++) {
                if (Lines.isLineEnd(batch.bytes()[at])) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean isBlank(byte[] bytes, int start, int end) {
        int at = start;
        while (at < end && (bytes[at] == ' ' || bytes[at] == Lines.CONTROL_Z || Lines.isLineEnd(bytes[at]))) {
            at++;
        }
        return at == end;
    }
}
