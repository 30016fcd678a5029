package dev.loadjob.loader.pack;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.loadjob.loader.pack.value.Bytes;
import dev.loadjob.loader.record.RecordError;
import dev.loadjob.loader.record.Words;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The encoded rows of one batch, by the index of their record. Any choice of them can be sent, any number of times. */
public final class CopyRows {
    /** The signature, no flags and no extension. */
    private static final byte[] BINARY_HEADER = "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0".getBytes(ISO_8859_1);

    private static final int BINARY_TRAILER = -1;
    private static final int PIECE_SIZE = 128 * 1024;
    private static final long HASH_MULTIPLIER = 0x9E3779B97F4A7C15L;

    private final Bytes rows = new Bytes();

    /** Small parts of a stream, gathered to be written at once. */
    private final Bytes piece = new Bytes();

    /** Where each record's row starts, and then where the last one ends. A record with no row takes no room. */
    private int[] starts = new int[1];

    /** The records whose rows are in the text format of COPY. */
    private final BitSet asText = new BitSet();

    /** The format of the stream that is being written. */
    private boolean binary;

    private int columns;
    private int refused;

    private int first;
    private int end;
    private @Nullable Origin origin;

    /** What the rows don't hold, and is looked up in the batch. */
    interface Origin {
        /** Finds a record's error again. Kept for each record, the errors of a file that is all bad would fill the heap. */
        @Nullable
        RecordError recordError(int record);

        boolean omits(int record, int column);
    }

    /** What follows a row's values. */
    public enum Suffix {
        NONE(0),
        /** An integer: the record's index. */
        INDEX(1),
        /** That, and a bytea with a bit for each column, which is set if the record omits it. */
        INDEX_AND_OMISSIONS(2);

        private final int columns;

        Suffix(int columns) {
            this.columns = columns;
        }
    }

    /** Takes the bytes of a COPY stream. */
    public interface Sink {
        void write(byte[] bytes, int offset, int length) throws SQLException;
    }

    /** Whether every row is in the binary format of COPY, and none in its text format. */
    public boolean binary() {
        return asText.isEmpty();
    }

    /** The same for records of one format. */
    public boolean binary(int[] records) {
        return records.length == 0 ? binary() : !asText.get(records[0]);
    }

    /** The records as one stream's, or as two if they differ in format. Each part keeps their order. */
    public List<int[]> byFormat(int[] records) {
        if (binary()) {
            return List.of(records);
        }
        int[] others = new int[records.length];
        int[] text = new int[asText.cardinality()];
        int texts = 0;
        for (int at = 0; at < records.length; at++) {
            if (asText.get(records[at])) {
                text[texts++] = records[at];
            } else {
                others[at - texts] = records[at];
            }
        }
        return (texts == 0 || texts == records.length)
                ? List.of(records)
                : List.of(Arrays.copyOf(others, records.length - texts), Arrays.copyOf(text, texts));
    }

    /** Whether the record was live and the encoder did not refuse it. */
    public boolean has(int record) {
        return record >= first && record < end && starts[record + 1] > starts[record];
    }

    /** Why the encoder refused the record, if it did. */
    public @Nullable RecordError recordError(int record) {
        return has(record) ? null : requireNonNull(origin).recordError(record);
    }

    /** Whether the record leaves the column to its default or its present value. */
    public boolean omits(int record, int column) {
        return requireNonNull(origin).omits(record, column);
    }

    /** Where the record's row starts in {@link #bytes}. */
    int start(int record) {
        return starts[record];
    }

    /** The record after the last that was encoded. */
    int end() {
        return end;
    }

    /** How many records the encoder refused. */
    int refused() {
        return refused;
    }

    /** Whether the record's row is binary, and has just these bytes after its count of fields. */
    public boolean hasValues(int record, byte[] values, int from, int to) {
        return !asText.get(record)
                && Arrays.equals(rows.array(), starts[record] + Short.BYTES, starts[record + 1], values, from, to);
    }

    /** The records in the order of their rows' bytes, which for most keys is close to that of an index. */
    public int[] sorted(int[] records) {
        for (int at = 1; at < records.length; at++) {
            if (compare(records[at - 1], records[at]) > 0) {
                return Arrays.stream(records)
                        .boxed()
                        .sorted(this::compare)
                        .mapToInt(Integer::intValue)
                        .toArray();
            }
        }
        return records;
    }

    private int compare(int one, int other) {
        byte[] bytes = rows.array();
        return Arrays.compareUnsigned(bytes, starts[one], starts[one + 1], bytes, starts[other], starts[other + 1]);
    }

    /** A hash of the record's row, with all 64 bits mixed. */
    public long hash(int record) {
        byte[] bytes = rows.array();
        int at = starts[record];
        int end = starts[record + 1];
        long hash = (long) end - at;
        for (; at <= end - Long.BYTES; at += Long.BYTES) {
            hash = mix(hash ^ Words.at(bytes, at));
        }
        long tail = 0;
        for (; at < end; at++) {
            tail = (tail << Byte.SIZE) | (bytes[at] & 0xFF);
        }
        return mix(hash ^ tail);
    }

