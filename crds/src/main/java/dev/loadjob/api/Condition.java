package dev.loadjob.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import java.time.Instant;

/** A condition in the usual Kubernetes shape. */
public record Condition(
        @JsonPropertyDescription("Admitted, Reconciling, Stalled, Ready, Complete, Failed or Finished (either ending).")
        @Required
        String type,

        @JsonPropertyDescription("True or False.") @Required String status,

        @JsonPropertyDescription("The job's reason.") @Required
        String reason,

        @JsonPropertyDescription("The job's message, on Ready and on the conditions that are true.") @Required
        String message,

        @JsonPropertyDescription("The generation that the condition was judged at.")
        long observedGeneration,

        @JsonPropertyDescription("When status last changed.") @Required
        Instant lastTransitionTime) {}
