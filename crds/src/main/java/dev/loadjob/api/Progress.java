package dev.loadjob.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import org.jspecify.annotations.Nullable;

/** How far a run has come. */
public record Progress(
        @JsonPropertyDescription("The share of the source that is done; absent when its size is unknown.") @Nullable
        Integer percent,

        @JsonPropertyDescription("Bytes read from the source.")
        long bytesRead,

        @JsonPropertyDescription("The source's size, if known.") @Nullable
        Long bytesTotal,

        @JsonPropertyDescription("Records per second.") long rowsPerSecond,

        @JsonPropertyDescription("The time left at that rate.") @Nullable
        String eta) {

    public static final Progress NONE = new Progress(null, 0, null, 0, null);
}
