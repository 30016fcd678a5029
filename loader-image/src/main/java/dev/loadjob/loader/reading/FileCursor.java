package dev.loadjob.loader.reading;

import dev.loadjob.api.RecordRange;
import dev.loadjob.loader.executor.Slice;
import dev.loadjob.loader.format.Formats;
import dev.loadjob.loader.format.PathFields;
import dev.loadjob.loader.format.RowRange;
import dev.loadjob.loader.format.parquet.ParquetFile;
import dev.loadjob.loader.plan.Extent;
import dev.loadjob.loader.plan.FirstRecords;
import dev.loadjob.loader.plan.Mapping;
import dev.loadjob.loader.plan.TablePlan;
import dev.loadjob.loader.record.Content;
import dev.loadjob.loader.record.ExpectedFields;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.record.Position;
import dev.loadjob.loader.record.RecordBatch;
import dev.loadjob.loader.record.RecordReader;
import dev.loadjob.loader.source.FilePart;
import dev.loadjob.loader.source.SourceFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** An open file, and the position that reading has reached in it. */
public final class FileCursor implements FileRecords {
    /** The size of a batch that is read only to be passed over. */
    private static final int SKIM_BYTES = 256 << 10;

    private static final int SKIM_CELLS = 64 << 10;

    private final SourceFile file;
    private final Content content;
    private final RecordReader reader;
    private final PathFields pathFields;
    private final Mapping mapping;
    private final RecordRange range;
    private final FilePosition at;
    private final FileTail tail;

    /** Records so far as {@code spec.records} numbers them, which leaves out empty rows. */
    private long numbered;

    private long passedOver;
    private long decodedBytes;
    private boolean ended;
    private FileEnd end = FileEnd.WHOLE;

    private FileCursor(
            SourceFile file,
            Content content,
            RecordReader reader,
            PathFields pathFields,
            Mapping mapping,
            RecordRange range) {
        this.file = file;
        this.content = content;
        this.reader = reader;
        this.pathFields = pathFields;
        this.mapping = mapping;
        this.range = range;
        // Which keys a JSON file has depends on how long it has grown.
        List<String> header = reader.fieldsAreKeys() ? List.of() : reader.fields();
        this.at = new FilePosition(header, pathFields.assignments());
        this.tail = new FileTail(file, content, reader);
    }

    /** @param again opens the file for a format that reads ahead */
    static FileCursor open(
            SourceFile file,
            Supplier<Content> again,
            TablePlan plan,
            ExpectedFields expected,
            Function<List<String>, Mapping> mapper) {
        Content content = file.open();
        try {
            RecordReader reader = Formats.open(content, again, plan.format(), expected);
            if (file instanceof FilePart part && reader instanceof ParquetFile parquet) {
                reader = new RowRange(parquet, part.rowsBefore(), part.end());
            }
            var pathFields = new PathFields(file.whole().name(), reader.fields(), expected);
            return new FileCursor(
                    file, content, reader, pathFields, mapper.apply(pathFields.allFields()), plan.records());

        } catch (IOException | UncheckedIOException | LoadException failure) {
            try (content) {
                throw file.readFault(failure);
            } catch (IOException closing) {
                throw file.readFault(failure);
            }
        }
    }

    @Override
    public SourceFile file() {
        return file;
    }

    @Override
    public boolean lacksHeader() {
        return reader.lacksHeader();
    }

    @Override
    public Mapping mapping() {
        return mapping;
    }

    @Override
    public List<String> fields() {
        return pathFields.allFields();
    }

    /** How many rows each row group has, if the file has any. */
    public List<Long> rowGroups() {
        return reader instanceof ParquetFile parquet ? parquet.rowGroups() : List.of();
    }

    public long records() {
        return position().records();
    }

    public Position position() {
        return at.position();
    }

    boolean isAt(Position stored) {
        return at.isAt(stored);
    }

    void trackVersion1Positions() {
        at.trackVersion1(reader.fieldsAreKeys() ? reader.fields() : List.of());
        reader.version1Form().ifPresent(form -> at.trackVersion1(reader.fields(), form));
    }

