package dev.loadjob.loader.journal;

/**
 * Whose rows in the journal's tables these are.
 *
 * @param job namespace/name, so that a job that is deleted and created again finds its journal
 * @param target the table's qualified name
 */
public record JobKey(String job, String target) {
    /** A condition that takes the job and the target as parameters. */
    static final String MATCH = "job = ? AND target = ?";
}
