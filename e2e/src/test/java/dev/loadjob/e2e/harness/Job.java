package dev.loadjob.e2e.harness;

import static dev.loadjob.e2e.harness.Cluster.client;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.api.LoadJob;
import dev.loadjob.api.LoadJobStatus;
import dev.loadjob.api.Phase;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClientTimeoutException;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.awaitility.Awaitility;

/** A LoadJob in the cluster. Every wait is for a status that reflects the job's current generation. */
public record Job(String namespace, String name) {
    public Resource<LoadJob> resource() {
        return client().resources(LoadJob.class).inNamespace(namespace).withName(name);
    }

    public LoadJobStatus status() {
        return resource().require().statusOrDefault();
    }

    /** By a watch, which misses no state and costs the API server less than polling does. */
    public LoadJobStatus await(String what, Predicate<LoadJobStatus> test) {
        Predicate<LoadJob> reached = job -> job != null && job.statusIsCurrent() && test.test(job.statusOrDefault());
        try {
            return resource()
                    .waitUntilCondition(reached, SandboxExtension.TIMEOUT.toSeconds(), TimeUnit.SECONDS)
                    .statusOrDefault();
        } catch (KubernetesClientTimeoutException e) {
            throw new AssertionError("Gave up waiting for " + name + " " + what, e);
        }
    }

    /** Takes a {@code Reason} or a {@code LoadReason}. */
    public LoadJobStatus awaitReason(Enum<?> reason) {
        return await("to have the reason " + reason, status -> reason.name().equals(status.reason()));
    }

    /** Waits until the loader is running and has committed rows. */
    public LoadJobStatus awaitLoading() {
        return awaitPhase(Phase.Running, status -> status.rowsOrDefault().read() > 0);
    }

    public LoadJobStatus awaitSucceeded() {
        return awaitPhase(Phase.Succeeded, status -> true);
    }

    /** Waits for a success after a later trigger; the first is 1. */
    public LoadJobStatus awaitSucceeded(int trigger) {
        await(
                "to reach trigger " + trigger,
                status -> status.run() != null && status.run().triggersOrDefault() >= trigger);
        return awaitSucceeded();
    }

    public LoadJobStatus awaitFailed() {
        return awaitPhase(Phase.Failed, status -> true);
    }

    /** Merges YAML into the resource, such as {@code spec: {suspend: true}}, and returns the server's answer. */
    public LoadJob patch(String yaml) {
        var serialization = client().getKubernetesSerialization();
        return resource()
                .patch(
                        PatchContext.of(PatchType.JSON_MERGE),
                        serialization.asJson(serialization.unmarshal(yaml, Map.class)));
    }

    /** The latest loader pod. */
    public Pod pod() {
        return client().pods()
                .inNamespace(namespace)
                .withName(status().podName())
                .require();
    }

    /** Deletes the job, and waits until it is gone. */
    public void delete() {
        resource().delete();
        Awaitility.await(name + " to be gone").until(() -> resource().get() == null);
    }

    /** Fails as soon as the job ends in another phase. */
    private LoadJobStatus awaitPhase(Phase phase, Predicate<LoadJobStatus> test) {
        LoadJobStatus last = await(
                "to be " + phase,
                status -> status.phase() == phase
                        ? test.test(status)
                        : status.phase() != null && status.phase().finished());
        assertThat(last.phase())
                .as("%s: %s: %s", name, last.reason(), last.message())
                .isEqualTo(phase);
        return last;
    }
}
