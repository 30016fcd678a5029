package dev.loadjob.operator.admission;

import dev.loadjob.api.Reason;
import dev.loadjob.api.SessionBudgetSpec;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Why a job would not fit even if its budget were idle. Such a job waits out its tenacity and blocks no one. */
public record Obstacle(Reason reason, String cause) {
    public static Optional<Obstacle> of(
            @Nullable SessionBudgetSpec budget, int minSessions, Map<String, String> namespaceLabels) {
        if (budget == null) {
            return found(Reason.BudgetNotFound, "does not exist");
        }
        if (budget.namespaceSelector() != null && !budget.namespaceSelector().matches(namespaceLabels)) {
            return found(Reason.NamespaceNotAllowed, "has a namespaceSelector that leaves this namespace out");
        }
        if (budget.maxSessions() < minSessions) {
            return tooSmall("maxSessions", budget.maxSessions(), minSessions);
        }
        if (budget.maxSessionsPerNamespaceOrDefault() < minSessions) {
            return tooSmall("maxSessionsPerNamespace", budget.maxSessionsPerNamespaceOrDefault(), minSessions);
        }
        return budget.maxJobsOrDefault() == 0 ? found(Reason.BudgetTooSmall, "has maxJobs 0") : Optional.empty();
    }

    private static Optional<Obstacle> tooSmall(String field, int limit, int minSessions) {
        return found(Reason.BudgetTooSmall, "has " + field + " " + limit + " and sessions.min is " + minSessions);
    }

    private static Optional<Obstacle> found(Reason reason, String cause) {
        return Optional.of(new Obstacle(reason, cause));
    }
}
