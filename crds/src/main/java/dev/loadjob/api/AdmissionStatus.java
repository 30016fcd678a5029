package dev.loadjob.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A job's tries to log on, under one deadline. */
public record AdmissionStatus(
        @JsonPropertyDescription("The first try, and each one after a sleep.")
        int attempts,

        @JsonPropertyDescription("When the first try was made.") @Required
        Instant waitingSince,

        @JsonPropertyDescription("When the latest try was made, or refused by the database.") @Required
        Instant lastAttemptAt,

        @JsonPropertyDescription("When the next try is due. Freed sessions admit the job sooner.") @Nullable
        Instant nextAttemptAt,

        @JsonPropertyDescription("When the last try is due.") @Required
        Instant deadline,

        @JsonPropertyDescription("The sleep in force.") @Required
        Setting sleep,

        @JsonPropertyDescription("The tenacity in force.") @Required
        Setting tenacity) {

    /** The same, once no further try will be made. */
    public AdmissionStatus settled() {
        return new AdmissionStatus(attempts, waitingSince, lastAttemptAt, null, deadline, sleep, tenacity);
    }

    /** In order of precedence. */
    public enum SetBy {
        Runtime,
        Spec,
        Config,
        Default
    }

    public record Setting(
            @JsonPropertyDescription("The duration.") @Required
            String value,

            @JsonPropertyDescription(
                    "Where it comes from: Runtime (an annotation), Spec, Config (the budget) or Default.")
            @Required
            SetBy setBy) {}
}
