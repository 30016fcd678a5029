package dev.loadjob.loader.engine;

import dev.loadjob.api.LoadJobSpec;
import dev.loadjob.api.LoadReason;
import dev.loadjob.api.RecordRange;
import dev.loadjob.loader.format.Formats;
import dev.loadjob.loader.plan.Mapping;
import dev.loadjob.loader.record.Content;
import dev.loadjob.loader.record.ExpectedFields;
import dev.loadjob.loader.record.Fault;
import dev.loadjob.loader.record.Position;
import dev.loadjob.loader.record.RecordBatch;
import dev.loadjob.loader.record.RecordReader;
import dev.loadjob.loader.source.SourceFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Function;

/** An open file, and the position that reading has reached in it. */
final class FileCursor implements AutoCloseable {
    /** The size of a batch that is read only to be passed over. */
    private static final int SKIM_BYTES = 256 << 10;

    private static final int SKIM_CELLS = 64 << 10;

    private final SourceFile file;
    private final Content content;
    private final RecordReader reader;
    private final Mapping mapping;
    private final RecordRange range;
    private Position position;

    /** Records so far as {@code spec.records} numbers them, which leaves out empty rows. */
    private long numbered;

    private long passedOver;
    private long decodedBytes;
    private boolean ended;

    private FileCursor(SourceFile file, Content content, RecordReader reader, Mapping mapping, RecordRange range) {
        this.file = file;
        this.content = content;
        this.reader = reader;
        this.mapping = mapping;
        this.range = range;
        this.position = Position.startOf(reader.fields());
    }

    static FileCursor open(
            SourceFile file, LoadJobSpec spec, ExpectedFields expected, Function<List<String>, Mapping> mapper) {
        Content content = file.open();
        try {
            RecordReader reader = Formats.open(content, file::open, spec.formatOrDefault(), expected);
            return new FileCursor(file, content, reader, mapper.apply(reader.fields()), spec.recordsOrDefault());
        } catch (IOException | UncheckedIOException | Fault failure) {
            try (content) {
                throw inFile(file, failure);
            } catch (IOException closing) {
                throw inFile(file, failure);
            }
        }
    }

    Mapping mapping() {
        return mapping;
    }

    List<String> fields() {
        return reader.fields();
    }

    long records() {
        return position.records();
    }

    /** Reads up to a position that the journal holds, and says whether the records before it are still the same. */
    boolean reaches(Position committed, RecordBatch scratch) {
        while (!ended && position.records() < committed.records()) {
            read(scratch, Math.min(skimRecords(), committed.records() - position.records()), SKIM_BYTES);
        }
        return position.equals(committed);
    }

    boolean hasMoreRecords(RecordBatch scratch) {
        while (!isAtEnd()) {
            if (skim(scratch, Long.MAX_VALUE).hasRecords()) {
                return true;
            }
        }
        return false;
    }

    boolean isAtEnd() {
        return ended || numbered >= range.throughOrDefault();
    }

    Slice skim(RecordBatch batch, long maxRecords) {
        return next(batch, (int) Math.min(skimRecords(), maxRecords), SKIM_BYTES);
    }

    /** Reads up to {@code records.from}. */
    void passOverUnwanted(RecordBatch scratch) {
        while (!ended && numbered < range.fromOrDefault() - 1) {
            read(scratch, Math.min(skimRecords(), range.fromOrDefault() - 1 - numbered), SKIM_BYTES);
            passedOver = numbered;
        }
    }

    /** Fills the batch with the next records that {@code spec.records} asks for. */
    Slice next(RecordBatch batch, int maxRecords, int maxBytes) {
        passOverUnwanted(batch);
        Position start = position;
        long numberedBefore = numbered;
        long firstByte = bytesRead();
        read(batch, isAtEnd() ? 0 : Math.min(maxRecords, range.throughOrDefault() - numbered), maxBytes);
        return new Slice(
                file,
                reader.header(),
                start,
                position,
                passedOver,
                numbered > numberedBefore,
                isAtEnd(),
                firstByte,
                bytesRead());
    }

    /** The source reads ahead, so for a small file the decoded bytes tell progress better. */
    private long bytesRead() {
        return Math.min(decodedBytes, content.storedBytesRead());
    }

    private void read(RecordBatch batch, long maxRecords, int maxBytes) {
        batch.reset(mapping.width());
        try {
            ended |= maxRecords > 0 && !reader.fill(batch, (int) maxRecords, maxBytes);
        } catch (IOException | UncheckedIOException | Fault failure) {
            throw inFile(file, failure);
        }
        int size = batch.size();
        position = position.after(batch, size);
        numbered += size - batch.emptyRecords();
        decodedBytes += size == 0 ? 0 : batch.rawEnd(size - 1) + 1 - batch.rawStart(0);
    }

    private int skimRecords() {
        return Math.max(1, SKIM_CELLS / mapping.width());
    }

    private static Fault inFile(SourceFile file, Exception failure) {
        if (!(failure instanceof Fault fault)) {
            return new Fault(
                    LoadReason.SourceUnavailable,
                    "Could not read " + file.name() + ": " + failure.getMessage() + ".",
                    failure);
        }
        return fault.getMessage().contains(file.name())
                ? fault
                : new Fault(fault.reason(), file.name() + ": " + fault.getMessage(), fault);
    }

    @Override
    public void close() {
        try (content) {
            reader.close();
        } catch (IOException failure) {
            throw inFile(file, failure);
        }
    }
}
