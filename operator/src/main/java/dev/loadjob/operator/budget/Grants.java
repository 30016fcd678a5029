package dev.loadjob.operator.budget;

import static java.util.stream.Collectors.toMap;

import dev.loadjob.api.LoadJob;
import dev.loadjob.api.LoadJobStatus;
import dev.loadjob.api.Phase;
import dev.loadjob.api.Reason;
import dev.loadjob.api.SessionBudget;
import dev.loadjob.api.SessionBudgetStatus.Holder;
import dev.loadjob.api.SessionBudgetStatus.Resize;
import dev.loadjob.operator.admission.Resizable;
import dev.loadjob.operator.cluster.ApiServer;
import dev.loadjob.operator.cluster.Caches;
import dev.loadjob.operator.cluster.EventMapper;
import dev.loadjob.operator.pod.PodFacts;
import dev.loadjob.operator.pod.PodMetadata;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Works out which grants still stand. No one releases a grant: it ends when its pod is over, or when the job has moved
 * on and there is no pod.
 *
 * <p>The second case is safe against any stale operator. A pod runs only if the job's status came to name it, which
 * needs the job to be still queued and the pod to exist. So after reading that the job has moved on, and then that
 * there is no pod, none can ever run. An attempt with several pods may name more while it runs, so its grant always
 * ends in this second way.
 */
final class Grants {
    private static final Comparator<Holder> LATEST_TOLD =
            Comparator.comparingLong(Holder::number).thenComparingInt(Holder::sessions);

    private final Caches caches;
    private final ApiServer api;
    private final InstantSource clock;
    /** By budget, when each grant was first found to have no pod. A restart only makes the wait longer. */
    private final Map<String, Map<Holder, Instant>> missingSince = new ConcurrentHashMap<>();

    /** The grants that stand, and the times at which some will end with nothing else happening. */
    record Held(List<Holder> holders, List<Instant> endings) {}

    Grants(Caches caches, ApiServer api, InstantSource clock) {
        this.caches = caches;
        this.api = api;
        this.clock = clock;
    }

    Held of(SessionBudget budget, Instant now) {
        String name = budget.getMetadata().getName();
        List<Holder> recorded = budget.getStatus() == null ? adopted(name) : withUncounted(name, budget.holders());
        Map<Holder, Instant> missing = missingSince.computeIfAbsent(name, unused -> new HashMap<>());
        missing.keySet().retainAll(Set.copyOf(recorded));

        var held = new Held(new ArrayList<>(), new ArrayList<>());
        for (Holder holder : recorded) {
            Optional<Instant> end = end(holder, missing, now);
            if (end.isEmpty() || now.isBefore(end.get())) {
                held.holders().add(renumbered(trimmed(holder), now));
                end.ifPresent(held.endings()::add);
            }
        }
        return held;
    }

    /** Empty while no end is in sight. */
    private Optional<Instant> end(Holder holder, Map<Holder, Instant> missing, Instant now) {
        if (!caches.watches(holder.namespace())) {
            // Its pod cannot be seen from here. Another release may have granted it, or this one before a change.
            boolean exists =
                    caches.namespace(holder.namespace()).isPresent() || api.namespaceExists(holder.namespace());
            return exists ? Optional.empty() : Optional.of(Instant.MIN);
        }
        Optional<LoadJob> job = caches.job(holder.namespace(), holder.name());
        if (refused(job, holder)) {
            return Optional.of(Instant.MIN);
        }
        List<PodFacts> cached = cachedPods(holder);
        cached.forEach(pod -> deleteIfAbandoned(pod, job));
        if (isOnlyPod(cached) || overAt(cached).isEmpty()) {
            return overAt(cached);
        }
        if (awaits(job, holder) || runs(job, holder)) {
            return Optional.empty();
        }
        Optional<LoadJob> liveJob = api.job(holder.namespace(), holder.name());
        if (awaits(liveJob, holder)) {
            return Optional.empty();
        }
        if (statusAt(liveJob, holder)
                .map(status -> status.attemptOrDefault().slots())
                .isPresent()) {
            // After an edit the job may wake another budget than this one, which must look again by itself.
            return Optional.of(clock.instant().plus(PodFacts.LINGER));
        }
        List<PodFacts> live = api.pods(holder);
        live.forEach(pod -> deleteIfAbandoned(pod, job));
        boolean allOver = live.stream().allMatch(pod -> pod.over(now));
        return isOnlyPod(live) || !allOver
                ? overAt(live)
                : Optional.of(missing.computeIfAbsent(holder, unused -> clock.instant())
                        .plus(PodFacts.LINGER));
    }

    private static boolean isOnlyPod(List<PodFacts> pods) {
        return pods.size() == 1 && pods.get(0).slot().count() == 1;
    }

    /** From when none of them can hold a session, if that is known. */
    private static Optional<Instant> overAt(List<PodFacts> pods) {
        return pods.stream()
                .map(PodFacts::overAt)
                .reduce(
                        Optional.of(Instant.MIN),
                        (one, other) ->
                                one.flatMap(first -> other.map(second -> Collections.max(List.of(first, second)))));
    }

    /** With its job gone, nothing would open a pod's gate or time its start, and it would keep its grant for ever. */
    private void deleteIfAbandoned(PodFacts pod, Optional<LoadJob> cachedJob) {
        Holder grant = pod.grant();
        if (!pod.started()
                && pod.deleteBy() == null
                && statusOf(cachedJob, grant).isEmpty()
                && statusOf(api.job(grant.namespace(), grant.name()), grant).isEmpty()) {
            api.delete(pod);
        }
    }

