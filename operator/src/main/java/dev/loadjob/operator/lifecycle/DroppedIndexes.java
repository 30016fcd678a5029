package dev.loadjob.operator.lifecycle;

import static java.util.Objects.requireNonNullElse;

import dev.loadjob.api.LoadJob;
import dev.loadjob.api.LoadJobSpec;
import dev.loadjob.api.LoadJobStatus;
import dev.loadjob.api.Phase;
import dev.loadjob.api.RestoreStatus;
import dev.loadjob.api.RunStatus;
import dev.loadjob.operator.pod.PodFacts;
import dev.loadjob.protocol.Outcome;
import dev.loadjob.protocol.Report;
import java.util.List;

/**
 * Keeps track of what {@code deferIndexes} drops. {@code status.restore} is set before a pod that may drop indexes can
 * start, and stays until it is known that none is dropped.
 */
public final class DroppedIndexes {
    private DroppedIndexes() {}

    /** A namespace that is being deleted takes no new pod, and may take the operator's rights with it. */
    public static boolean needFinalizer(LoadJob job, LoadJobStatus status, boolean namespaceTerminating) {
        RestoreStatus restore = status.restore();
        return restore != null
                && !namespaceTerminating
                && !(job.isMarkedForDeletion() && job.statusIsCurrent() && restore.problem() != null);
    }

    /** The stored status, with what the job's pod shows. */
    static LoadJobStatus observe(LoadJob job, Facts facts) {
        LoadJobStatus status = afterUpgrade(job.getSpec(), job.statusOrDefault());
        PodFacts pod = facts.pod();
        if (pod == null || status.phase() != Phase.Running) {
            return status;
        }
        Report report = facts.report();
        List<String> dropped = report == null ? null : report.deferredIndexes();
        if (dropped != null && !dropped.isEmpty()) {
            RestoreStatus restore = requireNonNullElse(status.restore(), restoreFor(job.getSpec()));
            return status.edit().deferredIndexes(dropped).restore(restore).build();
        }
        boolean noneDropped = dropped != null
                || status.deferredIndexes() == null
                || (report != null && report.outcome() == Outcome.Succeeded);
        Report last = facts.finalReport();
        // One of several pods may not have heard what another has dropped.
        boolean unheard = pod.slot().count() > 1 && (last == null || last.outcome() == Outcome.Failed);
        boolean stillOpen = status.restoring() || unheard || (last == null && pod.started());
        return noneDropped
                ? status.edit()
                        .deferredIndexes(null)
                        .restore(stillOpen ? status.restore() : null)
                        .build()
                : status;
    }

    /** Release 0.1 kept no track, so any pod of an unfinished run may have dropped some. */
    private static LoadJobStatus afterUpgrade(LoadJobSpec spec, LoadJobStatus status) {
        RunStatus run = status.run();
        boolean untracked = run != null && run.triggers() == null && status.podName() != null;
        return run != null && untracked && status.phase() != Phase.Succeeded && defers(spec)
                ? status.edit()
                        .run(run.withTriggerCount())
                        .deferredIndexes(List.of())
                        .restore(restoreFor(spec))
                        .build()
                : status;
    }

    /** The status to store. An empty list stands for indexes that may be dropped. */
    static LoadJobStatus track(LoadJobSpec spec, LoadJobStatus status) {
        RestoreStatus restore = status.restore();
        if (status.phase() != Phase.Running || status.restoring()) {
            return restore != null && status.deferredIndexes() == null
                    ? status.edit().deferredIndexes(List.of()).build()
                    : status;
        }
        boolean sameTable = restore != null && restore.target().equals(spec.target());
        return status.edit()
                .restore(sameTable || defers(spec) ? restoreFor(spec) : null)
                .deferredIndexes(sameTable ? status.deferredIndexes() : null)
                .build();
    }

    /** What to add to the message of a status that has been {@link #track tracked}. */
    static String note(LoadJobStatus status) {
        RestoreStatus restore = status.restore();
        List<String> names = status.deferredIndexes();
        if (restore == null || names == null) {
            return "";
        }
        String table = requireNonNullElse(restore.target().table(), "the job's tables");
        return (names.isEmpty()
                        ? " Indexes of " + table + " may be dropped (deferIndexes)."
                        : " Indexes of " + table + " are dropped (deferIndexes): " + String.join(", ", names) + ".")
                + (restore.problem() == null
                        ? ""
                        : " Any job that loads the table builds them. This one could not: " + restore.problem())
                + (restore.runFailure() == null ? "" : " They are built before the job fails: " + restore.runFailure());
    }

    private static boolean defers(LoadJobSpec spec) {
        return spec.target().deferIndexesOrDefault() && !spec.dryRunOrDefault();
    }

    private static RestoreStatus restoreFor(LoadJobSpec spec) {
        return new RestoreStatus(spec.target(), spec.budgetNameOrDefault(), false, null, null);
    }
}
