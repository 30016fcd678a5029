package dev.loadjob.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What the operator has to remember about the current attempt, which has at most one grant and one pod. */
public record AttemptStatus(
        @JsonPropertyDescription("Rises over the job's whole life. Grants and pod names carry it.")
        int number,

        @JsonPropertyDescription("Faults that this run has resumed after; see spec.backoffLimit.")
        int failures,

        @JsonPropertyDescription("When the job queues again after a fault.") @Nullable
        Instant notBefore,

        @JsonPropertyDescription("The one pod that may run for this attempt.") @Nullable
        String podUid,

        @JsonPropertyDescription(
                "A digest of the settings that the pod was given. When it changes, the pod is replaced.")
        @Nullable
        String settings) {

    public static final AttemptStatus NONE = new AttemptStatus(0, 0, null, null, null);
}
