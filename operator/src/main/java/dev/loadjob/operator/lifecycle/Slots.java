package dev.loadjob.operator.lifecycle;

import static java.util.Objects.requireNonNullElse;

import dev.loadjob.api.Phase;
import dev.loadjob.api.Reason;
import dev.loadjob.api.SessionBudgetStatus.Holder;
import dev.loadjob.api.SlotStatus;
import dev.loadjob.operator.pod.Eviction;
import dev.loadjob.operator.pod.Launch;
import dev.loadjob.operator.pod.PodFacts;
import dev.loadjob.protocol.Grant;
import dev.loadjob.protocol.Outcome;
import dev.loadjob.protocol.Report;
import dev.loadjob.protocol.Slot;
import dev.loadjob.rules.Backoff;
import dev.loadjob.rules.Faults;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a pod in each slot that has a share of the sessions, for as long as any pod of the attempt is left.
 *
 * <p>The ledger never falls below {@code status.sessions}. So a pod runs within the budget if it starts with its share
 * of that, and only after the slot's last pod is over.
 */
final class Slots {
    /** Neither a quota nor a full database is the job's fault, and the other pods go on meanwhile. */
    private static final Duration AFTER_REFUSAL = Duration.ofSeconds(30);

    private final ReconcileContext context;
    private final Duration startTimeout;
    private final Instant now;
    private final Loaders loaders;
    private final List<SlotStatus> slots;

    /** What the pods have answered. */
    private final Grant total;

    private final List<JobEvent> events = new ArrayList<>();
    private final List<Launch> launches = new ArrayList<>();

    private Slots(ReconcileContext context, Duration startTimeout) {
        this.context = context;
        this.startTimeout = startTimeout;
        this.now = context.now();
        this.loaders = context.facts().loaders();
        this.slots = context.attempt().slotsOrDefault();
        this.total = new Grant(
                context.attempt().grant(), requireNonNullElse(context.status().sessions(), 0));
    }

    /** The slots of an attempt that begins with this pod; null if that is its only one. */
    static @Nullable List<SlotStatus> startingWith(PodFacts first) {
        return first.slot().count() == 1
                ? null
                : IntStream.range(0, first.slot().count())
                        .mapToObj(index -> SlotStatus.first(index, index == 0 ? first.uid() : null))
                        .toList();
    }

    /** Brings the slots up to date, and adds what that takes to the job's next step. */
    static Step next(ReconcileContext context, Duration startTimeout, Function<ReconcileContext, Step> job) {
        return context.attempt().slots() == null ? job.apply(context) : new Slots(context, startTimeout).next(job);
    }

    /** The step to take instead of a launch whose pod the API server refused. */
    static Step afterPodRefusal(ReconcileContext context, String cause) {
        Instant retry = context.now().plus(AFTER_REFUSAL);
        List<SlotStatus> resting = context.attempt().slotsOrDefault().stream()
                .map(slot ->
                        slot.podUid() == null ? slot.edit().notBefore(retry).build() : slot)
                .toList();
        var event = new JobEvent(
                true,
                Reason.PodRefused.name(),
                "The job goes on with fewer pods, as the API server refuses another: " + cause,
                "attempt " + context.attempt().number());
        return context.with(context.attempt().edit().slots(resting).build())
                .until(retry)
                .with(null, List.of(event));
    }

    private Step next(Function<ReconcileContext, Step> job) {
        List<SlotStatus> next = slots.stream()
                .map(slot -> slot.podUid() == null ? empty(slot) : filled(slot))
                .toList();
        Step step = job.apply(context.with(context.attempt().edit().slots(next).build()));
        if (step.status().phase() != Phase.Running) {
            return step;
        }
        return next.stream()
                .flatMap(slot -> Stream.ofNullable(slot.notBefore()))
                .filter(now::isBefore)
                .min(Comparator.naturalOrder())
                .map(step::wakingBy)
                .orElse(step)
                .with(launches.isEmpty() ? null : launches.get(0), events);
    }

