package dev.loadjob.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import java.util.List;

/** The ledger of a budget. {@code holders} is the record of grants; the rest is there for people. */
public record SessionBudgetStatus(
        @JsonPropertyDescription("The generation of the spec that this status reflects.")
        long observedGeneration,

        @JsonPropertyDescription("Sessions granted now.") int usedSessions,
        @JsonPropertyDescription("Jobs that hold sessions.") int runningJobs,

        @JsonPropertyDescription("Jobs that wait for sessions.")
        int waitingJobs,

        @JsonPropertyDescription("Every grant. One ends when its pod has ended or can no longer start.") @Required
        List<Holder> holders,

        @JsonPropertyDescription("The head of the queue, as namespace/name.") @Required
        List<String> next) {

    public record Holder(
            @JsonPropertyDescription("The job's namespace.") @Required
            String namespace,

            @JsonPropertyDescription("The job's name.") @Required
            String name,

            @JsonPropertyDescription("The job's UID.") @Required
            String uid,

            @JsonPropertyDescription("The attempt that the grant is for.")
            int attempt,

            @JsonPropertyDescription("The sessions granted.")
            int sessions) {

        public Holder withSessions(int count) {
            return new Holder(namespace, name, uid, attempt, count);
        }
    }
}