    /** A budget that was deleted and made again takes over the pods that its predecessor admitted. */
    private List<Holder> adopted(String budget) {
        return api.pods().stream()
                .filter(pod -> pod.budget().equals(budget))
                .map(PodFacts::grant)
                .collect(toMap(
                        holder -> List.of(holder.uid(), holder.attempt()),
                        holder -> holder,
                        BinaryOperator.maxBy(LATEST_TOLD),
                        LinkedHashMap::new))
                .values()
                .stream()
                .toList();
    }

    /**
     * Adds the live pods that the ledger has lost, however that came about. Anyone can label a pod, but only an operator
     * names one in a job's status.
     */
    private List<Holder> withUncounted(String budget, List<Holder> recorded) {
        Predicate<PodFacts> live = pod -> pod.state() != PodFacts.State.GATED && !pod.over(clock.instant());
        Stream<Holder> uncounted = caches.pods(EventMapper.budgetKey(budget)).stream()
                .filter(live)
                .filter(pod -> recorded.stream().noneMatch(pod.grant()::isFor))
                .filter(pod -> statusOf(
                                caches.job(pod.grant().namespace(), pod.grant().name()), pod.grant())
                        .filter(status -> pod.name().equals(status.podName()))
                        .isPresent())
                .flatMap(pod -> api.pod(pod.grant().namespace(), pod.name()).filter(live).stream())
                .map(PodFacts::grant);
        return Stream.concat(recorded.stream(), uncounted).toList();
    }

    /** A pod that carries a message which is not the ledger's is told the ledger's again, under a higher number. */
    private Holder renumbered(Holder holder, Instant now) {
        Resize own = holder.resize();
        Resize told = cachedPods(holder).stream()
                .map(PodFacts::grant)
                .max(LATEST_TOLD)
                .map(Holder::resize)
                .orElse(null);
        boolean foreign = told != null
                && (own == null
                        || told.number() > own.number()
                        || (told.number() == own.number() && told.sessions() != own.sessions()));
        return told != null && foreign ? holder.with(new Resize(told.number() + 1, holder.target(), now)) : holder;
    }

    /** Those of the grants whose loaders are running and answer changes. */
    List<Resizable> resizable(List<Holder> holders) {
        return holders.stream()
                .flatMap(holder -> cachedPods(holder).stream()
                        .filter(pod -> pod.state() == PodFacts.State.RUNNING && pod.deleteBy() == null)
                        .min(Comparator.comparing(PodFacts::created))
                        .flatMap(pod -> caches.job(holder.namespace(), holder.name())
                                .flatMap(job -> Resizable.of(job, holder, pod.created())))
                        .stream())
                .toList();
    }

    /**
     * Call it only with a ledger that has been stored. An old one is safe too, as a pod's number only rises. A gated pod
     * is not told, since its job must see what it would start with.
     */
    void tellLoaders(List<Holder> holders) {
        holders.forEach(holder -> cachedPods(holder).stream()
                .filter(pod ->
                        pod.state() != PodFacts.State.GATED && pod.grant().number() < holder.number())
                .forEach(pod -> api.tell(pod, holder)));
    }

    private List<PodFacts> cachedPods(Holder holder) {
        String firstName = PodMetadata.podName(holder.name(), holder.uid(), holder.attempt(), 0);
        List<PodFacts> first =
                caches.pod(holder.namespace(), firstName).stream().toList();
        return isOnlyPod(first)
                ? first
                : caches.pods(holder.uid()).stream()
                        .filter(pod -> pod.grant().isFor(holder)
                                && pod.grant().namespace().equals(holder.namespace()))
                        .toList();
    }

    /** Whether the job may yet use the grant. One with an earlier attempt is an old copy. */
    private static boolean awaits(Optional<LoadJob> job, Holder holder) {
        return statusOf(job, holder)
                .filter(status -> {
                    int attempt = status.attemptOrDefault().number();
                    return attempt < holder.attempt() || (attempt == holder.attempt() && status.queued());
                })
                .isPresent();
    }

    /** The status of a refused attempt never named a pod and never will, so no process can linger. */
    private static boolean refused(Optional<LoadJob> job, Holder holder) {
        return statusAt(job, holder)
                .filter(status -> Reason.PodRefused.name().equals(status.reason()))
                .isPresent();
    }

    /** Should the pod be gone rather than new, the job moves on and wakes its budget, which an edit may have changed. */
    private static boolean runs(Optional<LoadJob> job, Holder holder) {
        return statusAt(job.filter(LoadJob::statusIsCurrent), holder)
                .filter(status -> status.phase() == Phase.Running)
                .isPresent();
    }

    /** Takes back the sessions that a running loader does not hold, once it has answered the latest change. */
    private Holder trimmed(Holder holder) {
        return statusAt(caches.job(holder.namespace(), holder.name()), holder)
                .filter(status -> status.phase() == Phase.Running)
                .filter(status -> status.attemptOrDefault().grant() == holder.number())
                .map(LoadJobStatus::sessions)
                .filter(used -> used < holder.sessions())
                .map(holder::withSessions)
                .orElse(holder);
    }

    private static Optional<LoadJobStatus> statusAt(Optional<LoadJob> job, Holder holder) {
        return statusOf(job, holder).filter(status -> status.attemptOrDefault().number() == holder.attempt());
    }

    private static Optional<LoadJobStatus> statusOf(Optional<LoadJob> job, Holder holder) {
        return job.filter(found -> found.getMetadata().getUid().equals(holder.uid()) && !found.gone())
                .map(LoadJob::statusOrDefault);
    }
}
