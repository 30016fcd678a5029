package dev.loadjob.api;

/** Where a job's current run stands. */
public enum Phase {
    Waiting,
    Running,
    Succeeded,
    Failed,
    Suspended;

    public boolean finished() {
        return this == Succeeded || this == Failed;
    }
}
