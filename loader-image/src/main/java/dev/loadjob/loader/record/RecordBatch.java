package dev.loadjob.loader.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive records of one file or several, as one array of bytes and offsets into it, so that a field costs no object.
 *
 * <p>Each record has {@link #width()} cells. A cell is NULL, a range of valid UTF-8 with quotes and escapes already
 * removed, or a {@link TypedValue}. One thread owns a batch at a time, and it is reused once its records are committed.
 */
public final class RecordBatch {
    /** An error takes several times the memory of a short record. */
    public static final int MANY_ERRORS = 2000;

    /** The start of a NULL cell, which so ends before it starts. */
    private static final int NULL = Integer.MAX_VALUE;

    /** A typed cell starts at this plus its kind, and so before its end too, which is where its value is. */
    private static final int TYPED = NULL - 0xFF;

    private static final long QUOTED = Long.MIN_VALUE;

    /** A NULL cell whose record doesn't have the field at all. */
    private static final long ABSENT = QUOTED + NULL;

    /** An array that one huge record has stretched past this size is given up once it is no longer filled. */
    private static final int LARGE = 4 << 20;

    private static final byte LIVE = 0;
    private static final byte EMPTY = 1;
    private static final byte SKIPPED = 2;
    private static final byte REJECTED = 3;

    private byte[] bytes = new byte[0];
    private int length;
    private int width;
    private int size;
    private boolean allLive = true;
    private boolean hasAbsent;
    private boolean typedNumbers;

    /** Each is for the records from its key on. */
    private final NavigableMap<Integer, UnaryOperator<byte[]>> originalEncoders = new TreeMap<>();

    /** A cell's start in the lower half and its end in the upper. The sign bit says that the value was quoted. */
    private long[] cells = new long[0];

    private int[] rawBounds = new int[0];
    private long[] lines = new long[0];
    private byte[] states = new byte[0];
    private final Map<Integer, RecordError> recordErrors = new HashMap<>();
    private @Nullable Action[] actions = new Action[0];

    /** Empties the batch. Cells past a file's own fields are for values that later stages compute. */
    public void reset(int width) {
        this.width = width;
        // Room that has not been used at all was made by expect.
        if (bytes.length > LARGE && length > 0 && length < bytes.length / 4) {
            bytes = new byte[0];
        }
        length = 0;
        size = 0;
        allLive = true;
        hasAbsent = false;
        typedNumbers = false;
        originalEncoders.clear();
        setOriginalEncoder(UnaryOperator.identity());
        recordErrors.clear();
        Arrays.fill(actions, null);
    }

    /** Makes room at once. Growing step by step leaves garbage several times the batch's size. */
    public void expect(int byteCount, int cellCount) {
        bytes = bytes.length < byteCount ? new byte[byteCount] : bytes;
        cells = cells.length < cellCount ? new long[cellCount] : cells;
    }

    public int size() {
        return size;
    }

    public int width() {
        return width;
    }

    /** The array that all offsets point into, with a {@linkplain Words word} to spare. Adding bytes may replace it. */
    public byte[] bytes() {
        return bytes;
    }

    /** How much of {@link #bytes()} is in use. */
    public int length() {
        return length;
    }

    /** About how many bytes it holds on to. */
    public long memory() {
        return bytes.length + 8L * cells.length + 17L * lines.length + 400L * recordErrors.size();
    }

    public int cell(int record, int field) {
        return record * width + field;
    }

    public boolean isNull(int cell) {
        return start(cell) == NULL;
    }

    /** Whether the cell holds a {@link TypedValue}, and so no range of text. */
    public boolean isTyped(int cell) {
        return start(cell) >= TYPED && !isNull(cell);
    }

    /** A typed cell's kind. */
    public int kind(int cell) {
        return start(cell) - TYPED;
    }

    /** Where a typed cell's value starts in {@link #bytes()}. */
    public int valueStart(int cell) {
        return end(cell);
    }

    /** Whether the record lacks the field, as a JSON object may. Such a cell is NULL too. */
    public boolean isAbsent(int cell) {
        return cells[cell] == ABSENT;
    }

    /** False only if no cell is absent, which spares a look at each. */
    public boolean hasAbsent() {
        return hasAbsent;
    }

    /** Whether the file stores its numbers as numbers, so that a point in one is surely a decimal point. */
    public boolean hasTypedNumbers() {
        return typedNumbers;
    }

    public void markNumbersTyped() {
        typedNumbers = true;
    }

    /** Whether the file marks the value as literal text, as quotes do, so that it is not a spelling of NULL. */
    public boolean isQuoted(int cell) {
        return cells[cell] < 0;
    }

    public int start(int cell) {
        return (int) cells[cell];
    }

    public int end(int cell) {
        return (int) (cells[cell] >>> Integer.SIZE) & Integer.MAX_VALUE;
    }

    public @Nullable String text(int cell) {
        if (isTyped(cell)) {
            return TypedValue.text(kind(cell), bytes, valueStart(cell));
        }
        return isNull(cell) ? null : new String(bytes, start(cell), end(cell) - start(cell), UTF_8);
    }

    /** The physical line on which the record starts, from 1. */
    public long line(int record) {
        return lines[record];
    }

    /** Where the whole record starts in {@link #bytes()}. The journal's hash is taken over this range. */
    public int rawStart(int record) {
        return rawBounds[2 * record];
    }

    /** Where the whole record ends, before its line end. */
    public int rawEnd(int record) {
        return rawBounds[2 * record + 1];
    }

    /** The record as its file has it, in the file's encoding, without its line end. */
    public byte[] original(int record) {
        byte[] raw = Arrays.copyOfRange(bytes, rawStart(record), rawEnd(record));
        return originalEncoders.floorEntry(record).getValue().apply(raw);
    }

    /** Whether the record is still on its way to the table. Only then are its cells sure to be set. */
    public boolean isLive(int record) {
        return states[record] == LIVE;
    }

    /** True only if every record is live, which spares a look at each. */
    public boolean allLive() {
        return allLive;
    }

    /** How many of its first records are left once the empty rows at their end are taken off. */
    public int withoutEmptyRows(int count) {
        int records = count;
        while (records > 0 && isEmpty(records - 1)) {
            records--;
        }
        return records;
    }

    /** How many rows were blank. */
    public int emptyRecords() {
        int count = 0;
        for (int record = 0; !allLive && record < size; record++) {
            count += isEmpty(record) ? 1 : 0;
        }
        return count;
    }

    /** Whether the row was blank. It counts as skipped, and has no number in {@code spec.records}. */
    public boolean isEmpty(int record) {
        return states[record] == EMPTY;
    }

    public @Nullable RecordError recordError(int record) {
        return states[record] == REJECTED ? recordErrors.get(record) : null;
    }

    /** Whether a reader should add no more records. */
    public boolean hasManyErrors() {
        return recordErrors.size() >= MANY_ERRORS;
    }

    /** The action that an exit chose, if one did. */
    public @Nullable Action action(int record) {
        return record < actions.length ? actions[record] : null;
    }

    /** Whether an exit chose an action for any record. */
    public boolean hasActions() {
        return Arrays.stream(actions).anyMatch(Objects::nonNull);
    }

    /** Makes room for more bytes after {@link #length()}, for a reader that writes to the array itself. */
    public byte[] reserve(int more) {
        int needed = length + more + Words.SIZE;
        if (needed > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(needed, bytes.length + bytes.length / 4));
        }
        return bytes;
    }

    public void setLength(int length) {
        this.length = length;
    }

    /** Adds bytes, and returns where they start. */
    public int append(byte[] from, int start, int end) {
        int at = length;
        System.arraycopy(from, start, reserve(end - start), at, end - start);
        length += end - start;
        return at;
    }

    /** Whether the other's records would mean the same in this batch. */
    public boolean canTake(RecordBatch other) {
        return width == other.width && (typedNumbers == other.typedNumbers || size == 0 || other.size == 0);
    }

    /** Adds a range of the records of a batch that it {@link #canTake}. All of the other's bytes come with them. */
    public void addAll(RecordBatch other, int from, int to) {
        int first = size;
        int shift = append(other.bytes, 0, other.length);
        for (int record = from; record < to; record++) {
            int added = addRecord(other.lines[record]);
            setRaw(added, other.rawStart(record) + shift, other.rawEnd(record) + shift);
            states[added] = other.states[record];
        }
        long endShift = (long) shift << Integer.SIZE;
        for (int cell = from * width, into = first * width; cell < to * width; cell++) {
            cells[into++] =
                    other.cells[cell] + (other.isNull(cell) ? 0 : endShift) + (other.start(cell) < TYPED ? shift : 0);
        }
        for (int record = from; record < to && (!other.allLive || other.actions.length > 0); record++) {
            takeVerdicts(other, record, first + record - from);
        }
        hasAbsent |= other.hasAbsent;
        typedNumbers = (typedNumbers && first > 0) || (other.typedNumbers && to > from);
        other.originalEncoders
                .headMap(to)
                .forEach((start, encoder) -> originalEncoders.put(first + Math.max(0, start - from), encoder));
    }

    private void takeVerdicts(RecordBatch other, int theirs, int record) {
        allLive &= other.isLive(theirs);
        RecordError recordError = other.recordError(theirs);
        if (recordError != null) {
            recordErrors.put(record, recordError);
        }
        Action action = other.action(theirs);
        if (action != null) {
            setAction(record, action);
        }
    }

    /**
     * Says how a raw range becomes the file's own bytes again, where it was decoded from them. A pack may keep the
     * encoders of many files, so one must not hold on to its reader.
     */
    public void setOriginalEncoder(UnaryOperator<byte[]> encoder) {
        originalEncoders.put(0, encoder);
    }

    /** Makes room for the cells of the record that comes next, and returns the first of them. */
    public int nextRecordsCells() {
        int needed = (size + 1) * width;
        if (needed > cells.length) {
            cells = Arrays.copyOf(cells, needed + needed / 4);
        }
        return needed - width;
    }

    /** Adds a live record, whose cells and raw range are then to be set, and returns its index. */
    public int addRecord(long line) {
        if (size == lines.length) {
            int capacity = Math.max(64, 2 * size);
            rawBounds = Arrays.copyOf(rawBounds, 2 * capacity);
            lines = Arrays.copyOf(lines, capacity);
            states = Arrays.copyOf(states, capacity);
        }
        nextRecordsCells();
        lines[size] = line;
        states[size] = LIVE;
        return size++;
    }

    /** Takes back the record that was added last. */
    public void removeLastRecord() {
        size--;
        if (states[size] == REJECTED) {
            recordErrors.remove(size);
        }
    }

    public void setRaw(int record, int start, int end) {
        rawBounds[2 * record] = start;
        rawBounds[2 * record + 1] = end;
    }

    public void setCell(int cell, int start, int end, boolean quoted) {
        cells[cell] = start + ((long) end << Integer.SIZE) + (quoted ? QUOTED : 0);
    }

    public void setTyped(int cell, int kind, int valueStart) {
        setCell(cell, TYPED + kind, valueStart, false);
    }

    public void setNull(int cell) {
        cells[cell] = NULL;
    }

    public void setAbsent(int cell) {
        cells[cell] = ABSENT;
        // A store for each cell would slow the other threads that decode the batch.
        if (!hasAbsent) {
            hasAbsent = true;
        }
    }

    /** Sets a cell to literal text or NULL. The record's original bytes stay as they were. */
    public void setText(int cell, @Nullable String text) {
        if (text == null) {
            setNull(cell);
        } else {
            byte[] value = text.getBytes(UTF_8);
            int start = append(value, 0, value.length);
            setCell(cell, start, length, true);
        }
    }

    public void setAction(int record, Action action) {
        if (actions.length < size) {
            actions = Arrays.copyOf(actions, lines.length);
        }
        actions[record] = action;
    }

    public void markEmpty(int record) {
        setAside(record, EMPTY);
    }

    public void skip(int record) {
        setAside(record, SKIPPED);
    }

    /** Threads that each decode other records may call this at once. */
    public synchronized void reject(int record, RecordError recordError) {
        setAside(record, REJECTED);
        recordErrors.put(record, recordError);
    }

    private void setAside(int record, byte state) {
        states[record] = state;
        allLive = false;
    }
}
