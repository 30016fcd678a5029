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
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
    static final Duration LINGER = Duration.ofSeconds(10);

    private final Caches caches;
    private final ApiServer api;
    private final Map<String, Map<Holder, Instant>> missingSince = new ConcurrentHashMap<>();

    /** @param recheckAt when one of them may end by time alone */
    record Standing(List<Holder> holders, Optional<Instant> recheckAt) {}

    Grants(Caches caches, ApiServer api) {
        this.caches = caches;
        this.api = api;
    }

    Standing of(SessionBudget budget, Instant now) {
        String name = budget.getMetadata().getName();
        Map<Holder, Instant> missedBefore = missingSince.getOrDefault(name, Map.of());
        Map<Holder, Instant> missing = new HashMap<>();
        List<Holder> holders = new ArrayList<>();
        List<Instant> rechecks = new ArrayList<>();
        for (Holder holder : budget.getStatus() == null ? adopted(name, now) : budget.holders()) {
            String podName = PodMarks.podName(holder.name(), holder.uid(), holder.attempt());
            Optional<PodFacts> pod = caches.pod(holder.namespace(), podName);
            Optional<LoadJob> job = caches.job(holder.namespace(), holder.name());
            if (pod.isEmpty() && !awaits(job, holder) && !awaits(api.job(holder.namespace(), holder.name()), holder)) {
                pod = api.pod(holder.namespace(), podName);
                if (pod.isEmpty()) {
                    missing.put(holder, missedBefore.getOrDefault(holder, now));
                }
            }
            Optional<Instant> end = pod.map(PodFacts::deleteBy)
                    .map(time -> time.plus(PodFacts.LOST_AFTER))
                    .filter(now::isBefore)
                    .or(() -> Optional.ofNullable(missing.get(holder)).map(since -> since.plus(LINGER)));
            boolean over = pod.isPresent()
                    ? pod.get().over(now)
                    : end.filter(time -> !now.isBefore(time)).isPresent();
            if (!over) {
                holders.add(trimmed(holder, job));
                end.ifPresent(rechecks::add);
            }
        }
        missingSince.compute(name, (key, old) -> missing.isEmpty() ? null : missing);
        return new Standing(holders, rechecks.stream().min(Comparator.naturalOrder()));
    }

    /** A budget that was deleted and made again takes over the pods that its predecessor admitted. */
    private List<Holder> adopted(String budget, Instant now) {
        return api.pods().stream()
                .filter(pod -> pod.budget().equals(budget) && !pod.over(now))
                .map(PodFacts::grant)
                .toList();
    }

    /** Whether the job may yet use the grant. One with an earlier attempt is an old copy. */
    private static boolean awaits(Optional<LoadJob> job, Holder holder) {
        return statusOf(job, holder)
                .filter(status -> status.attemptOrDefault().number() < holder.attempt()
                        || (status.attemptOrDefault().number() == holder.attempt() && status.queued()))
                .isPresent();
    }

    /** Takes back the sessions that a running loader has said it will not use. */
    private static Holder trimmed(Holder holder, Optional<LoadJob> job) {
        return statusOf(job, holder)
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
