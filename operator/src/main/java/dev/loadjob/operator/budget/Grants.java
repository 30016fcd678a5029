package dev.loadjob.operator.budget;

import dev.loadjob.api.LoadJob;
import dev.loadjob.api.LoadJobStatus;
import dev.loadjob.api.Phase;
import dev.loadjob.api.SessionBudget;
import dev.loadjob.api.SessionBudgetStatus.Holder;
import dev.loadjob.operator.cluster.ApiServer;
import dev.loadjob.operator.cluster.Caches;
import dev.loadjob.operator.pod.PodFacts;
import dev.loadjob.operator.pod.PodMarks;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Works out which grants still stand. No one releases a grant: it ends when its pod is over, or when the job has moved
 * on and there is no pod.
 *
 * <p>The second case is safe against any stale operator. A pod runs only if the job's status came to name it, which
 * needs the job to be still queued and the pod to exist. So after reading that the job has moved on, and then that
 * there is no pod, none can ever run.
 */
final class Grants {
    /** A force-deleted pod's process lives until the kubelet notices, so its sessions are held a while longer. */
    private static final Duration LINGER = Duration.ofSeconds(10);

    private final Caches caches;
    private final ApiServer api;
    private final InstantSource clock;
    /** By budget, when each grant was first found to have no pod. A restart only makes the wait longer. */
    private final Map<String, Map<Holder, Instant>> missingSince = new ConcurrentHashMap<>();

    /** The grants that stand, and the times at which some will end with nothing else happening. */
    record Standing(List<Holder> holders, List<Instant> endings) {}

    Grants(Caches caches, ApiServer api, InstantSource clock) {
        this.caches = caches;
        this.api = api;
        this.clock = clock;
    }

    Standing of(SessionBudget budget, Instant now) {
        String name = budget.getMetadata().getName();
        List<Holder> recorded = budget.getStatus() == null ? adopted(name) : budget.holders();
        Map<Holder, Instant> missing = missingSince.computeIfAbsent(name, unused -> new HashMap<>());
        missing.keySet().retainAll(Set.copyOf(recorded));

        var standing = new Standing(new ArrayList<>(), new ArrayList<>());
        for (Holder holder : recorded) {
            Optional<Instant> end = end(holder, missing);
            if (end.isEmpty() || now.isBefore(end.get())) {
                standing.holders().add(trimmed(holder));
                end.ifPresent(standing.endings()::add);
            }
        }
        return standing;
    }

    /** Empty while no end is in sight. */
    private Optional<Instant> end(Holder holder, Map<Holder, Instant> missing) {
        String podName = PodMarks.podName(holder.name(), holder.uid(), holder.attempt());
        Optional<PodFacts> cached = caches.pod(holder.namespace(), podName);
        if (cached.isPresent()) {
            return cached.get().overAt();
        }
        if (awaits(caches.job(holder.namespace(), holder.name()), holder)
                || awaits(api.job(holder.namespace(), holder.name()), holder)) {
            return Optional.empty();
        }
        Optional<PodFacts> live = api.pod(holder.namespace(), podName);
        return live.isPresent()
                ? live.get().overAt()
                : Optional.of(missing.computeIfAbsent(holder, unused -> clock.instant())
                        .plus(LINGER));
    }

    /** A budget that was deleted and made again takes over the pods that its predecessor admitted. */
    private List<Holder> adopted(String budget) {
        return api.pods().stream()
                .filter(pod -> pod.budget().equals(budget))
                .map(PodFacts::grant)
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

    /** Takes back the sessions that a running loader has said it will not use. */
    private Holder trimmed(Holder holder) {
        return statusOf(caches.job(holder.namespace(), holder.name()), holder)
                .filter(status -> status.phase() == Phase.Running
                        && status.attemptOrDefault().number() == holder.attempt())
                .map(LoadJobStatus::sessions)
                .filter(used -> used < holder.sessions())
                .map(holder::withSessions)
                .orElse(holder);
    }

    private static Optional<LoadJobStatus> statusOf(Optional<LoadJob> job, Holder holder) {
        return job.filter(found -> found.getMetadata().getUid().equals(holder.uid()) && !found.isMarkedForDeletion())
                .map(LoadJob::statusOrDefault);
    }
}
