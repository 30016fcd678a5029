package dev.loadjob.loader.executor;

import static java.util.Objects.requireNonNull;

import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.journal.EntryUpdate;
import dev.loadjob.loader.pack.KeySet;
import dev.loadjob.loader.plan.WriteStrategy;
import dev.loadjob.loader.postgres.Locks;
import dev.loadjob.loader.postgres.ServerError;
import dev.loadjob.loader.postgres.Session;
import dev.loadjob.loader.postgres.SessionPool;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.report.ReportCollector;
import dev.loadjob.loader.write.Bisector;
import dev.loadjob.loader.write.ExclusiveWrite;
import dev.loadjob.loader.write.Recovery;
import dev.loadjob.loader.write.StagingTable;
import dev.loadjob.loader.write.TableOperation;
import dev.loadjob.loader.write.WriteResult;
import dev.loadjob.loader.write.Writer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes one pack through its {@linkplain PackState states}. It first writes the whole pack speculatively, beside the
 * others. If the server objects to anything, the pack runs again exclusively.
 */
final class PackExecutor {
    /**
     * A later pack may hold a key that an earlier one waits for, a deadlock that the server can't see. And giving way
     * well within the server's deadlock_timeout means that an application is not the one to be rolled back.
     */
    private static final String SHORT_LOCK_WAIT = "SET LOCAL lock_timeout = 200;";

    /**
     * A crash of the server loses such a pack together with its position, and it loads again. The commit that ends the
     * run, in success or failure, does wait, and so makes every earlier one durable.
     */
    private static final String ASYNCHRONOUS_COMMIT = "SET LOCAL synchronous_commit = off;";

    private static final Duration REST = Duration.ofMillis(20);

    /** What the packs of one pipeline share. The bisector belongs to whichever runs exclusively. */
    record Shared(
            Destination destination,
            SessionPool sessions,
            CommitSequencer sequencer,
            PendingParts pending,
            PackTuner tuner,
            Throttle throttle,
            Bisector bisector,
            ReportCollector collector) {}

    private enum Commit {
        SPECULATIVE,
        EXCLUSIVE,
        /** The next record ends the load, and its file gets an entry too. */
        LAST
    }

    private final Shared shared;
    private final Destination destination;
    private final CommitSequencer sequencer;
    private final PackTuner tuner;
    private final PackTask task;
    private final long number;
    private final PackEncoder encoder;
    private @Nullable Session session;
    private WriteStrategy strategy = WriteStrategy.COPY;
    private KeySet keys = KeySet.UNKNOWN;
    private WriteResult written = new WriteResult();
    private boolean inTransaction;
    private int committedParts;

    /** Thrown at the pack's turn, so that the packs before it still commit. */
    private @Nullable LoadException deferred;

    PackExecutor(Shared shared, PackTask task, long number) {
        this.shared = shared;
        this.destination = shared.destination();
        this.sequencer = shared.sequencer();
        this.tuner = shared.tuner();
        this.task = task;
        this.number = number;
        this.encoder = new PackEncoder(
                task.pack(),
                task.writePath(),
                record -> task.partAt(record).fileName(),
                destination.journal().run().number(),
                tuner.bytesPerPack());
    }

    /** Runs the pack to its commit, and hands its buffers back just before the next pack is told. */
    void run(Runnable recycle) {
        try {
            if (task.writePath().evaluator() == null) {
                encoder.encodeNext();
                destination.operation().comparison().ifPresent(ahead -> ahead.compare(shared.sessions(), task.pack()));
            }
            for (PackState state = PackState.QUEUED; state != PackState.COMMITTED; ) {
                state = work(sequencer.move(number, state));
            }
            recycle.run();
            sequencer.move(number, PackState.COMMITTED);
        } catch (RuntimeException | Error failure) {
            fail(failure);
        } finally {
            if (session != null) {
                shared.sessions().release(session);
            }
        }
    }

    /** Does the work of a state, and returns the state that follows. */
    private PackState work(PackState state) {
        return switch (state) {
            case STARTING -> start();
            case PREPARING -> prepare();
            case COMPARING -> compare();
            case SPECULATING -> speculate();
            case COMMITTING -> commitSpeculation();
            case ABORTING -> rollBackTo(PackState.READY);
            case EXCLUSIVE -> runExclusively();
            default -> throw new IllegalStateException(state + " has no work");
        };
    }

    private PackState start() {
        session = shared.sessions().acquire();
        shared.throttle().awaitReplicas(session);
        return PackState.PREPARING;
    }

    private PackState prepare() {
        try {
            if (task.writePath().evaluator() != null) {
                encoder.prepareNext(session());
            }
        } catch (LoadException fault) {
            deferred = fault;
        }
        tuner.sawGrowth(encoder.bytesPerRecord());
        strategy = tuner.strategy();
        boolean maySpeculate = deferred == null && !destination.plan().scope().isOneTransaction() && encoder.isLast();
        keys = maySpeculate ? task.writePath().claims(task.pack(), strategy) : KeySet.UNKNOWN;
        sequencer.tell(order -> order.setKeys(number, keys));
        return maySpeculate && !task.pack().hasManyErrors() ? PackState.PREPARED : PackState.AWAITING_EXCLUSIVE;
    }

    /** Outside the sequencer's lock, as it takes a while. */
    private PackState compare() {
        sequencer.ask(order -> order.earlierKeys(number)).entrySet().stream()
                .filter(earlier -> keys.mayOverlap(earlier.getValue()))
                .findFirst()
                .ifPresent(blocker -> sequencer.tell(order -> order.setBlocker(number, blocker.getKey())));
        return PackState.READY;
    }

