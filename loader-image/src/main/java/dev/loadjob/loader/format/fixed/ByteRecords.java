package dev.loadjob.loader.format.fixed;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadjob.api.FormatSpec;
import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.format.fixed.FixedScanner.Span;
import dev.loadjob.loader.format.text.DeferredFailure;
import dev.loadjob.loader.format.text.Encoding;
import dev.loadjob.loader.format.text.LineFilter;
import dev.loadjob.loader.format.text.Lines;
import dev.loadjob.loader.format.text.NumberField;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.record.RecordBatch;
import dev.loadjob.loader.record.RecordError;
import dev.loadjob.loader.record.RecordReader;
import dev.loadjob.loader.record.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Records of a set length that hold numbers beside their text, so that only each text field is decoded. */
final class ByteRecords implements RecordReader {
    /** The most bytes of UTF-8 that one of the file's can become. */
    private static final int GROWTH = 3;

    private static final int READ_AHEAD = 256 << 10;

    private final InputStream stream;
    private final Span[] spans;
    private final @Nullable NumberField[] numbers;
    private final int length;
    private final int room;
    private final Encoding encoding;
    private final CharsetDecoder decoder;
    private final LineFilter lines;
    private final List<String> nullIf;
    private final byte space;

    /** What each byte by itself is in ASCII, or -1. */
    private final byte[] ascii;

    /** The same for a zoned number, whose signs are the same bytes in every kind of EBCDIC. */
    private final byte[] zoned;

    private final byte[] scratch = new byte[NumberField.ROOM];
    private final DeferredFailure failure = new DeferredFailure();

    /** Holds whole records, and at the end of the file whatever is left. */
    private final byte[] buffer;

    private int next;
    private int filled;
    private boolean ended;
    private long records;

    ByteRecords(InputStream stream, List<Span> spans, int length, FormatSpec spec, LineFilter lines) {
        this.stream = stream;
        this.spans = spans.toArray(Span[]::new);
        this.length = length;
        this.buffer = new byte[length * Math.max(1, READ_AHEAD / length)];
        this.lines = lines;
        this.nullIf = spec.nullIfOrDefault();
        this.encoding = Encoding.named(spec.encodingOrDefault());
        this.decoder = encoding.charset().newDecoder();
        this.numbers = spec.fieldsOrDefault().stream()
                .map(field -> NumberField.isOne(field) ? new NumberField(field, spec) : null)
                .toArray(NumberField[]::new);
        this.room = spans.stream()
                .mapToInt(span -> Math.max(NumberField.ROOM, GROWTH * (span.end() - span.start())))
                .sum();
        byte[] blank = " ".getBytes(encoding.charset());
        if (blank.length > 1 || spec.positions() == FormatSpec.Positions.Characters || spec.skipLinesOrDefault() > 0) {
            throw new LoadException(
                    LoadReason.InvalidSpec,
                    "Records with numbers count bytes and have no lines. Remove format.positions and format.skipLines,"
                            + " and set a format.encoding in which a digit is one byte.");
        }
        this.space = blank[0];
        this.ascii = toAscii(encoding.charset());
        this.zoned = toAscii(space == ' ' ? ISO_8859_1 : Charset.forName("IBM037"));
    }

    private static byte[] toAscii(Charset charset) {
        byte[] table = new byte[256];
        for (int code = 0; code < table.length; code++) {
            String text = new String(new byte[] {(byte) code}, charset);
            table[code] = (byte) (text.length() == 1 && text.charAt(0) < 0x80 ? text.charAt(0) : -1);
        }
        return table;
    }

    @Override
    public List<String> fields() {
        return Stream.of(spans).map(Span::name).toList();
    }

    @Override
    public byte[] header() {
        return new byte[0];
    }

    @Override
    public boolean fill(RecordBatch batch, int maxRecords, int maxBytes) throws IOException {
        failure.throwIfDue();
        batch.markNumbersTyped();
        try {
            while (batch.size() < maxRecords && batch.length() < maxBytes && !batch.hasManyErrors() && hasRecord()) {
                int size = Math.min(length, filled - next);
                int start = batch.append(buffer, next, next + size);
                next += size;
                int record = batch.addRecord(++records);
                batch.setRaw(record, start, start + size);
                decode(batch, record, start);
                if (!lines.isIdle()) {
                    lines.judge(batch, record, encoding.charset());
                }
            }
        } catch (LoadException met) {
            failure.defer(met, batch, batch.size());
        }
        return next < filled || !ended;
    }

    private boolean hasRecord() throws IOException {
        if (next == filled && !ended) {
            filled = stream.readNBytes(buffer, 0, buffer.length);
            next = 0;
            ended = filled < buffer.length;
        }
        return next < filled;
    }

