package dev.loadjob.operator.lifecycle;

import dev.loadjob.api.LoadJobStatus;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A job's next step.
 *
 * @param launch the sessions for which to create the attempt's pod, or 0
 * @param wakeAt when to look again if nothing else happens first
 */
public record Step(
        LoadJobStatus status,
        int launch,
        List<JobEvent> events,
        @Nullable Instant wakeAt) {}
