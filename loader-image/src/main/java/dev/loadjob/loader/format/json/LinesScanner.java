package dev.loadjob.loader.format.json;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.loadjob.loader.format.text.Lines;
import dev.loadjob.loader.format.text.RecordScanner;
import dev.loadjob.loader.format.text.Window;
import dev.loadjob.loader.record.Flaw;
import dev.loadjob.loader.record.RecordBatch;
import java.io.IOException;

/** One object to a line, so that a broken one costs only its line. */
record LinesScanner(ObjectParser parser) implements RecordScanner {
    @Override
    public boolean scan(Window window) throws IOException {
        RecordBatch batch = window.batch();
        int end = Lines.lineEnd(batch.bytes(), window.position());
        int start = Whitespace.skip(batch.bytes(), window.position(), end);
        int record = batch.addRecord(window.line());
        try {
            if (start == end) {
                batch.markEmpty(record);
            } else if (Whitespace.skip(batch.bytes(), parser.parse(batch, start, end), end) < end) {
                batch.reject(record, Flaw.format("has more than one JSON value; put one object on each line"));
            }
        } catch (JsonProcessingException e) {
            batch.reject(record, Flaw.format("is not valid JSON: " + ObjectParser.describe(e)));
        }
        window.endRecord(end, 0);
        return true;
    }

    @Override
    public void finish(RecordBatch batch) {
        parser.finish(batch);
    }
}