    private void decode(RecordBatch batch, int record, int start) {
        byte[] bytes = batch.reserve(room);
        int size = batch.rawEnd(record) - start;
        if (size < length ? isFileEnding(bytes, start, start + size) : isAll(space, bytes, start, start + size)) {
            batch.markEmpty(record);
        } else if (size < length) {
            batch.reject(record, FixedScanner.wrongLength(size, length));
        }
        int cell = batch.cell(record, 0);
        for (int field = 0, count = batch.isLive(record) ? numbers.length : 0; field < count; field++, cell++) {
            Span span = spans[field];
            NumberField number = numbers[field];
            RecordError error = number == null
                    ? addText(batch, cell, start + span.start(), start + span.end())
                    : addNumber(number, batch, cell, start + span.start(), start + span.end());
            if (error != null) {
                batch.reject(record, error);
                return;
            }
        }
    }

    private @Nullable RecordError addText(RecordBatch batch, int cell, int start, int end) {
        byte[] bytes = batch.bytes();
        int to = paddingStart(bytes, start, end);
        int from = start;
        // Needs no bound where content is sure to follow.
        while (bytes[from] == space && to > start) {
            from++;
        }
        int at = batch.length();
        if (from == to) {
            batch.setNull(cell);
        } else if (translate(ascii, bytes, from, to, bytes, at)) {
            addCell(batch, cell, at + to - from);
        } else {
            try {
                byte[] text = decoder.decode(ByteBuffer.wrap(bytes, from, to - from))
                        .toString()
                        .getBytes(UTF_8);
                System.arraycopy(text, 0, bytes, at, text.length);
                addCell(batch, cell, at + text.length);
            } catch (CharacterCodingException e) {
                return encoding.undecodable();
            }
        }
        return null;
    }

    /** Low values pad a field as spaces do. A space has one bit, in ASCII and in EBCDIC. */
    private int paddingStart(byte[] bytes, int start, int end) {
        long others = ~Words.pattern(space);
        int word = start + ((end - start - 1) & -Words.SIZE);
        long content = Words.firstBytes(Words.at(bytes, word) & others, end - word);
        while (content == 0 && word != start) {
            word -= Words.SIZE;
            content = Words.at(bytes, word) & others;
        }
        return word + Words.SIZE - Long.numberOfLeadingZeros(content) / Byte.SIZE;
    }

    private @Nullable RecordError addNumber(NumberField number, RecordBatch batch, int cell, int start, int end) {
        long value = number.read(batch.bytes(), start, end);
        if (value == NumberField.NOT_READ) {
            return addSpelled(number, batch, cell, start, end);
        }
        int at = batch.length();
        Words.set(batch.bytes(), at, value);
        batch.setTyped(cell, number.kind(), at);
        batch.setLength(at + Words.SIZE);
        return null;
    }

    private @Nullable RecordError addSpelled(NumberField number, RecordBatch batch, int cell, int start, int end) {
        byte[] bytes = batch.bytes();
        int textEnd;
        if (number.type() == FormatSpec.FieldType.Zoned) {
            int from = start;
            while (from < end && bytes[from] == space) {
                from++;
            }
            translate(zoned, bytes, from, end, scratch, 0);
            textEnd = number.spell(scratch, 0, end - from, bytes, batch.length());
        } else {
            textEnd = number.spell(bytes, start, end, bytes, batch.length());
        }
        if (textEnd != NumberField.INVALID) {
            addCell(batch, cell, textEnd);
        } else if (isAll(space, bytes, start, end)
                || isAll((byte) 0, bytes, start, end)
                || nullIf.contains(
                        new String(bytes, start, end - start, encoding.charset()).replaceAll("\\A +| +\\z", ""))) {
            batch.setNull(cell);
        } else {
            return number.errorFor(bytes, start, end);
        }
        return null;
    }

    private static void addCell(RecordBatch batch, int cell, int end) {
        batch.setCell(cell, batch.length(), end, false);
        batch.setLength(end);
    }

    /** Whether all of it is ASCII. */
    private static boolean translate(byte[] table, byte[] bytes, int start, int end, byte[] into, int at) {
        long all = 0;
        for (int done = 0; ; done += Words.SIZE) {
            long word = Words.at(bytes, start + done);
            long translated = translate(table, (int) word) | (translate(table, (int) (word >>> 32)) << 32);
            Words.set(into, at + done, translated);
            int left = end - start - done;
            if (left <= Words.SIZE) {
                return Words.isAscii(all | Words.firstBytes(translated, left));
            }
            all |= translated;
        }
    }

    private static long translate(byte[] table, int fourBytes) {
        int mask = table.length - 1; // spares each look-up its bounds check
        return (table[fourBytes & mask] & 0xFFL)
                | ((table[(fourBytes >>> 8) & mask] & 0xFFL) << 8)
                | ((table[(fourBytes >>> 16) & mask] & 0xFFL) << 16)
                | ((table[(fourBytes >>> 24) & mask] & 0xFFL) << 24);
    }

    private static boolean isAll(byte filler, byte[] bytes, int start, int end) {
        int at = start;
        while (at < end && bytes[at] == filler) {
            at++;
        }
        return at == end;
    }

    /** What a transfer or an editor may add after the last record. */
    private static boolean isFileEnding(byte[] bytes, int start, int end) {
        return IntStream.range(start, end).allMatch(at -> Lines.isLineEnd(bytes[at]) || bytes[at] == Lines.CONTROL_Z);
    }

    /** The content belongs to the caller. */
    @Override
    public void close() {}
}
