package dev.loadjob.operator.admission;

import dev.loadjob.api.LoadJob;
import dev.loadjob.api.LoadJobStatus;
import dev.loadjob.api.SessionBudgetStatus.Holder;
import dev.loadjob.api.SessionsSpec;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;

/**
 * A job in a budget's queue.
 *
 * @param since when its run began, so that a run which resumes keeps its seniority
 */
public record Waiter(
        String namespace,
        String name,
        String uid,
        int attempt,
        SessionsSpec sessions,
        int priority,
        Instant since,
        Instant deadline) {
    static final Comparator<Waiter> ORDER = Comparator.comparingInt(Waiter::priority)
            .reversed()
            .thenComparing(Waiter::since)
            .thenComparing(Waiter::name)
            .thenComparing(Waiter::uid);

    /** Empty unless the job has queued with its present spec. */
    public static Optional<Waiter> of(LoadJob job) {
        LoadJobStatus status = job.statusOrDefault();
        ObjectMeta meta = job.getMetadata();
        if (!status.queued()
                || !job.statusIsCurrent()
                || job.gone()
                || status.admission() == null
                || status.startTime() == null) {
            return Optional.empty();
        }
        return Optional.of(new Waiter(
                meta.getNamespace(),
                meta.getName(),
                meta.getUid(),
                status.attemptOrDefault().number(),
                job.sessions(),
                job.getSpec().priorityOrDefault(),
                status.startTime(),
                status.admission().deadline()));
    }

    public int min() {
        return sessions.minOrDefault();
    }

    /** As the ledger names it. */
    public String key() {
        return namespace + "/" + name;
    }

    Holder holding(int count) {
        return new Holder(namespace, name, uid, attempt, count, null);
    }
}
