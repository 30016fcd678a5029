package dev.loadjob.loader.reading;

import dev.loadjob.loader.executor.Pipeline;
import dev.loadjob.loader.journal.FileEntries.Named;
import dev.loadjob.loader.record.RecordBatch;
import dev.loadjob.loader.record.Workers;
import dev.loadjob.loader.source.Prefetch;
import dev.loadjob.loader.source.SourceFile;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Hands the reading thread a table's files in order, while other threads fetch and decode those that follow. */
public final class ReadAhead implements AutoCloseable {
    private static final int MOST_FILES = 1024;

    /** Reading ahead widens as the load goes on, since a file that is set aside ends it. */
    private static final int FILES_AT_FIRST = 4;

    /** How long the reading thread waits for more files to look up in one request. */
    private static final Duration GATHERING = Duration.ofMillis(30);

    private final FileOpener opener;
    private final Pipeline pipeline;
    private final FileAhead.Shared shared;
    private final Deque<FileAhead> window = new ArrayDeque<>();
    private Iterator<Named<SourceFile>> rest = Collections.emptyIterator();
    private @Nullable FileAhead current;
    private long taken;

    public ReadAhead(FileOpener opener, Pipeline pipeline) {
        this.opener = opener;
        this.pipeline = pipeline;
        // Each may grow to twice the records that it takes.
        int decoders = (int) Math.min(Workers.CORES, Workers.MEMORY / (2L * FileAhead.mostBytes(pipeline)));
        var scratch = new LinkedBlockingQueue<>(
                Stream.generate(RecordBatch::new).limit(decoders).toList());
        this.shared = new FileAhead.Shared(opener, pipeline, scratch, new AtomicLong(), new AtomicLong(3));
    }

    /** Goes on with other files. */
    public void begin(Iterable<Named<SourceFile>> files) {
        close();
        rest = files.iterator();
    }

    /** Moves on to the next file, of which there must be one. */
    public Named<SourceFile> next() {
        closeCurrent();
        FileAhead next = window.isEmpty() ? ahead(rest.next()) : window.remove();
        current = next;
        long width = Math.min(MOST_FILES, FILES_AT_FIRST + 2 * taken++);
        // In bursts, which wake the threads less often.
        if (window.size() <= width * 3 / 4) {
            while (window.size() < width && shared.held().get() < Workers.MEMORY && rest.hasNext()) {
                window.add(ahead(rest.next()));
                window.getLast().start();
            }
        }
        if (!next.endsBy(System.nanoTime() + Pipeline.LONGEST_HELD.toNanos())) {
            pipeline.flush();
        }
        next.await();
        return next.named();
    }

    private FileAhead ahead(Named<SourceFile> named) {
        return new FileAhead(new Named<>(Prefetch.of(named.file()), named.entry()), shared);
    }

    /** Whether the file in hand has been read to its end. */
    public boolean isDecoded() {
        return current != null && current.decoded().isPresent();
    }

    /** Opens a file at its start, unless that has been done. */
    @SuppressWarnings("ReferenceEquality") // a copy may end elsewhere, or have another name
    public FileRecords open(SourceFile file) {
        Optional<FileRecords> opened =
                current != null && current.named().file() == file ? current.take() : Optional.empty();
        return opened.orElseGet(() -> opener.open(file));
    }

    /** The files after the one in hand that have been read to their ends, or are within a moment. */
    public List<DecodedFile> decoded() {
        long deadline = System.nanoTime() + GATHERING.toNanos();
        return window.stream()
                .filter(file -> file.endsBy(deadline))
                .flatMap(file -> file.decoded().stream())
                .toList();
    }

    private void closeCurrent() {
        if (current != null) {
            current.close();
            current = null;
        }
    }

    @Override
    public void close() {
        closeCurrent();
        window.forEach(FileAhead::close);
        window.clear();
    }
}
