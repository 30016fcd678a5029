package dev.loadjob.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;

/** What became of a run's files. */
public record FileCounts(
        @JsonPropertyDescription("Files that the source matches.")
        int total,

        @JsonPropertyDescription("Files that this run loaded.")
        int loaded,

        @JsonPropertyDescription("Files that an earlier run had loaded.")
        int alreadyLoaded) {

    public static final FileCounts NONE = new FileCounts(0, 0, 0);
}
