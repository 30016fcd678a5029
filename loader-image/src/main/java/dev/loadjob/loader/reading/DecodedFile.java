package dev.loadjob.loader.reading;

import dev.loadjob.loader.executor.Slice;
import dev.loadjob.loader.plan.FirstRecords;
import dev.loadjob.loader.plan.Mapping;
import dev.loadjob.loader.record.RecordBatch;
import dev.loadjob.loader.record.Words;
import dev.loadjob.loader.source.SourceFile;
import java.util.List;
import java.util.Optional;

/** A small file that has been read to its end and closed. Its records come as one slice. */
public record DecodedFile(
        Mapping mapping,
        List<String> fields,
        boolean lacksHeader,
        Optional<List<Long>> heads,
        FirstRecords firstRecords,
        RecordBatch records,
        Slice slice)
        implements FileRecords {

    /** Empty unless all of the file is there, and fits these limits. */
    static Optional<DecodedFile> read(FileCursor cursor, RecordBatch scratch, int maxRecords, int maxBytes) {
        Slice slice = cursor.next(scratch, maxRecords, maxBytes);
        if (!slice.endsFile() || scratch.length() > 2 * maxBytes) {
            return Optional.empty();
        }
        // Reading leaves room to spare, far more than a small file takes.
        var records = new RecordBatch();
        copy(scratch, records);
        return Optional.of(new DecodedFile(
                cursor.mapping(),
                cursor.fields(),
                cursor.lacksHeader(),
                cursor.heads(),
                cursor.firstRecords(),
                records,
                slice));
    }

    private static void copy(RecordBatch from, RecordBatch into) {
        into.reset(from.width());
        into.expect(from.length() + Words.SIZE, from.size() * from.width());
        into.addAll(from, 0, from.size());
    }

    /** About how many bytes it takes. */
    long memory() {
        return records.memory() + 2L * slice.header().length;
    }

    @Override
    public SourceFile file() {
        return slice.file();
    }

    @Override
    public Slice next(RecordBatch batch, int maxRecords, int maxBytes) {
        copy(records, batch);
        return slice;
    }

    @Override
    public boolean isAtEnd() {
        return true;
    }

    @Override
    public FileEnd end() {
        return FileEnd.WHOLE;
    }

    @Override
    public Optional<Bookmark> bookmark(int mostGuarded) {
        return Optional.empty();
    }

    @Override
    public void close() {}
}
