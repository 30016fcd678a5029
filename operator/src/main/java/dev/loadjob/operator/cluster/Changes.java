package dev.loadjob.operator.cluster;

import dev.loadjob.api.LoadJob;
import dev.loadjob.api.SessionBudget;
import dev.loadjob.operator.pod.PodFacts;
import org.jspecify.annotations.Nullable;

/** Hears what the watches see. {@code before} is null for an addition and {@code after} for a deletion. */
public interface Changes {
    void job(@Nullable LoadJob before, @Nullable LoadJob after);

    void budget(@Nullable SessionBudget before, @Nullable SessionBudget after);

    void pod(PodFacts pod, boolean deleted);

    void configMap(String namespace, String name);

    void namespaceLabels(String namespace);
}
