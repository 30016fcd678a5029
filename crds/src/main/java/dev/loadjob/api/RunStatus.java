package dev.loadjob.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import org.jspecify.annotations.Nullable;

/** What the operator has to remember about the current run, which lasts until it succeeds. */
public record RunStatus(
        @JsonPropertyDescription("The run's number, from 1, as in the journal and its rejects.")
        long number,

        @JsonPropertyDescription("What last started the run: Created, Changed, Requested, Scheduled or Dependency.")
        @Required
        Trigger trigger,

        @JsonPropertyDescription("A digest of what is loaded. When it changes, the job is triggered.") @Required
        String fingerprint,

        @JsonPropertyDescription("The last value of the annotation loadjob.dev/requestedAt that was acted on.")
        @Nullable
        String requestedAt,

        @JsonPropertyDescription("How often the job has been triggered. Default: the run's number.") @Nullable
        Long triggers) {

    public enum Trigger {
        Created,
        Changed,
        Requested,
        Scheduled,
        Dependency
    }

    /** Release 0.1 stored no count, as it gave each trigger a number. */
    public long triggersOrDefault() {
        return requireNonNullElse(triggers, number);
    }

    /** With the count stored, which marks the status as one that this release has kept track of. */
    public RunStatus withTriggerCount() {
        return withNumber(number);
    }

    public RunStatus withNumber(long adopted) {
        return new RunStatus(adopted, trigger, fingerprint, requestedAt, triggersOrDefault());
    }
}