    /** Reads on until so many records are behind it, or the file ends. The last of them are left in the batch. */
    void advanceTo(long records, RecordBatch scratch) {
        while (!ended && records() < records) {
            read(scratch, Math.min(skimRecords(), records - records()), SKIM_BYTES);
        }
    }

    @Override
    public Optional<List<Long>> heads() {
        return Optional.of(at.heads()).filter(heads -> ended || heads.size() == Extent.HEAD_RECORDS);
    }

    /** The {@link #heads}, or as many as come before a fault, which the load meets in its turn. */
    List<Long> readHeads() {
        try {
            advanceTo(Extent.HEAD_RECORDS, new RecordBatch());
        } catch (LoadException fault) {
            if (!fault.isFinal()) {
                throw fault;
            }
        }
        return at.heads();
    }

    @Override
    public FirstRecords firstRecords() {
        return at.firstRecords();
    }

    @Override
    public FileEnd end() {
        return end;
    }

    @Override
    public Optional<Bookmark> bookmark(int mostGuarded) {
        return ended ? tail.bookmark(mostGuarded, at, numbered, passedOver) : Optional.empty();
    }

    /** Goes on at a bookmark, unless the file differs there. It is of no more use then. */
    boolean jumpTo(Bookmark bookmark) {
        try {
            readHeads();
            if (ended || !tail.jumpTo(bookmark)) {
                return false;
            }
        } catch (IOException | UncheckedIOException | LoadException failure) {
            throw file.readFault(failure);
        }
        at.jumpTo(bookmark);
        numbered = bookmark.numbered();
        passedOver = bookmark.passedOver();
        return true;
    }

    public boolean hasMoreRecords(RecordBatch scratch) {
        while (!isAtEnd()) {
            if (skim(scratch, Long.MAX_VALUE).hasRecords()) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean isAtEnd() {
        return ended || numbered >= range.throughOrDefault();
    }

    public Slice skim(RecordBatch batch, long maxRecords) {
        return next(batch, (int) Math.min(skimRecords(), maxRecords), SKIM_BYTES);
    }

    /** Reads up to {@code records.from}. */
    public void passOverUnwanted(RecordBatch scratch) {
        while (!ended && numbered < range.fromOrDefault() - 1) {
            read(scratch, Math.min(skimRecords(), range.fromOrDefault() - 1 - numbered), SKIM_BYTES);
            passedOver = numbered;
        }
    }

    @Override
    public Slice next(RecordBatch batch, int maxRecords, int maxBytes) {
        passOverUnwanted(batch);
        Position start = at.position();
        Position filledBefore = at.filled();
        at.forgetVersion1();
        long numberedBefore = numbered;
        long firstByte = bytesRead();
        read(batch, isAtEnd() ? 0 : Math.min(maxRecords, range.throughOrDefault() - numbered), maxBytes);
        return new Slice(
                file,
                reader.header(),
                start,
                filledBefore,
                new Extent(at.position(), at.filled(), null, null, passedOver, isAtEnd() && end == FileEnd.WHOLE),
                numbered > numberedBefore,
                ended && reader.endsWithoutLineEnd(),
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
            if (maxRecords > 0 && !reader.fill(batch, (int) maxRecords, maxBytes)) {
                ended = true;
                end = tail.judge();
            }
        } catch (IOException | UncheckedIOException | LoadException failure) {
            throw file.readFault(failure);
        }
        pathFields.addTo(batch);
        int size = batch.size();
        at.advance(batch);
        numbered += size - batch.emptyRecords();
        decodedBytes += size == 0 ? 0 : batch.rawEnd(size - 1) + 1 - batch.rawStart(0);
    }

    private int skimRecords() {
        return Math.max(1, SKIM_CELLS / mapping.width());
    }

    @Override
    public void close() {
        try (content) {
            reader.close();
        } catch (IOException failure) {
            throw file.readFault(failure);
        }
    }
}
