package dev.loadjob.operator.lifecycle;

import dev.loadjob.api.FollowStatus;
import dev.loadjob.api.LoadReason;
import dev.loadjob.api.SessionBudgetStatus.Holder;
import dev.loadjob.api.SlotStatus;
import dev.loadjob.operator.pod.PodFacts;
import dev.loadjob.protocol.Outcome;
import dev.loadjob.protocol.Report;
import dev.loadjob.protocol.Slot;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The pods of a job's current attempt, seen as one. Each reports the whole job's counters, which it has from the
 * journal, so they are chosen from and never added up.
 *
 * @param named those that the status names, or the first pod of a job that is still queued
 * @param unnamed those that have been created for empty slots
 */
public record Loaders(List<Loader> named, List<PodFacts> unnamed) {
    /** A pod, and its fullest report. */
    public record Loader(PodFacts pod, @Nullable Report report) {}

    /** Whose report counts first. */
    private enum Rank {
        SUCCEEDED,
        FAILED_FOR_GOOD,
        REPORTING,
        RUNNING,
        STARTING,
        LOST
    }

    /** The pod whose state is the job's. One that is lost ends the attempt only if no other is left. */
    public Optional<Loader> representative(Instant now) {
        return named.stream().min(Comparator.comparing(loader -> rank(loader, now)));
    }

    private static Rank rank(Loader loader, Instant now) {
        Report report = loader.report();
        if (report != null && report.outcome() == Outcome.Succeeded) {
            return Rank.SUCCEEDED;
        }
        if (report != null && report.outcome() == Outcome.Failed) {
            boolean mayPass = report.failedToLogOn()
                    || (report.reason() != null && report.reason().kind() == LoadReason.Kind.TRANSIENT);
            return mayPass ? Rank.LOST : Rank.FAILED_FOR_GOOD;
        }
        if (loader.pod().over(now)) {
            return Rank.LOST;
        }
        return report != null ? Rank.REPORTING : loader.pod().started() ? Rank.RUNNING : Rank.STARTING;
    }

    /** The job's report: the representative's final one, or else what the running pods say together. */
    public Optional<Report> report(Loader representative) {
        Report own = representative.report();
        return own == null || own.outcome() != Outcome.Running
                ? Optional.ofNullable(own)
                : named.stream()
                        .flatMap(loader -> Stream.ofNullable(loader.report()))
                        .filter(report -> report.outcome() == Outcome.Running)
                        .reduce(Loaders::merged);
    }

    private static Report merged(Report one, Report other) {
        boolean behind =
                Comparator.<Report>comparingLong(report -> report.rows().read())
                                .thenComparingLong(Report::run)
                                .compare(one, other)
                        < 0;
        List<String> dropped = one.deferredIndexes();
        return (behind ? other : one)
                .edit()
                .grant(Math.min(one.grant(), other.grant()))
                .usable(Math.max(one.usable(), other.usable()))
                .stalled(one.stalled() == null ? other.stalled() : one.stalled())
                .deferredIndexes(dropped == null || dropped.isEmpty() ? other.deferredIndexes() : dropped)
                .notices(Stream.concat(one.notices().stream(), other.notices().stream())
                        .distinct()
                        .toList())
                .follow(merged(one.follow(), other.follow()))
                .build();
    }

    /** Each follower goes through every file, so one that has caught up speaks for all. */
    private static @Nullable FollowStatus merged(@Nullable FollowStatus one, @Nullable FollowStatus other) {
        if (one == null || other == null) {
            return one == null ? other : one;
        }
        return new FollowStatus(
                one.caughtUp() || other.caughtUp(),
                one.wantsSessions() || other.wantsSessions(),
                Math.max(one.backlogFiles(), other.backlogFiles()),
                Math.max(one.backlogBytes(), other.backlogBytes()),
                Math.max(one.lagSeconds(), other.lagSeconds()));
    }

    Optional<Loader> in(SlotStatus slot) {
        return named.stream()
                .filter(loader -> loader.pod().uid().equals(slot.podUid()))
                .findAny();
    }

    /**
     * The lowest total that covers what the pods hold, once all have answered the change of the grant with this number.
     * An empty slot keeps its share, for the pod that will fill it.
     */
    OptionalInt sessionsUnder(long number, Holder told, List<SlotStatus> slots) {
        int total = 0;
        for (SlotStatus status : slots) {
            var slot = new Slot(status.number(), slots.size());
            Optional<Integer> held = status.podUid() == null
                    ? Optional.of(slot.shareOf(told.target())).filter(share -> told.number() == number)
                    : in(status).flatMap(loader -> answer(loader, number));
            if (held.isEmpty()) {
                return OptionalInt.empty();
            }
            total = Math.max(total, slot.totalFor(held.get()));
        }
        return OptionalInt.of(total);
    }

    /** No session is an answer only to a share of none; otherwise the loader has yet to log on. */
    private static Optional<Integer> answer(Loader loader, long number) {
        PodFacts pod = loader.pod();
        return Optional.ofNullable(loader.report())
                .filter(report -> report.outcome() == Outcome.Running && report.grant() == number)
                .map(Report::sessions)
                .filter(sessions -> sessions > 0 || (pod.grant().number() == number && pod.share() == 0));
    }

    /** All the pods, named or not. */
    public List<PodFacts> pods() {
        return Stream.concat(named.stream().map(Loader::pod), unnamed.stream()).toList();
    }
}
