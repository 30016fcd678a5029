package dev.loadjob.loader.format.text;

import dev.loadjob.loader.record.RecordBatch;
import java.io.IOException;

/**
 * The text that has been read into a batch and is not yet records. A scanner that reads lines sees whole ones only:
 * the byte before {@link #limit()} is a line end, so a search within a line needs no other bound. For other scanners a
 * line end is put at the limit.
 */
public final class ScanBuffer {
    /** What is read at first, and so all the room that a small file takes. */
    private static final int STEP = 64 << 10;

    /** Each read costs a look at the file, and this much is still scanned while it is in the processor's cache. */
    private static final int LONGEST_STEP = 256 << 10;

    private static final int LARGEST = FormatLimits.RECORD_BYTES + "\r\n".length();

    private final TextInput input;
    private final RecordBatch batch;
    private final Utf8 utf8;
    private final int maxRecords;
    private final int maxBytes;
    private final int step;
    private final boolean wholeLines;
    private int position;
    private int limit;
    private int filled;
    private int validEnd;
    private long line;
    private boolean inputEnded;
    private boolean paused;

    ScanBuffer(TextInput input, RecordBatch batch, Utf8 utf8, int maxRecords, int maxBytes, boolean wholeLines) {
        this.input = input;
        this.batch = batch;
        this.utf8 = utf8;
        this.maxRecords = maxRecords;
        this.maxBytes = maxBytes;
        this.step = Math.max(1, Math.min(STEP, maxBytes));
        this.wholeLines = wholeLines;
        this.line = input.line();
    }

    public RecordBatch batch() {
        return batch;
    }

    /** Where the next record starts. */
    public int position() {
        return position;
    }

    public int limit() {
        return limit;
    }

    /** The line on which the next record starts. */
    public long line() {
        return line;
    }

    /** Up to where the text is valid, and the batch has room for every record that is at least this long. */
    public int safeLimit(int shortestRecord) {
        long room = position + (long) (maxRecords - batch.size()) * shortestRecord;
        return (int) Math.min(room, Math.min(maxBytes, validEndFrom(position)));
    }

    /** Up to where the text is valid. */
    public int validLimit() {
        return validEndFrom(position);
    }

    /** Whether a record that runs past the limit can be given more text. */
    public boolean canGrow() {
        return !inputEnded && !isFull();
    }

    /** Whether the file ends at the limit. */
    public boolean isAtEndOfFile() {
        return inputEnded;
    }

    /** Whether the next record already takes all the room that a record may. */
    public boolean isFull() {
        return filled - position >= LARGEST;
    }

    /** Ends the batch's last record at a line end, and moves on to the next line. */
    public void endRecord(int lineEnd, int lineBreaksWithin) {
        batch.setRaw(batch.size() - 1, position, lineEnd);
        position = Lines.afterLineEnd(batch.bytes(), lineEnd, limit);
        line += lineBreaksWithin + 1L;
    }

    /** Ends the batch's last record anywhere, and moves on to that place, which is on the given line. */
    public void endRecord(int start, int end, long nextLine) {
        batch.setRaw(batch.size() - 1, start, end);
        position = end;
        line = nextLine;
    }

    /** Makes a record, and those after it, text that has yet to be scanned. */
    public void takeBack(int record) {
        position = batch.rawStart(record);
        line = batch.line(record);
        while (batch.size() > record) {
            batch.removeLastRecord();
        }
    }

    /** Whether there is no more text for now, in a file that may yet grow. */
    boolean isPaused() {
        return paused;
    }

    boolean wantsRecords() {
        return batch.size() < maxRecords && position < maxBytes;
    }

    boolean isReady() {
        return position < limit || (inputEnded && !wholeLines);
    }

    /** Reads at least as much as is waiting, so that scanning a long record again and again takes linear time. */
    void grow() throws IOException {
        int waiting = filled - position;
        int stride = Math.max(step, Math.min(LONGEST_STEP, Math.min(filled / 4, maxBytes - filled)));
        int wanted = Math.min(Math.max(stride, waiting), LARGEST - waiting);
        byte[] bytes = batch.reserve(wanted + 1);
        int count = input.read(bytes, filled, wanted);
        filled += count;
        paused = count < wanted && wholeLines && !input.isFinished();
        inputEnded = count < wanted && !paused;
        bytes[filled] = '\n';
        if (wholeLines && inputEnded && filled > position && !Lines.isLineEnd(bytes[filled - 1])) {
            filled++;
            input.supplyLineEnd();
        }
        batch.setLength(filled);
        limit = inputEnded || !wholeLines ? filled : afterLastWholeLine(bytes);
    }

    private int afterLastWholeLine(byte[] bytes) {
        // A final CR may be half of a CRLF.
        int end = filled > limit && bytes[filled - 1] == '\r' ? filled - 1 : filled;
        while (end > limit && !Lines.isLineEnd(bytes[end - 1])) {
            end--;
        }
        return end;
    }

    /** Checks the whole window at once, so that the answer for most records is one comparison. */
    boolean isValidText(int record) {
        int end = batch.rawEnd(record);
        return end <= validEnd || end <= validEndFrom(batch.rawStart(record));
    }

    private int validEndFrom(int start) {
        validEnd = utf8.validEnd(batch.bytes(), Math.max(validEnd, start), limit);
        return validEnd;
    }

    /** Hands what has not become records back to the input. */
    void release() {
        input.unread(batch.bytes(), position, filled, line);
        batch.setLength(position);
    }
}
