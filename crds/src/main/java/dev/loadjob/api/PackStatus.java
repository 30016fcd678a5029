package dev.loadjob.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import org.jspecify.annotations.Nullable;

/** The records per request and transaction. */
public record PackStatus(
        @JsonPropertyDescription("spec.pack, if set.") @Nullable
        Integer requested,

        @JsonPropertyDescription("The size in use.") int effective,

        @JsonPropertyDescription("Why it is that size.") @Nullable
        String reason) {}