    private static long mix(long value) {
        value = (value ^ (value >>> 32)) * HASH_MULTIPLIER;
        value = (value ^ (value >>> 29)) * HASH_MULTIPLIER;
        return value ^ (value >>> 32);
    }

    /**
     * Writes a whole COPY stream of these records, which all have rows of one format.
     *
     * @param chosen the columns to write, or null for all
     */
    public void writeTo(Sink sink, int[] records, @Nullable BitSet chosen, Suffix suffix) throws SQLException {
        int count = records.length;
        binary = binary(records);
        piece.truncate(0);
        if (binary) {
            piece.put(BINARY_HEADER);
        }
        for (int next = 0; next < count; ) {
            if (suffix != Suffix.NONE || chosen != null) {
                putRow(records[next++], chosen, suffix);
            } else {
                next = writeRun(sink, records, next, count);
            }
            if (piece.length() >= PIECE_SIZE) {
                flush(sink);
            }
        }
        if (binary) {
            piece.putShort(BINARY_TRAILER);
        }
        flush(sink);
    }

    /** Writes the rows of the records from this one on that leave no gap, and returns the index of the next. */
    private int writeRun(Sink sink, int[] records, int first, int count) throws SQLException {
        int last = first;
        while (last + 1 < count && records[last + 1] == records[last] + 1) {
            last++;
        }
        int start = starts[records[first]];
        int end = starts[records[last] + 1];
        for (; end - start >= PIECE_SIZE; start += PIECE_SIZE) {
            flush(sink);
            sink.write(rows.array(), start, PIECE_SIZE);
        }
        piece.put(rows.array(), start, end);
        return last + 1;
    }

    private void putRow(int record, @Nullable BitSet chosen, Suffix suffix) {
        if (binary) {
            piece.putShort((chosen == null ? columns : chosen.cardinality()) + suffix.columns);
        }
        putCells(record, chosen);
        if (suffix != Suffix.NONE) {
            putIndex(record);
        }
        if (suffix == Suffix.INDEX_AND_OMISSIONS) {
            putOmissions(record);
        }
        if (!binary) {
            piece.array()[piece.length() - 1] = CopyText.ROW_END;
        }
    }

    /** As text, each cell is followed by a delimiter. */
    private void putCells(int record, @Nullable BitSet chosen) {
        int at = starts[record] + (binary ? Short.BYTES : 0);
        if (chosen == null && columns > 0) {
            putDelimited(at, starts[record + 1]);
        }
        for (int column = 0; chosen != null && column < chosen.length(); column++) {
            int next = afterCell(at);
            if (chosen.get(column)) {
                putDelimited(at, next);
            }
            at = next;
        }
    }

    private void putDelimited(int from, int to) {
        piece.put(rows.array(), from, to);
        if (!binary) {
            piece.array()[piece.length() - 1] = CopyText.DELIMITER;
        }
    }

    private int afterCell(int start) {
        byte[] bytes = rows.array();
        if (binary) {
            return start + Integer.BYTES + Math.max(0, ByteBuffer.wrap(bytes).getInt(start));
        }
        int at = start;
        while (bytes[at] != CopyText.DELIMITER && bytes[at] != CopyText.ROW_END) {
            at++;
        }
        return at + 1;
    }

    private void putIndex(int record) {
        if (binary) {
            piece.putInt(Integer.BYTES);
            piece.putInt(record);
        } else {
            piece.put(Integer.toString(record).getBytes(ISO_8859_1));
            piece.putByte(CopyText.DELIMITER);
        }
    }

    private void putOmissions(int record) {
        byte[] bits = new byte[(columns + Byte.SIZE - 1) / Byte.SIZE];
        for (int column = 0; column < columns; column++) {
            if (omits(record, column)) {
                bits[column / Byte.SIZE] |= (byte) (1 << (column % Byte.SIZE));
            }
        }
        if (binary) {
            piece.putInt(bits.length);
            piece.put(bits);
        } else {
            piece.put(("\\\\x" + HexFormat.of().formatHex(bits) + CopyText.DELIMITER).getBytes(ISO_8859_1));
        }
    }

    private void flush(Sink sink) throws SQLException {
        if (piece.length() > 0) {
            sink.write(piece.array(), 0, piece.length());
            piece.truncate(0);
        }
    }

    void reset(int columns, int from, int to, Origin origin) {
        asText.clear();
        this.columns = columns;
        this.origin = origin;
        first = from;
        end = from;
        rows.truncate(0);
        refused = 0;
        if (starts.length <= to) {
            starts = new int[to + to / 4 + 1];
        }
        starts[from] = 0;
    }

    /** Where the current record's row is appended. */
    Bytes bytes() {
        return rows;
    }

    /** Takes back what was appended for the current record, whose row is to be text. */
    void beginText(int record) {
        rows.truncate(starts[record]);
        asText.set(record);
    }

    /** Takes back what was appended for the current record. */
    void refuse(int record) {
        rows.truncate(starts[record]);
        refused++;
    }

    void endRecord(int record) {
        starts[record + 1] = rows.length();
        end = record + 1;
    }
}
