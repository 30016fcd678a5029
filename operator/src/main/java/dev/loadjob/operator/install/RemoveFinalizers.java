package dev.loadjob.operator.install;

import dev.loadjob.api.LoadJob;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.util.stream.Stream;

/** Runs after an uninstall, when no operator is left to let a job go. The next install puts the finalizers back. */
public final class RemoveFinalizers {
    private RemoveFinalizers() {}

    /** Takes the namespaces that were watched; none for all. */
    public static void main(String[] namespaces) {
        try (KubernetesClient client = new KubernetesClientBuilder().build()) {
            from(client, namespaces);
        } catch (KubernetesClientException e) {
            // The CRD may have been deleted first, and the uninstall must go on whatever the cause.
            System.err.println("Could not list the LoadJobs: " + e.getMessage());
        }
    }

    static void from(KubernetesClient client, String... namespaces) {
        var jobs = client.resources(LoadJob.class);
        Stream<LoadJob> all = namespaces.length == 0
                ? jobs.inAnyNamespace().list().getItems().stream()
                : Stream.of(namespaces).flatMap(namespace -> jobs.inNamespace(namespace).list().getItems().stream());
        all.filter(job -> job.hasFinalizer(LoadJob.FINALIZER))
                .map(LoadJob::getMetadata)
                .forEach(job -> {
                    try {
                        // By name, which reads it anew: an operator that is shutting down may still have written to it.
                        jobs.inNamespace(job.getNamespace())
                                .withName(job.getName())
                                .accept(latest -> latest.removeFinalizer(LoadJob.FINALIZER));
                    } catch (KubernetesClientException e) {
                        System.err.println(
                                "Could not remove the finalizer of " + job.getName() + ": " + e.getMessage());
                    }
                });
    }
}
