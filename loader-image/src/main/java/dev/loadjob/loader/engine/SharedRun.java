package dev.loadjob.loader.engine;

import static java.util.Objects.requireNonNull;

import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.executor.Destination;
import dev.loadjob.loader.executor.Sleep;
import dev.loadjob.loader.journal.GroupMember;
import dev.loadjob.loader.journal.JobJournal;
import dev.loadjob.loader.plan.TableShape;
import dev.loadjob.loader.postgres.Backends;
import dev.loadjob.loader.postgres.Heartbeat;
import dev.loadjob.loader.postgres.Logon;
import dev.loadjob.loader.postgres.ServerError;
import dev.loadjob.loader.postgres.Session;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.report.ReportCollector;
import dev.loadjob.loader.source.SourceFile;
import dev.loadjob.loader.write.StartOver;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An attempt beside other loaders of its job. Each goes through every file, and passes over those that another has
 * loaded, so whatever a lost one leaves is found as a resumed run would find it.
 *
 * <p>Where loaders get in each other's way, one gives up its attempt and starts over.
 */
final class SharedRun extends Sharing {
    private static final int BEATS_PER_LEASE = 15;

    private final GroupMember member;
    private final int parallelism;
    private final Logon logon;
    private final Backends backends;
    private final ReportCollector collector;
    private final BooleanSupplier mustYield;
    private final Session session;
    private @Nullable JobJournal journal;

    SharedRun(
            GroupMember member,
            int parallelism,
            Logon logon,
            Backends backends,
            ReportCollector collector,
            BooleanSupplier mustYield) {
        this.member = member;
        this.parallelism = parallelism;
        this.logon = logon;
        this.backends = backends;
        this.collector = collector;
        this.mustYield = mustYield;
        this.session = logon.first();
    }

    @Override
    void takePart(Runnable attempt) {
        // Or a loader could wait for ever for one that is frozen, with no session free to end it.
        logon.limitLockWaits(member.lease());
        try (var unused = new Heartbeat(session, member.lease().dividedBy(BEATS_PER_LEASE), this::beat)) {
            giveWayOnCollision(attempt);
        }
    }

    /** The heartbeat must outlast this, as it alone can end a frozen loader that is to end a failed run. */
    private void giveWayOnCollision(Runnable attempt) {
        try {
            attempt.run();
        } catch (LoadException | ServerError failure) {
            if (!isCollision(failure)) {
                throw failure;
            }
            if (journal != null
                    && member.stateOf(session, journal.run().number()).failure() != null) {
                awaitEnd();
            }
            Sleep.pause(Duration.ofMillis(ThreadLocalRandom.current().nextInt(20, 300)));
            throw new StartOver(String.valueOf(failure.getMessage()));
        }
    }

    /** A statement_timeout would strike again however often the loader tried. */
    private static boolean isCollision(Throwable failure) {
        if (failure instanceof ServerError error) {
            return error.kind() == ServerError.Kind.CONTENTION;
        }
        return failure instanceof LoadException fault
                && fault.reason() == LoadReason.DatabaseBusy
                && (fault.getCause() == null || isCollision(fault.getCause()));
    }

    private void beat() {
        backends.endSilent(session, member.lease());
        collector.loadedByOthers(member.renew(session, collector.bytesLoaded()));
    }

    @Override
    void claimed(JobJournal claimed) {
        journal = claimed;
        long first = member.firstUnreportedRun(claimed.run().number());
        collector.countFrom(first, claimed.rowsSince(session, first));
        if (claimed.run().finished()) {
            member.dissolve(session);
        }
    }

    @Override
    void check(List<ClaimedTable> tables, boolean writesOutput) {
        refuseIf(writesOutput, "--output takes all records in order");
        for (ClaimedTable table : tables) {
            TableShape shape = table.journal().table();
            refuseIf(
                    table.scope().isOneTransaction(),
                    "the load has to be one transaction, as for foreign keys that form a cycle");
            refuseIf(
                    shape.traits().selfReferencing(),
                    shape.name() + " refers to itself, so a row may need one from an earlier file");
        }
    }

