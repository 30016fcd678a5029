package dev.loadjob.operator.lifecycle;

import static java.util.Objects.requireNonNullElse;

import dev.loadjob.api.LoadReason;
import dev.loadjob.api.Phase;
import dev.loadjob.api.Reason;
import dev.loadjob.operator.pod.Eviction;
import dev.loadjob.operator.pod.PodFacts;
import dev.loadjob.protocol.Outcome;
import dev.loadjob.protocol.Report;
import dev.loadjob.rules.Backoff;
import dev.loadjob.rules.Durations;
import dev.loadjob.rules.Faults;
import dev.loadjob.rules.SpecChange;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The steps of a job that has pods. Only a pod's end decides an outcome; progress never does. */
final class RunningPhase {
    /** Kubernetes tells of a volume that does not mount only in events, which are polled. */
    private static final Duration START_POLL = Duration.ofSeconds(3);

    private static final Duration LOADING_POLL = Duration.ofSeconds(30);
    private static final Duration AFTER_EVICTION = Duration.ofSeconds(1);

    /** How an older loader ends when a newer one upgrades the journal. That is no fault of its job. */
    private static final Set<String> STOPPED_BY_UPGRADE =
            Set.of(LoadReason.JournalTooNew.name(), LoadReason.DatabaseBusy.name());

    private RunningPhase() {}

    static Step next(ReconcileContext before, Duration startTimeout) {
        PodFacts pod = before.facts().pod();
        Report report = before.facts().report();
        boolean restoring = before.job().statusOrDefault().restoring();
        ReconcileContext named =
                pod == null ? before : before.with(before.status().edit().podName(pod.name()));
        ReconcileContext context = report == null ? named : LoaderReports.adopt(named, report, restoring);
        Report last = before.facts().finalReport();
        if (last != null && last.outcome() == Outcome.Succeeded) {
            return Endings.succeed(context, last.statusReason(), last.message());
        }
        if (!restoring
                && (context.paused()
                        || !Runs.digest(context.spec(), SpecChange.NEW_POD)
                                .equals(context.attempt().settings()))) {
            return WaitingPhase.next(context.withNewWait());
        }
        if (pod != null && last != null) {
            if (pod.outdated() && STOPPED_BY_UPGRADE.contains(last.statusReason())) {
                return WaitingPhase.next(context.withNewWait());
            }
            return failed(context, pod, last);
        }
        if (pod == null) {
            return resume(context, Reason.BackingOff, "Pod " + context.status().podName() + " was deleted");
        }
        if (pod.over(context.now())) {
            return lost(context, pod, endedSilently(pod));
        }
        ReconcileContext timed = ActiveDeadline.track(context);
        Optional<Instant> deadline = ActiveDeadline.of(timed);
        if (deadline.isPresent() && !context.now().isBefore(deadline.get())) {
            return ActiveDeadline.exceeded(timed);
        }
        Step step = Slots.next(
                timed,
                startTimeout,
                withSlots -> pod.state() == PodFacts.State.RUNNING
                        ? loading(withSlots, report)
                        : pending(withSlots, pod, startTimeout));
        return deadline.map(step::wakingBy).orElse(step);
    }

    static String endedSilently(PodFacts pod) {
        return "Pod " + pod.name() + " ended without a report (" + requireNonNullElse(pod.trouble(), "its node is lost")
                + ")";
    }

    static String evicted(PodFacts pod, Eviction eviction) {
        return "Pod " + pod.name() + " was evicted (" + eviction.cause() + ")";
    }

    static String notStarted(PodFacts pod, Duration startTimeout, @Nullable String trouble) {
        return "Pod " + pod.name() + " did not start within " + Durations.format(startTimeout)
                + (trouble == null ? "" : ": " + trouble);
    }

    private static Step failed(ReconcileContext context, PodFacts pod, Report report) {
        LoadReason reason = requireNonNullElse(report.reason(), LoadReason.InternalError);
        if (report.failedToLogOn()) {
            return WaitingPhase.afterFailedLogon(context, reason, report.message());
        }
        return reason.kind() == LoadReason.Kind.TRANSIENT
                ? lost(context, pod, reason + ": " + report.message())
                : Endings.fail(context, reason, report.message());
    }

    private static Step lost(ReconcileContext context, PodFacts pod, String cause) {
        Eviction eviction = pod.eviction();
        if (eviction == null) {
            return resume(context, Reason.BackingOff, cause);
        }
        String evicted = evicted(pod, eviction);
        return eviction.byKubelet()
                ? resume(context, Reason.Evicted, evicted)
                : rest(
                        context,
                        AFTER_EVICTION,
                        Reason.Evicted,
                        evicted + ". Resuming; this does not count against backoffLimit.");
    }

    private static Step resume(ReconcileContext before, Reason reason, String cause) {
        Faults faults = new Faults(before.attempt().failures(), before.attempt().furthest())
                .plusOne(before.status().rowsOrDefault(), before.status().follow());
        ReconcileContext context = before.with(faults);
        int limit = context.spec().backoffLimitOrDefault();
        Report last = context.facts().finalReport();
        String said = Endings.sentence(cause);
        return new Backoff(limit)
                .after(faults.count())
                .map(delay -> last == null ? delay : last.restOfAtLeast(delay))
                .map(delay -> rest(
                        context,
                        delay,
                        reason,
                        said + " Resuming in " + Durations.format(delay) + " (" + faults.count() + " of " + limit
                                + ")."))
                .orElseGet(() -> Endings.fail(
                        context,
                        Reason.BackoffLimitExceeded,
                        said + " That is fault " + faults.count() + ", and backoffLimit is " + limit + "."));
    }

    private static Step rest(ReconcileContext context, Duration delay, Reason reason, String message) {
        Instant notBefore = context.now().plus(delay);
        return context.withNewWait()
                .withoutPod(notBefore)
                .withPhase(Phase.Waiting, reason, message)
                .until(notBefore);
    }

    private static Step pending(ReconcileContext context, PodFacts pod, Duration startTimeout) {
        String trouble = pod.trouble() != null ? pod.trouble() : context.facts().podWarning();
        if (!context.now().isBefore(pod.created().plus(startTimeout))) {
            String cause = notStarted(pod, startTimeout, trouble);
            // The Secret that the indexes were dropped with may be gone for good, and the job is waiting to move on.
            return context.status().restoring()
                    ? Endings.fail(context, Reason.PodNotStarting, cause)
                    : resume(context, Reason.BackingOff, cause);
        }
        return trouble == null
                ? starting(context, pod)
                : context.withPhase(
                                Phase.Running, Reason.PodNotStarting, "Pod " + pod.name() + " cannot start: " + trouble)
                        .until(context.now().plus(START_POLL));
    }

    static Step starting(ReconcileContext context, PodFacts pod) {
        int sessions = pod.slot().shareOf(pod.grant().sessions());
        return context.withPhase(
                        Phase.Running,
                        Reason.Starting,
                        "Starting pod " + pod.name() + " with " + sessions
                                + (sessions == 1 ? " session." : " sessions."))
                .until(context.now().plus(START_POLL));
    }

    /** With no report, as just after a restart of the operator, what the loader last said stands. */
    private static Step loading(ReconcileContext context, @Nullable Report report) {
        boolean wasStarting = context.hasReason(Reason.Starting) || context.hasReason(Reason.PodNotStarting);
        return (report == null && !wasStarting ? context : LoaderReports.explain(context, report))
                .until(context.now().plus(LOADING_POLL));
    }
}
