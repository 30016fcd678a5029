package dev.loadjob.protocol;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.loadjob.api.LoadJobSpec;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What the loader is to do in one attempt.
 *
 * @param runId the same over all attempts of one trigger, and different for each trigger
 * @param scheduled whether the job has a schedule, so that its table may have been drained between runs
 * @param sessions its share of the grant: the loader never opens more connections
 * @param run the number that the operator shows for this run; 0 from the command
 * @param restoreOnly load nothing, and only build the indexes that this job's deferIndexes has left dropped, on
 *     whatever table; the outcome is Succeeded once none is left
 * @param slot set if the job has several pods
 */
public record Assignment(
        int version,
        String namespace,
        String name,
        String runId,
        boolean scheduled,
        int sessions,
        LoadJobSpec spec,
        long run,
        boolean restoreOnly,
        @Nullable Slot slot) {
    /** Rises when an older loader would misread an assignment. */
    public static final int VERSION = 2;

    /** This loader's part of a message, which gives the job's total. */
    public Grant shareOf(Grant total) {
        return slot == null ? total : new Grant(total.number(), slot.shareOf(total.sessions()));
    }

    /** A follower triggers its own runs, between which its table may be drained as a scheduled job's is. */
    public Assignment nextRunOfFollower() {
        return new Assignment(
                version, namespace, name, UUID.randomUUID().toString(), true, sessions, spec, run, restoreOnly, slot);
    }

    /** Leaves out {@code spec.pod}, which is no concern of the loader's. */
    public String toJson() {
        ObjectNode tree = Json.tree(this);
        tree.withObjectProperty("spec").remove("pod");
        return Json.write(tree);
    }

    /** Whether this is what {@link #toJson} of another release wrote. */
    public static boolean isOfAnotherVersion(String json) {
        return !json.startsWith("{\"version\":" + VERSION + ",");
    }

    /** Throws an IllegalArgumentException, with a message for the user, if this loader cannot follow it. */
    public static Assignment fromJson(String json) {
        Assignment assignment = Json.read(json, Assignment.class);
        if (assignment.version != VERSION) {
            throw new IllegalArgumentException("The operator sent an assignment of version " + assignment.version
                    + " and this loader reads version " + VERSION + ". Use a loader image of the operator's release.");
        }
        return assignment;
    }
}
