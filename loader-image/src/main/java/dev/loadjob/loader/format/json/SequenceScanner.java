package dev.loadjob.loader.format.json;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.format.text.RecordScanner;
import dev.loadjob.loader.format.text.Window;
import dev.loadjob.loader.record.Fault;
import dev.loadjob.loader.record.RecordBatch;
import java.io.IOException;

/**
 * Objects that pay no heed to lines: in one array, or one after another as jq prints them. After broken syntax there
 * is no telling where the next one starts, so that ends the file.
 */
final class SequenceScanner implements RecordScanner {
    /** How far before the end of its input Jackson may complain of a token that is only cut off. */
    private static final int LONGEST_TOKEN = 16;

    private final ObjectParser parser;
    private final boolean inArray;
    private boolean started;

    SequenceScanner(ObjectParser parser, boolean inArray) {
        this.parser = parser;
        this.inArray = inArray;
    }

    @Override
    public boolean readsLines() {
        return false;
    }

    @Override
    public boolean scan(Window window) throws IOException {
        byte[] bytes = window.batch().bytes();
        int at = Whitespace.skip(bytes, window.position(), window.limit());
        boolean separated = inArray && at < window.limit() && bytes[at] == (started ? ',' : '[');
        if (separated) {
            at = Whitespace.skip(bytes, at + 1, window.limit());
        }
        if (at == window.limit()) {
            if (inArray && window.isAtEndOfFile()) {
                throw broken(window, at, "the array is not closed, so the file may be cut short");
            }
            return false;
        }
        if (inArray && bytes[at] == ']') {
            int rest = Whitespace.skip(bytes, at + 1, window.limit());
            if (rest < window.limit()) {
                throw broken(window, rest, "there is more after the array; use one array, or one object to a line");
            }
            return false;
        }
        if (inArray && !separated) {
            throw broken(window, at, "a comma is missing between records");
        }
        if (bytes[at] != '{') {
            throw broken(window, at, "each record must be an object, such as {\"column\": value}");
        }
        return addRecord(window, at);
    }

    private boolean addRecord(Window window, int start) throws IOException {
        RecordBatch batch = window.batch();
        long line = lineAt(window, start);
        batch.addRecord(line);
        try {
            int end = parser.parse(batch, start, window.limit());
            window.endRecord(start, end, line + Whitespace.lineBreaks(batch.bytes(), start, end));
            started = true;
            return true;
        } catch (JsonProcessingException e) {
            int at = Math.min(window.limit(), start + (int) e.getLocation().getByteOffset());
            if (window.isAtEndOfFile() || at < window.limit() - LONGEST_TOKEN) {
                String cause = ObjectParser.describe(e);
                throw broken(window, at, cause.contains("UTF-8") ? cause + "; set format.encoding" : cause);
            }
        }
        batch.removeLastRecord();
        return false;
    }

    @Override
    public void finish(RecordBatch batch) {
        parser.finish(batch);
    }

    private static long lineAt(Window window, int at) {
        return window.line() + Whitespace.lineBreaks(window.batch().bytes(), window.position(), at);
    }

    private static Fault broken(Window window, int at, String cause) {
        return new Fault(
                LoadReason.InvalidFormat,
                "The JSON can't be read at line " + lineAt(window, at) + ": " + cause + ". Correct the file.");
    }
}