    private static void refuseIf(boolean conflict, String cause) {
        if (conflict) {
            throw new LoadException(
                    LoadReason.InvalidSpec,
                    "Several loaders can't share this job, since " + cause + ": remove parallelism.");
        }
    }

    @Override
    Iterator<List<SourceFile>> batches(List<SourceFile> files, Destination destination, SplitFiles splits) {
        return new FileBatches(files, destination, splits, parallelism, this, session, collector);
    }

    /** Lets go of the files that this loader held, and takes those that it chooses given the names that others hold. */
    List<SourceFile> take(Function<Set<String>, List<SourceFile>> choice) {
        requireNoYield();
        return exclusively(() -> {
            collector.readRejects(session);
            List<SourceFile> chosen = choice.apply(member.heldByOthers(session));
            member.hold(session, chosen.stream().flatMap(FileBatches::names).toList());
            return chosen;
        });
    }

    @Override
    void exclusively(Runnable work) {
        exclusively(() -> {
            work.run();
            return true;
        });
    }

    private <T> T exclusively(Supplier<T> work) {
        return member.exclusively(session, () -> {
            boolean wasOpen = journal().run().opened();
            journal().tables().get(0).fenced(session, () -> journal().readAgain(session));
            if (journal().run().opened() && !wasOpen) {
                // Another loader has run beforeLoad.
                journal().tables().forEach(table -> table.requireTableUnchanged(session));
            }
            return work.get();
        });
    }

    @Override
    void stopOthers(LoadException fault) {
        exclusively(() -> {
            member.stopOthers(session);
            journal().fail(session, fault);
        });
    }

    @Override
    void end(Runnable commit) {
        if (journal().run().finished()) {
            commit.run();
            return;
        }
        exclusively(() -> {
            commit.run();
            member.dissolve(session);
        });
    }

    @Override
    void finish(Runnable prepare, Runnable commit) {
        boolean finished = ifLast(() -> {});
        if (finished) {
            // Indexes are built on all sessions, and so not under the lock. Another loader may join meanwhile.
            prepare.run();
            finished = ifLast(() -> {
                collector.readRejects(session);
                commit.run();
                member.dissolve(session);
            });
        }
        if (!finished) {
            awaitEnd();
        }
        member.reported(journal().run().number());
    }

    private boolean ifLast(Runnable work) {
        return exclusively(() -> {
            if (member.othersAtWork(session)) {
                member.leave(session);
                return false;
            }
            if (member.hasLostPeer(session)) {
                throw new StartOver("A loader was lost, and the source has to be listed again.");
            }
            work.run();
            return true;
        });
    }

    /** The loader that ends the run, in success or failure, first leaves the tables fit for use. */
    private void awaitEnd() {
        Instant since = Instant.now();
        while (true) {
            GroupMember.RunState state = member.stateOf(session, journal().run().number());
            journal().readAgain(session);
            collector.readRejects(session);
            if (state.succeeded() || !state.othersAtWork()) {
                IndexBuilders.pending(journal().deferredIndexes(), session, collector);
                if (state.succeeded()) {
                    return;
                }
                LoadException failure = state.failure();
                throw failure != null && state.dissolved()
                        ? failure
                        : new StartOver("The loader that was to end the run is lost.");
            }
            rest(since);
        }
    }

    /** Pauses between two looks at the others, the longer the longer it has waited. */
    void rest(Instant waitingSince) {
        requireNoYield();
        collector.waitingForOthers();
        Sleep.pause(Duration.ofMillis(Math.min(
                1000, 20 + Duration.between(waitingSince, Instant.now()).toMillis() / 20)));
    }

    private void requireNoYield() {
        if (mustYield.getAsBoolean()) {
            throw LoadException.stopped();
        }
    }

    private JobJournal journal() {
        return requireNonNull(journal);
    }
}
