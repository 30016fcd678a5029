package dev.loadjob.loader.engine;

import dev.loadjob.api.FormatSpec;
import dev.loadjob.loader.executor.Slice;
import dev.loadjob.loader.exits.ExitChain;
import dev.loadjob.loader.plan.TableShape;
import dev.loadjob.loader.postgres.Session;
import dev.loadjob.loader.reading.FileCursor;
import dev.loadjob.loader.reading.FileOpener;
import dev.loadjob.loader.reading.FileRecords;
import dev.loadjob.loader.record.RecordBatch;
import dev.loadjob.loader.source.SourceFile;
import dev.loadjob.loader.write.KeySample;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What sees each record in file order before it is encoded: the exits, then the output file and the key sample. */
final class RecordInspector {
    private final @Nullable Integer ranges;
    private final ExitChain exits;
    private final boolean needsEveryRecord;
    private final KeySample sample = new KeySample();

    /** @param ranges the job's {@code estimatePartitions} */
    RecordInspector(@Nullable Integer ranges, ExitChain exits, boolean writesOutput) {
        this.ranges = ranges;
        this.exits = exits;
        this.needsEveryRecord = writesOutput || ranges != null;
    }

    List<String> fieldsUsed() {
        return exits.fieldsUsed();
    }

    /** Whether it makes no difference how often it is shown a record. */
    boolean isIdle() {
        return exits.isIdle() && ranges == null;
    }

    void inspect(FileRecords records, Slice slice, RecordBatch batch) {
        if (!exits.isIdle()) {
            exits.apply(batch, slice.file().whole().name(), records.fields(), 0, batch.size());
        }
        if (ranges != null) {
            sample.add(records.mapping(), batch);
        }
    }

    /** Reads a file's first records again, although they are loaded, if the output or the sample would lack them. */
    void replay(FileOpener opener, SourceFile file, long records) {
        if (!needsEveryRecord) {
            return;
        }
        try (FileCursor cursor = opener.open(file)) {
            var batch = new RecordBatch();
            cursor.passOverUnwanted(batch);
            while (!cursor.isAtEnd() && cursor.records() < records) {
                inspect(cursor, cursor.skim(batch, records - cursor.records()), batch);
            }
        }
    }

    List<String> boundaries(Session session, TableShape table, FormatSpec format) {
        return ranges == null ? List.of() : sample.boundaries(session, table, format, ranges);
    }
}
