package dev.loadjob.operator.lifecycle;

import dev.loadjob.api.Reason;

/**
 * Something to tell people about a job.
 *
 * @param occasion the part of the job's life in which it is told only once
 */
public record JobEvent(boolean warning, String reason, String message, String occasion) {
    /** Events with one key are one event. A refusal's message names the pod, which is another on each try. */
    public String key() {
        return reason.equals(Reason.PodRefused.name()) ? reason + ", " + occasion : toString();
    }
}
