package dev.loadjob.loader.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadjob.api.FormatSpec;
import dev.loadjob.loader.record.Content;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.Arrays;
import java.util.function.BooleanSupplier;

/** A file's text as UTF-8. It knows which line is next, can be looked into, and takes back what was read too early. */
public final class TextInput {
    private InputStream stream;
    private final BooleanSupplier finished;
    private final Encoding encoding;
    private final ByteArrayOutputStream skipped = new ByteArrayOutputStream();

    /** Comes before the stream's bytes, from {@code next} to the array's end. */
    private byte[] ahead = new byte[0];

    private int next;
    private boolean streamEnded;
    private boolean lineEndSupplied;
    private long line = 1;

    private TextInput(InputStream stream, BooleanSupplier finished, Encoding encoding) {
        this.stream = stream;
        this.finished = finished;
        this.encoding = encoding;
    }

    /** Starts after a byte order mark and the lines that the job skips. */
    public static TextInput open(Content content, FormatSpec spec) throws IOException {
        return open(content.stream(), content::isFinished, spec);
    }

    /** The same for text that can't grow. */
    public static TextInput open(InputStream bytes, FormatSpec spec) throws IOException {
        return open(bytes, () -> true, spec);
    }

    private static TextInput open(InputStream bytes, BooleanSupplier finished, FormatSpec spec) throws IOException {
        var stream = new PushbackInputStream(bytes, Encoding.LONGEST_MARK);
        Encoding encoding = Encoding.read(stream, spec.encodingOrDefault());
        var input = new TextInput(encoding.toUtf8(stream), finished, encoding);
        input.ahead = input.stream.readNBytes(FormatLimits.HEAD_BYTES);
        input.streamEnded = input.ahead.length < FormatLimits.HEAD_BYTES;
        input.skipTo(spec.skipLinesOrDefault() + 1L);
        return input;
    }

    public Encoding encoding() {
        return encoding;
    }

    /** The physical line that the next byte is on. */
    public long line() {
        return line;
    }

    /** The rest of the file's head, to be read without using it up. */
    public TextInput sample(boolean wholeLines) {
        int end = ahead.length;
        boolean isCut = wholeLines && !(streamEnded && isFinished());
        while (isCut && end > next && !Lines.isLineEnd(ahead[end - 1])) {
            end--;
        }
        var sample = new TextInput(InputStream.nullInputStream(), () -> true, encoding);
        sample.ahead = Arrays.copyOfRange(ahead, next, end);
        sample.line = line;
        return sample;
    }

    /** How many bytes can be read without asking the stream. */
    public int waitingBytes() {
        return ahead.length - next;
    }

    public boolean endsWithinHead() {
        return streamEnded;
    }

    /** Refuses a file in whose head no header was found only because the file goes on. */
    public void requireEndWithinHead() {
        if (!streamEnded) {
            throw FormatLimits.headTooLarge();
        }
    }

    /** The start of the text that comes next. */
    public String peek(int maxBytes) {
        return new String(ahead, next, Math.min(maxBytes, ahead.length - next), UTF_8);
    }

    /** Passes over lines of the file's head, up to the start of the given one. */
    public void skipTo(long wantedLine) {
        int from = next;
        while (line < wantedLine && next < ahead.length) {
            if (Lines.isLineEnd(ahead[next])) {
                next = Lines.afterLineEnd(ahead, next, ahead.length);
                line++;
            } else {
                next++;
            }
        }
        if (next == ahead.length) {
            requireEndWithinHead();
        }
        skipped.write(ahead, from, next - from);
    }

    /** What came before the records, as the file has it. */
    byte[] preamble() {
        var preamble = new ByteArrayOutputStream();
        preamble.writeBytes(encoding.mark());
        preamble.writeBytes(encoding.restore(skipped.toByteArray()));
        return preamble.toByteArray();
    }

    /** Gives fewer bytes than were wanted only at the end of the file. */
    public int read(byte[] into, int at, int wanted) throws IOException {
        int count = Math.min(wanted, ahead.length - next);
        System.arraycopy(ahead, next, into, at, count);
        next += count;
        if (count < wanted && !streamEnded) {
            count += stream.readNBytes(into, at + count, wanted - count);
            streamEnded = count < wanted;
        }
        return count;
    }

    /** Whether the input's end is the file's, even within a record. */
    boolean isFinished() {
        return finished.getAsBoolean();
    }

    /** How many stored bytes have been taken back. */
    int unreadBytes() {
        return encoding.restore(Arrays.copyOfRange(ahead, next, ahead.length)).length;
    }

    /** Goes on with other stored bytes, which start on the given line. */
    void jump(InputStream stored, long firstLine) {
        stream = encoding.toUtf8(stored);
        next = ahead.length;
        streamEnded = false;
        line = firstLine;
    }

    /** Notes that the last line had no line end until a reader gave it one. */
    void supplyLineEnd() {
        lineEndSupplied = true;
    }

    boolean hasEndedWithoutLineEnd() {
        return lineEndSupplied && next == ahead.length;
    }

    /** Takes back the last of what was read, which starts on the given line. */
    public void unread(byte[] bytes, int from, int to, long line) {
        int count = to - from;
        int waiting = ahead.length - next;
        if (count > next || waiting == 0) {
            byte[] resized = new byte[count + waiting];
            System.arraycopy(ahead, next, resized, count, waiting);
            ahead = resized;
            next = count;
        }
        next -= count;
        System.arraycopy(bytes, from, ahead, next, count);
        this.line = line;
    }
}
