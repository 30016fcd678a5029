package dev.loadjob.operator.lifecycle;

import dev.loadjob.api.LoadJob;
import dev.loadjob.api.SessionBudget;
import dev.loadjob.api.SessionBudgetSpec;
import dev.loadjob.api.SessionBudgetStatus.Holder;
import dev.loadjob.operator.pod.PodFacts;
import dev.loadjob.protocol.Outcome;
import dev.loadjob.protocol.Report;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What is known about a job's surroundings.
 *
 * @param specProblem why no pod can be built from its spec
 * @param content a digest of the source ConfigMap's file; null if there is none
 * @param prerequisites by name, the jobs that it depends on, directly or not, as far as they exist
 * @param dependencyLoadTime when one of the jobs that it names last changed its table
 * @param refusedByBudget whether the budget has refused its last try
 * @param pod the one among the loaders whose state is the job's
 * @param report their fullest report
 * @param podWarning what Kubernetes has said about a pod that is slow to start
 */
public record Facts(
        @Nullable String specProblem,
        @Nullable String content,
        Map<String, Prerequisite> prerequisites,
        @Nullable Instant dependencyLoadTime,
        @Nullable SessionBudget budget,
        Map<String, String> namespaceLabels,
        boolean refusedByBudget,
        Loaders loaders,
        @Nullable PodFacts pod,
        @Nullable Report report,
        @Nullable String podWarning) {

    @Nullable
    SessionBudgetSpec budgetSpec() {
        return budget == null ? null : budget.getSpec();
    }

    /** Null until the loader's pod has ended. */
    @Nullable
    Report finalReport() {
        return report != null && report.outcome() != Outcome.Running ? report : null;
    }

    Optional<Holder> grant(LoadJob job, int attempt) {
        String jobUid = job.getMetadata().getUid();
        return budget == null
                ? Optional.empty()
                : budget.holders().stream()
                        .filter(holder -> holder.uid().equals(jobUid) && holder.attempt() == attempt)
                        .findAny();
    }
}
