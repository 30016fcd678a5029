package dev.loadjob.operator.lifecycle;

/**
 * Something to tell people about a job.
 *
 * @param occasion events that agree in this, in reason and in message are one event
 */
public record JobEvent(boolean warning, String reason, String message, String occasion) {}
