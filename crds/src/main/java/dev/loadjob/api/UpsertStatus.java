package dev.loadjob.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;

/** Which statement an upsert tries first at present. */
public record UpsertStatus(
        @JsonPropertyDescription("Insert or Update.") @Required
        FirstAction firstAction,

        @JsonPropertyDescription("How often Heuristic has changed it.")
        int switches) {

    public enum FirstAction {
        Insert,
        Update
    }
}