    /** The pod is created gated, then named here, and only then let go. */
    private SlotStatus empty(SlotStatus status) {
        var slot = new Slot(status.number(), slots.size());
        Optional<Holder> ledger = context.facts()
                .grant(context.job(), context.attempt().number())
                .filter(holder -> holder.sessions() >= total.sessions());
        PodFacts pod = loaders.unnamed().stream()
                .filter(created -> created.slot().equals(slot))
                .findAny()
                .orElse(null);
        if (pod == null) {
            boolean due = slot.shareOf(total.sessions()) > 0
                    && hasCome(status.notBefore())
                    && status.failures() <= context.spec().backoffLimitOrDefault();
            if (due
                    && ledger.filter(holder -> holder.number() == total.number())
                            .isPresent()) {
                launches.add(new Launch(slot, total));
            }
            return status;
        }
        boolean current = pod.state() == PodFacts.State.GATED
                && total.equals(new Grant(pod.grant().number(), pod.grant().target()));
        if (!current) {
            return vacated(status, Duration.ZERO);
        }
        return ledger.isEmpty()
                ? status
                : status.edit().podUid(pod.uid()).notBefore(null).build();
    }

    private SlotStatus filled(SlotStatus slot) {
        Loaders.Loader loader = loaders.in(slot).orElse(null);
        if (loader == null) {
            Instant gone = requireNonNullElse(slot.notBefore(), now.plus(PodFacts.LINGER));
            return hasCome(gone)
                    ? lost(slot, "A pod was deleted")
                    : slot.edit().notBefore(gone).build();
        }
        PodFacts pod = loader.pod();
        // A follower that has given all its sessions up keeps its pods.
        boolean surplus = pod.share() == 0 && pod.grant().target() > 0;
        if (pod.over(now)) {
            return surplus ? vacated(slot, Duration.ZERO) : ended(slot, pod, loader.report());
        }
        boolean late = !pod.started() && hasCome(pod.created().plus(startTimeout));
        if (late && !slot.stopping()) {
            warn(slot, RunningPhase.notStarted(pod, startTimeout, pod.trouble()));
        }
        return surplus || late ? slot.edit().stopping(true).build() : slot;
    }

    private SlotStatus ended(SlotStatus slot, PodFacts pod, @Nullable Report report) {
        Eviction eviction = pod.eviction();
        if (eviction != null && !eviction.byKubelet()) {
            warn(slot, RunningPhase.evicted(pod, eviction));
            return vacated(slot, Duration.ZERO);
        }
        if (report == null || report.outcome() == Outcome.Running) {
            return lost(slot, RunningPhase.endedSilently(pod));
        }
        String cause = "Pod " + pod.name() + " ended with " + report.statusReason() + ": " + report.message();
        if (report.failedToLogOn()) {
            warn(slot, cause);
            return vacated(slot, AFTER_REFUSAL);
        }
        return lost(slot, cause);
    }

    /** Each slot counts its own faults, or one restart of the database would count once for each pod. */
    private SlotStatus lost(SlotStatus slot, String cause) {
        if (slot.stopping()) {
            return vacated(slot, Duration.ZERO);
        }
        warn(slot, cause);
        Faults faults = new Faults(slot.failures(), slot.furthest())
                .plusOne(context.status().rowsOrDefault(), context.status().follow());
        return vacated(
                slot.edit().failures(faults.count()).furthest(faults.furthest()).build(),
                Backoff.delay(faults.count()));
    }

    private SlotStatus vacated(SlotStatus slot, Duration rest) {
        return slot.edit()
                .number(slot.number() + slots.size())
                .podUid(null)
                .stopping(false)
                .notBefore(now.plus(rest))
                .build();
    }

    private void warn(SlotStatus slot, String cause) {
        events.add(new JobEvent(
                true,
                "PodLost",
                ReconcileContext.bounded(Endings.sentence(cause)) + " The job's other pods take its work.",
                "attempt " + context.attempt().number() + ", pod " + slot.number()));
    }

    private boolean hasCome(@Nullable Instant time) {
        return time == null || !now.isBefore(time);
    }
}
