package dev.loadjob.operator.pod;

import static java.util.Objects.requireNonNull;

import dev.loadjob.api.SessionBudgetStatus.Holder;
import dev.loadjob.protocol.Grant;
import dev.loadjob.rules.Digest;
import java.util.Map;

/** The names, labels and annotations by which a pod is tied to its job and its grant. */
public final class PodMetadata {
    public static final String MANAGED_BY = "app.kubernetes.io/managed-by";
    public static final String OPERATOR = "loadjob-operator";
    public static final String JOB_UID = "loadjob.dev/job-uid";
    public static final String CONTAINER = "loader";
    /** Keeps a new pod from being scheduled until its job's status names it. */
    public static final String GATE = "loadjob.dev/admission";

    /** A label, cut to fit, and an annotation, in full. */
    static final String JOB = "loadjob.dev/job";

    static final String ATTEMPT = "loadjob.dev/attempt";
    static final String BUDGET = "loadjob.dev/budget";

    /** The most that the job may hold, for a ledger that has to count it anew. A shrink lowers only {@link #GRANT}. */
    static final String SESSIONS = "loadjob.dev/sessions";

    /** Its {@link Slot}, as number/count. */
    static final String SLOT = "loadjob.dev/slot";

    static final String GRANT = "loadjob.dev/grant";
    static final String ASSIGNMENT = "loadjob.dev/assignment";

    private PodMetadata() {}

    /**
     * The same for whoever creates the pod, so there cannot be two.
     *
     * @param number its {@link Slot#number}
     */
    public static String podName(String jobName, String jobUid, int attempt, int number) {
        String first =
                cut(jobName.replace('.', '-'), 40) + "-" + Digest.of(jobUid).substring(0, 8) + "-" + attempt;
        return number == 0 ? first : first + "-" + number;
    }

    /** The merge patch that passes on the latest change of a grant, unless the pod has changed since it was read. */
    public static Map<String, ?> telling(PodFacts pod, Holder holder) {
        var message = new Grant(holder.number(), requireNonNull(holder.resize()).sessions());
        var annotations = Map.of(GRANT, message.text(), SESSIONS, Integer.toString(Math.max(1, holder.sessions())));
        return Map.of("metadata", Map.of("resourceVersion", pod.version(), "annotations", annotations));
    }

    /** Names and label values must end in a letter or a digit. */
    public static String cut(String name, int length) {
        return name.length() <= length ? name : name.substring(0, length).replaceAll("[-.]+$", "");
    }
}