    private PackState speculate() {
        if (task.size() > tuner.records()) {
            return PackState.AWAITING_EXCLUSIVE;
        }
        return speculatively(() -> {
            begin(SHORT_LOCK_WAIT + ASYNCHRONOUS_COMMIT);
            written = task.writePath().writer().apply(session(), task.pack(), 0, task.size(), strategy);
            return PackState.WRITTEN;
        });
    }

    private PackState commitSpeculation() {
        if (written.rejects().size() > destination.allowance().getAsLong()) {
            return rollBackTo(PackState.AWAITING_EXCLUSIVE);
        }
        return speculatively(() -> {
            commit(0, task.size(), written, Commit.SPECULATIVE);
            return PackState.COMMITTED;
        });
    }

    private PackState speculatively(Supplier<PackState> work) {
        try {
            return work.get();
        } catch (ServerError error) {
            rollBackAfter(error);
            return PackState.AWAITING_EXCLUSIVE;
        }
    }

    /** Commits the pack in as many parts as it takes. */
    private PackState runExclusively() {
        if (deferred != null) {
            throw deferred;
        }
        boolean troubled = false;
        int span = Math.max(1, task.size());
        int tries = 0;
        int from = 0;
        while (true) {
            if (from == encoder.end() && !encoder.isLast()) {
                encoder.advance(session());
                tuner.sawGrowth(encoder.bytesPerRecord());
            }
            int to = Math.min(encoder.end(), from + Math.min(span, tuner.records()));
            try {
                troubled |= commitPart(from, to);
                if (to == task.size()) {
                    break;
                }
                from = to;
                span = Math.min(task.size(), 2 * span);
                tries = 0;
            } catch (ServerError error) {
                rollBackAfter(error);
                // What a frozen load has written can't be taken back, and so not be sent again.
                destination.operation().frozenLoad().ifPresent(load -> load.abandon(error));
                switch (Recovery.after(error, new Recovery.Write(to - from, tries))) {
                    case SHRINK_PACK -> tuner.shrink(to - from, error);
                    case YIELD -> {
                        tries += to - from > 1 ? 0 : 1;
                        span = Math.max(1, (to - from) / 4);
                        Sleep.pause(REST);
                    }
                    default -> throw error;
                }
            }
        }
        boolean metBadRecords = troubled;
        sequencer.tell(order -> order.setTroubled(metBadRecords));
        return PackState.COMMITTED;
    }

    /** Says whether the server refused records. */
    private boolean commitPart(int from, int to) {
        boolean oneTransaction = destination.plan().scope().isOneTransaction();
        if (oneTransaction) {
            StagingTable.clearAll(session());
        }
        TableOperation operation = destination.operation();
        Writer writer = task.writePath().writer();
        long allowance = destination.allowance().getAsLong();
        // Before the pack's savepoint, under which no row could be frozen.
        Optional<Bisector.Result> frozen =
                operation.frozenLoad().map(load -> load.write(session(), writer, task.pack(), from, to, allowance));
        begin(to - from <= 1 || oneTransaction ? "" : SHORT_LOCK_WAIT);
        operation.beforeApplying(session(), task.pack(), from, to);
        var write = new ExclusiveWrite(writer, session(), task.pack(), tuner.strategy());
        Bisector.Result result = frozen.orElseGet(() -> shared.bisector().run(session(), write, from, to, allowance));
        operation.beforeCommit(result);
        commit(from, result.end(), result.written(), result.excess() == null ? Commit.EXCLUSIVE : Commit.LAST);
        if (result.excess() != null) {
            throw new LoadException(
                    LoadReason.ErrorLimitExceeded,
                    shared.collector().oneTooMany(task.reject(result.end(), result.excess())));
        }
        return result.troubled();
    }

    private void begin(String settings) {
        inTransaction = true;
        session().begin(settings);
    }

    private void commit(int from, int to, WriteResult result, Commit kind) {
        List<PackPart> parts = task.parts().stream()
                .skip(committedParts)
                .takeWhile(part -> part.first() < to || part.end() == to || (kind == Commit.LAST && part.first() == to))
                .toList();
        List<EntryUpdate> entries = destination
                .journal()
                .commitPack(
                        session(),
                        parts.stream()
                                .map(part -> task.checkpoint(part, from, to, result))
                                .toList(),
                        kind == Commit.SPECULATIVE);
        inTransaction = false;
        destination.operation().applied(result.rows());
        tuner.committed(result);
        for (int index = 0; index < parts.size(); index++) {
            Slice slice = parts.get(index).slice();
            EntryUpdate entry = entries.get(index);
            shared.collector()
                    .committed(
                            slice.file(),
                            slice.bytesBefore(entry.checkpoint().extent().position()),
                            entry);
            if (parts.get(index).end() <= to) {
                committedParts++;
                shared.pending().removeFirst();
            }
        }
    }

    private PackState rollBackTo(PackState next) {
        inTransaction = false;
        session().rollback();
        return next;
    }

    private void rollBackAfter(RuntimeException failure) {
        if (inTransaction) {
            inTransaction = false;
            session().rollbackAfter(failure);
        }
        if (failure instanceof ServerError error && error.kind() == ServerError.Kind.CONTENTION) {
            // The next try may wait without a limit, and then no session may be free to ask.
            new Locks(session())
                    .blocker(List.of(destination.plan().table().name()), Locks.Need.ROWS)
                    .ifPresent(shared.collector()::heldUpBy);
        }
    }

    private void fail(Throwable failure) {
        Throwable cause = failure;
        try {
            if (failure instanceof RuntimeException exception) {
                rollBackAfter(exception);
            }
        } catch (RuntimeException lost) {
            cause = lost;
        }
        sequencer.fail(cause);
    }

    private Session session() {
        return requireNonNull(session);
    }
}
