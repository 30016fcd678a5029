package dev.loadjob.operator.metrics;

import static java.util.Objects.requireNonNullElse;

import dev.loadjob.api.LoadJob;
import dev.loadjob.api.LoadJobStatus;
import dev.loadjob.api.Phase;
import dev.loadjob.api.Rows;
import dev.loadjob.api.RunStatus;
import dev.loadjob.operator.cluster.Caches;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** A new run's status starts with no rows, but its loader carries on the counters of a run that failed. */
final class CountedRows {
    private final Caches caches;
    /** By the job's UID, until the new run first reports. */
    private final Map<String, Rows> carried = new ConcurrentHashMap<>();

    CountedRows(Caches caches) {
        this.caches = caches;
    }

    /** How many of the rows in a job's new status have been counted already. Call it for each write. */
    Rows in(LoadJob job, LoadJobStatus after) {
        String uid = job.getMetadata().getUid();
        LoadJobStatus before = job.statusOrDefault();
        RunStatus run = after.run();
        if (run == null || run.equals(before.run())) {
            return after.rows() == null ? Rows.NONE : requireNonNullElse(carried.remove(uid), before.rowsOrDefault());
        }
        if (run.trigger() == RunStatus.Trigger.Changed) {
            carried.remove(uid);
        } else if (before.phase() == Phase.Failed && before.rows() != null) {
            carried.keySet()
                    .retainAll(caches.jobs().stream()
                            .map(known -> known.getMetadata().getUid())
                            .collect(Collectors.toSet()));
            carried.put(uid, before.rowsOrDefault());
        }
        return Rows.NONE;
    }
}
