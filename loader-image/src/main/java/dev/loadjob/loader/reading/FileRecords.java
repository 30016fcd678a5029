package dev.loadjob.loader.reading;

import dev.loadjob.loader.executor.Slice;
import dev.loadjob.loader.plan.FirstRecords;
import dev.loadjob.loader.plan.Mapping;
import dev.loadjob.loader.record.RecordBatch;
import dev.loadjob.loader.source.SourceFile;
import java.util.List;
import java.util.Optional;

/** A file's records from some position on, as the load takes them. */
public interface FileRecords extends AutoCloseable {
    SourceFile file();

    Mapping mapping();

    List<String> fields();

    boolean lacksHeader();

    /** Fills the batch with the next records that {@code spec.records} asks for. */
    Slice next(RecordBatch batch, int maxRecords, int maxBytes);

    boolean isAtEnd();

    /** What the file's end turned out to be, once it has been reached. */
    FileEnd end();

    /** The hashes after each of the file's first records, if it has been read that far. */
    Optional<List<Long>> heads();

    /** As many as have been read. */
    FirstRecords firstRecords();

    /** Where a later version can be read on from, once a file that may grow has ended. */
    Optional<Bookmark> bookmark(int mostGuarded);

    @Override
    void close();
}
