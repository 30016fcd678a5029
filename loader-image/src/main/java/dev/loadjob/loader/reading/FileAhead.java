package dev.loadjob.loader.reading;

import dev.loadjob.loader.executor.Pipeline;
import dev.loadjob.loader.journal.FileEntries.Named;
import dev.loadjob.loader.plan.FileEntry;
import dev.loadjob.loader.record.RecordBatch;
import dev.loadjob.loader.record.Work;
import dev.loadjob.loader.record.Workers;
import dev.loadjob.loader.source.Prefetch;
import dev.loadjob.loader.source.SourceFile;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The work that is done on a file before its turn, by another thread. The load does again whatever fails here. */
final class FileAhead implements AutoCloseable {
    /** A file up to this size is decoded whole. A larger one is only opened, which verifies a compressed one. */
    private static final int DECODED_BYTES = 256 << 10;

    /** What a cursor holds besides the file's head. */
    private static final int BUFFER_BYTES = 256 << 10;

    private static final int HEAD_BYTES = 1 << 20;

    private final Named<SourceFile> named;
    private final Shared shared;
    private @Nullable Work<Boolean> work;
    private @Nullable FileRecords records;
    private long held;
    private boolean closed;

    /**
     * What the files of one load share.
     *
     * @param scratch a batch for each file that may be decoded at the same time
     * @param held the memory that they take, or are expected to
     * @param growth how many times its stored size the latest decoded file took
     */
    record Shared(
            FileOpener opener,
            Pipeline pipeline,
            BlockingQueue<RecordBatch> scratch,
            AtomicLong held,
            AtomicLong growth) {}

    FileAhead(Named<SourceFile> named, Shared shared) {
        this.named = named;
        this.shared = shared;
    }

    Named<SourceFile> named() {
        return named;
    }

    /** Fetches a small file unless the journal has it as it is, and decodes one that loads from its start. */
    void start() {
        SourceFile file = named.file();
        FileEntry entry = named.entry();
        boolean loaded = entry != null
                && entry.extent().finished()
                && file.stamp() != null
                && file.stamp().equals(entry.stamp());
        if (loaded || !Prefetch.suits(file)) {
            return;
        }
        boolean decodes = (entry == null || entry.records() == 0) && Prefetch.opensInLittleMemory(file);
        long expected = file.size() > DECODED_BYTES
                ? HEAD_BYTES + BUFFER_BYTES
                : file.size() * shared.growth().get();
        if (file instanceof Prefetch remote) {
            hold(decodes ? expected : 0);
            work = Workers.request(() -> prepare(remote::fetch, decodes));
        } else if (decodes) {
            hold(expected);
            work = Workers.compute(() -> prepare(() -> {}, true));
        }
    }

    private boolean prepare(Runnable fetch, boolean decodes) throws InterruptedException {
        try {
            fetch.run();
            if (decodes) {
                decode();
            }
            return true;
        } catch (RuntimeException metAgainInItsTurn) {
            return false;
        }
    }

    /** How many bytes of records a file may have, to be decoded ahead. */
    static int mostBytes(Pipeline pipeline) {
        return (int) Math.min(pipeline.bytesPerPack(), Workers.MEMORY / 4);
    }

    private void decode() throws InterruptedException {
        RecordBatch scratch = shared.scratch().take();
        try {
            if (shared.held().get() > 2 * Workers.MEMORY) {
                return;
            }
            if (named.file().size() > DECODED_BYTES) {
                keep(shared.opener().open(named.file()));
                return;
            }
            try (FileCursor cursor = shared.opener().open(named.file())) {
                int most = shared.pipeline().recordsPerPack(cursor.mapping());
                DecodedFile.read(cursor, scratch, most, mostBytes(shared.pipeline()))
                        .ifPresent(this::keep);
            }
        } finally {
            shared.scratch().add(scratch);
        }
    }

    private synchronized void keep(FileRecords opened) {
        if (closed) {
            opened.close();
            return;
        }
        records = opened;
        if (opened instanceof DecodedFile whole) {
            hold(whole.memory());
            shared.growth().set(whole.memory() / Math.max(1, named.file().size()));
        }
    }

    /** Says how much memory its records take. Bytes that are fetched come on top. */
    private synchronized void hold(long memory) {
        long total = memory + (named.file() instanceof Prefetch ? named.file().size() : 0);
        shared.held().addAndGet(total - held);
        held = total;
    }

    /** Whether the work has ended by a time on the clock of {@link System#nanoTime}. */
    boolean endsBy(long deadline) {
        return work == null || work.endsBy(deadline);
    }

    void await() {
        if (work != null) {
            work.result();
        }
    }

    synchronized Optional<DecodedFile> decoded() {
        return records instanceof DecodedFile whole ? Optional.of(whole) : Optional.empty();
    }

    /** The file at its start, if it has been opened. The caller closes it. */
    synchronized Optional<FileRecords> take() {
        FileRecords taken = records;
        records = null;
        return Optional.ofNullable(taken);
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (work != null) {
            work.cancel();
        }
        shared.held().addAndGet(-held);
        held = 0;
        if (named.file() instanceof Prefetch remote) {
            remote.release();
        }
        take().ifPresent(FileRecords::close);
    }
}
