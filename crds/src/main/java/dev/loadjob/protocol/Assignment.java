package dev.loadjob.protocol;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.loadjob.api.LoadJobSpec;

/**
 * One attempt's orders.
 *
 * @param runId the same over all attempts of one run
 * @param scheduled whether the job has a schedule, so that its table may have been drained between runs
 * @param sessions the grant: the loader never opens more connections
 */
public record Assignment(
        int version, String namespace, String name, String runId, boolean scheduled, int sessions, LoadJobSpec spec) {
    /** Rises when an older loader would misread an assignment. */
    public static final int VERSION = 1;

    /** Leaves out {@code spec.pod}, which is no concern of the loader's. */
    public String toJson() {
        ObjectNode tree = Json.tree(this);
        tree.withObjectProperty("spec").remove("pod");
        return Json.write(tree);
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
