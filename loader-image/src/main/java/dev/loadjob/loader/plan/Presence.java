package dev.loadjob.loader.plan;

/** Whether the table may still have a file's rows. An application's own deletes don't count, unless they leave none. */
public enum Presence {
    PRESENT,
    /** The table was found empty after the file's run had ended. */
    EMPTIED,
    /** A crash emptied an unlogged table, or it was truncated or re-created during the file's run. */
    LOST;

    /** Under a schedule, a table that is emptied between runs has been drained. */
    boolean countsAsLoaded(boolean scheduled) {
        return this == PRESENT || (this == EMPTIED && scheduled);
    }
}
