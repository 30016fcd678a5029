package dev.loadjob.loader.executor;

import dev.loadjob.api.FormatSpec;
import dev.loadjob.loader.pack.Pack;
import dev.loadjob.loader.plan.Mapping;
import dev.loadjob.loader.plan.TablePlan;
import dev.loadjob.loader.postgres.Session;
import dev.loadjob.loader.postgres.SessionPool;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.report.ReportCollector;
import dev.loadjob.loader.write.Bisector;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The threads that encode and write packs while the caller reads on. There is a pack for each session, one being
 * encoded and one being read, and together they are all the memory that a load needs.
 */
public final class Pipeline implements AutoCloseable {
    /** How long a pack waits for further files. */
    public static final Duration LONGEST_HELD = Duration.ofMillis(250);

    /** The records of all packs together. Their offsets and encoded form take about twice as much again. */
    private static final long RECORD_BYTES = Runtime.getRuntime().maxMemory() / 8;

    /** The first packs have few files, so that a short load uses several sessions, and a fault wastes little. */
    private static final int FILES_AT_FIRST = 16;

    private static final int MOST_BYTES_PER_PACK = 5 << 20;

    private final FormatSpec format;
    private final SessionPool sessions;
    private final Queue<Pack> spare = new ConcurrentLinkedQueue<>();
    private final CommitSequencer sequencer = new CommitSequencer();
    private final PackTuner tuner;
    private final PackExecutor.Shared shared;
    private final ExecutorService workers;
    private final PendingParts pending = new PendingParts();
    private @Nullable OpenPack open;
    private int lastBytes;
    private int lastCells;

    public Pipeline(Destination destination, SessionPool sessions, ReportCollector collector) {
        TablePlan plan = destination.plan();
        this.format = plan.format();
        this.sessions = sessions;
        this.tuner = new PackTuner(plan, shareOfEachPack(), collector);
        this.shared = new PackExecutor.Shared(
                destination,
                sessions,
                sequencer,
                pending,
                tuner,
                new Throttle(plan.packs(), destination.journal()::readByOthers, collector),
                new Bisector(),
                collector);
        this.workers = Executors.newCachedThreadPool(task -> {
            var thread = new Thread(task, "pack-worker");
            thread.setDaemon(true);
            thread.setUncaughtExceptionHandler((dead, failure) -> sequencer.fail(failure));
            return thread;
        });
    }

    private int packs() {
        return sessions.size() + 2;
    }

    private int shareOfEachPack() {
        return (int) Math.min(MOST_BYTES_PER_PACK, RECORD_BYTES / packs());
    }

    public int bytesPerPack() {
        return tuner.bytesPerPack();
    }

    public int recordsPerPack(Mapping mapping) {
        return tuner.recordsPerPack(mapping.width());
    }

    /** Waits until a pack is free. Like every method here, it throws what has gone wrong with an earlier one. */
    public Pack emptyPack() {
        int packs = packs();
        if (shareOfEachPack() < bytesPerPack()) {
            shrinkPacks();
        }
        sequencer.awaitAtMost(packs - (open == null ? 1 : 2));
        Pack pack = spare.poll();
        if (pack == null) {
            pack = new Pack(format);
            pack.batch().expect(lastBytes + lastBytes / 16, lastCells + lastCells / 16);
        }
        return pack;
    }

    /** The grant has grown, and more packs must share the same memory. */
    private void shrinkPacks() {
        drain();
        spare.clear();
        lastBytes = 0;
        lastCells = 0;
        tuner.limitBytes(shareOfEachPack());
    }

    /** Takes a pack of one file's records. Small files share one, so it may be held until the next or a flush. */
    public void submit(Pack pack, WritePath writePath, PackPart part) {
        pending.add(part);
        var limits = new OpenPack.Limits(
                (int) Math.min(OpenPack.MOST_FILES, FILES_AT_FIRST + pending.submitted() / 2),
                recordsPerPack(writePath.mapping()),
                bytesPerPack());
        if (open != null && open.add(pack.batch(), writePath, part, limits)) {
            spare.add(pack);
        } else {
            flush();
            open = new OpenPack(pack, writePath, part);
        }
        if (!open.hasRoom(limits)) {
            flush();
        }
    }

    /** Starts the pack that is held for further files, if there is one. */
    public void flush() {
        OpenPack held = open;
        open = null;
        if (held != null) {
            start(held.task());
        }
    }

    public PendingParts pending() {
        return pending;
    }

    private void start(PackTask task) {
        int bytes = task.pack().batch().length();
        boolean oversized = bytes > 2 * bytesPerPack();
        if (!oversized) {
            lastBytes = bytes;
            lastCells = task.size() * task.pack().batch().width();
        }
        tuner.sawPack(task.size(), bytes);
        shared.throttle().pace(task.size());
        // Huge records go one at a time.
        boolean awaitsCommit = oversized || tuner.isSampling();
        // With two packs ready, sessions start together, and the later one idles until the earlier has committed.
        sequencer.awaitAtMost(sessions.size());
        long number = sequencer.ask(CommitOrder::add);
        workers.execute(() -> new PackExecutor(shared, task, number).run(() -> recycle(task.pack(), oversized)));
        if (awaitsCommit) {
            drain();
        }
    }

    private void recycle(Pack pack, boolean oversized) {
        if (!oversized) {
            spare.add(pack);
        }
    }

    /** Lends the reading thread a session beside the packs, for work that is brief and needs no lock that they hold. */
    public <T> T borrow(Function<Session, T> work) {
        return sessions.lend(session -> {
            // The pack that gave it back may have failed.
            sequencer.awaitAtMost(Integer.MAX_VALUE);
            return work.apply(session);
        });
    }

    /** Waits until every pack has committed. No session is then in a pack's use. */
    public void drain() {
        flush();
        sequencer.awaitAtMost(0);
    }

    /** Ends the workers. They roll their packs back, so the sessions can be used again unless one was stuck. */
    @Override
    public void close() {
        sequencer.fail(LoadException.stopped());
        spare.clear();
        workers.shutdownNow();
        try {
            if (!workers.awaitTermination(30, TimeUnit.SECONDS)) {
                sessions.abort();
            }
        } catch (InterruptedException e) {
            sessions.abort();
        }
    }
}
