package dev.loadjob.loader.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadjob.loader.record.RecordBatch;
import dev.loadjob.loader.record.Words;
import java.util.Arrays;

/**
 * The fast path for objects as programs write them: keys in the order of the fields, and values that are numbers,
 * literals or strings. It takes only what is valid, and leaves all else to {@link ObjectParser}.
 */
final class PlainObjects {
    static final int NOT_PLAIN = -1;

    /** After so many objects in a row that were not plain, only every so many are tried. */
    private static final int PATIENCE = 16;

    private static final long QUOTES = Words.pattern('"');
    private static final long BACKSLASHES = Words.pattern('\\');
    private static final long SPACES = Words.pattern(' ');
    private static final int NULL = literal("null");
    private static final int TRUE = literal("true");
    private static final int FALSE_AFTER_F = literal("alse");

    /** Each field's key in its quotes, with a word to spare. */
    private final byte[][] keys;

    private final EscapedStrings escaped = new EscapedStrings();

    private long misses;
    private int lineBreaks;

    PlainObjects(Keys fields) {
        keys = new byte[fields.count()][];
        for (int field = 0; field < keys.length; field++) {
            byte[] key = ('"' + new String(fields.name(field).asQuotedChars()) + '"').getBytes(UTF_8);
            keys[field] = Arrays.copyOf(key, key.length + Words.SIZE);
        }
    }

    private static int literal(String fourLetters) {
        return (int) Words.at(Arrays.copyOf(fourLetters.getBytes(UTF_8), Words.SIZE), 0);
    }

    /** How many lines the object that was read last goes past. */
    int lineBreaks() {
        return lineBreaks;
    }

    /**
     * Sets the cells of a record.
     *
     * @param to where the object must end, at or before a line end that is sure to come
     * @return where the object ends, or {@link #NOT_PLAIN}
     */
    int read(RecordBatch batch, int record, int from, int to) {
        boolean tries = misses < PATIENCE || misses % PATIENCE == 0;
        int mark = escaped.mark();
        int end = tries && batch.bytes()[from] == '{' ? readMembers(batch, batch.cell(record, 0), from, to) : NOT_PLAIN;
        misses = end == NOT_PLAIN ? misses + 1 : 0;
        if (end == NOT_PLAIN) {
            escaped.backTo(mark);
        }
        return end;
    }

    void finish(RecordBatch batch) {
        escaped.decodeInto(batch);
    }

    private int readMembers(RecordBatch batch, int firstCell, int open, int to) {
        byte[] bytes = batch.bytes();
        int cell = firstCell;
        lineBreaks = 0;
        boolean closed = false;
        int at = skipSpace(bytes, open + 1, to);
        for (byte[] key : keys) {
            int length = key.length - Words.SIZE;
            if (closed || length >= to - at || !startsWith(bytes, at, key, length)) {
                batch.setAbsent(cell++);
                continue;
            }
            at = skipSpace(bytes, at + length, to);
            at = bytes[at] == ':' && at < to ? readValue(batch, cell++, skipSpace(bytes, at + 1, to)) : NOT_PLAIN;
            if (at == NOT_PLAIN) {
                return NOT_PLAIN;
            }
            at = skipSpace(bytes, at, to);
            closed = bytes[at] == '}';
            if (at >= to || (!closed && bytes[at] != ',')) {
                return NOT_PLAIN;
            }
            at = closed ? at + 1 : skipSpace(bytes, at + 1, to);
        }
        return closed ? at : NOT_PLAIN;
    }

    private int skipSpace(byte[] bytes, int from, int to) {
        if (bytes[from] > ' ') {
            return from;
        }
        int at = Whitespace.skip(bytes, from, to);
        lineBreaks += Whitespace.lineBreaks(bytes, from, at);
        return at;
    }

    private static boolean startsWith(byte[] bytes, int start, byte[] key, int length) {
        int done = 0;
        for (; length - done > Words.SIZE; done += Words.SIZE) {
            if (Words.at(bytes, start + done) != Words.at(key, done)) {
                return false;
            }
        }
        return Words.firstBytes(Words.at(bytes, start + done), length - done) == Words.at(key, done);
    }

    /** Returns where the value ends. */
    private int readValue(RecordBatch batch, int cell, int start) {
        byte[] bytes = batch.bytes();
        byte first = bytes[start];
        if (first == '"') {
            int end = stringEnd(bytes, start + 1);
            ObjectParser.setString(batch, cell, start + 1, end);
            return bytes[end] == '"' ? end + 1 : readEscaped(bytes, cell, start + 1, end);
        }
        int end = first <= '9' ? numberEnd(bytes, start) : literalEnd(bytes, start);
        if (first == 'n' || end == NOT_PLAIN) {
            batch.setNull(cell);
        } else {
            batch.setCell(cell, start, end, false);
        }
        return end;
    }

    private int readEscaped(byte[] bytes, int cell, int start, int firstStop) {
        int at = firstStop;
        while (bytes[at] != '"') {
            int next = bytes[at] == '\\' ? EscapedStrings.escapeEnd(bytes, at) : NOT_PLAIN;
            if (next == NOT_PLAIN) {
                return NOT_PLAIN;
            }
            at = stringEnd(bytes, next);
        }
        escaped.add(cell, start, at);
        return at + 1;
    }

    /** The first quote, backslash or control character. */
    private static int stringEnd(byte[] bytes, int from) {
        for (int at = from; ; at += Words.SIZE) {
            long word = Words.at(bytes, at);
            long marks =
                    Words.markEqual(word, QUOTES) | Words.markEqual(word, BACKSLASHES) | Words.markBelow(word, SPACES);
            if (marks != 0) {
                return at + Words.first(marks);
            }
        }
    }

    /** With no branch on which it is, as booleans come at random. */
    private static int literalEnd(byte[] bytes, int start) {
        int skipped = bytes[start] == 'f' ? 1 : 0;
        int letters = (int) Words.at(bytes, start + skipped);
        int wanted = bytes[start] == 'n' ? NULL : TRUE + skipped * (FALSE_AFTER_F - TRUE);
        return letters == wanted ? start + skipped + Integer.BYTES : NOT_PLAIN;
    }

    private static int numberEnd(byte[] bytes, int start) {
        int first = bytes[start] == '-' ? start + 1 : start;
        int at = digitsEnd(bytes, first);
        if (at == NOT_PLAIN || (at > first + 1 && bytes[first] == '0')) {
            return NOT_PLAIN;
        }
        if (bytes[at] == '.') {
            at = digitsEnd(bytes, at + 1);
        }
        if (at != NOT_PLAIN && (bytes[at] == 'e' || bytes[at] == 'E')) {
            at = digitsEnd(bytes, bytes[at + 1] == '-' || bytes[at + 1] == '+' ? at + 2 : at + 1);
        }
        return at;
    }

    /** There must be one. */
    private static int digitsEnd(byte[] bytes, int from) {
        for (int at = from; ; at += Words.SIZE) {
            long marks = Words.markNonDigits(Words.at(bytes, at));
            if (marks != 0) {
                int end = at + Words.first(marks);
                return end > from ? end : NOT_PLAIN;
            }
        }
    }
}
