package dev.loadjob.loader.pack;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.loadjob.loader.pack.value.Bytes;
import dev.loadjob.loader.record.Flaw;
import dev.loadjob.loader.record.Words;
import java.sql.SQLException;
import java.util.function.IntFunction;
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

    private boolean binary;
    private int columns;
    private int refused;

    /** Finds a record's flaw again. Kept for each record, the flaws of a file that is all bad would fill the heap. */
    private IntFunction<@Nullable Flaw> judge = record -> null;

    /** Takes the bytes of a COPY stream. */
    public interface Sink {
        void write(byte[] bytes, int offset, int length) throws SQLException;
    }

    /** Whether the rows are in the binary format of COPY, and not its text format. */
    public boolean binary() {
        return binary;
    }

    /** Whether the record was live and the encoder did not refuse it. */
    public boolean has(int record) {
        return starts[record + 1] > starts[record];
    }

    /** Why the encoder refused the record, if it did. */
    public @Nullable Flaw flaw(int record) {
        return has(record) ? null : judge.apply(record);
    }

    /** How many records the encoder refused. */
    int refused() {
        return refused;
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
     * Writes a whole COPY stream of the first {@code count} of these records, each of which has a row.
     *
     * @param numbered whether each row gets a last integer column with its record's index
     */
    public void writeTo(Sink sink, int[] records, int count, boolean numbered) throws SQLException {
        piece.truncate(0);
        if (binary) {
            piece.put(BINARY_HEADER);
        }
        for (int next = 0; next < count; ) {
            if (numbered) {
                putNumbered(records[next++]);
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

    private void putNumbered(int record) {
        if (binary) {
            piece.putShort(columns + 1);
            piece.put(rows.array(), starts[record] + Short.BYTES, starts[record + 1]);
            piece.putInt(Integer.BYTES);
            piece.putInt(record);
        } else {
            piece.put(rows.array(), starts[record], starts[record + 1] - 1);
            if (columns > 0) {
                piece.putByte(CopyText.DELIMITER);
            }
            piece.put(Integer.toString(record).getBytes(ISO_8859_1));
            piece.putByte(CopyText.ROW_END);
        }
    }

    private void flush(Sink sink) throws SQLException {
        if (piece.length() > 0) {
            sink.write(piece.array(), 0, piece.length());
            piece.truncate(0);
        }
    }

    void reset(boolean binary, int columns, int records, IntFunction<@Nullable Flaw> judge) {
        this.binary = binary;
        this.columns = columns;
        this.judge = judge;
        rows.truncate(0);
        refused = 0;
        if (starts.length <= records) {
            starts = new int[records + records / 4 + 1];
        }
    }

    /** Where the current record's row is appended. */
    Bytes bytes() {
        return rows;
    }

    /** Takes back what was appended for the current record. */
    void refuse(int record) {
        rows.truncate(starts[record]);
        refused++;
    }

    void endRecord(int record) {
        starts[record + 1] = rows.length();
    }
}
