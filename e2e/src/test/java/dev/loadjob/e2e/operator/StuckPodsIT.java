package dev.loadjob.e2e.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.loadjob.api.LoadJobStatus;
import dev.loadjob.api.LoadReason;
import dev.loadjob.api.Reason;
import dev.loadjob.e2e.harness.Cluster;
import dev.loadjob.e2e.harness.ClusterTest;
import dev.loadjob.e2e.harness.Job;
import dev.loadjob.e2e.harness.Sandbox;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

@ClusterTest
class StuckPodsIT {
    @Test
    void aPodThatCannotStartShowsWhyAndGoesWithItsJob(Sandbox sandbox) {
        String spec = Loads.numbers(sandbox, "t", 1) + "sessions: {max: 1}\n";
        Job image = sandbox.job("image", spec + "pod: {image: 'localhost/NOT AN IMAGE'}");
        Job claim = sandbox.job("claim", spec.replace("claimName: files", "claimName: absent"));
        Job node = sandbox.job("n".repeat(253), spec + "pod: {nodeSelector: {disk: none}}");

        awaitCause(image, "InvalidImageName");
        awaitCause(claim, "\"absent\" not found");
        awaitCause(node, "node affinity/selector");
        assertThat(Loads.usedSessions(sandbox)).isEqualTo(3);

        image.delete();
        claim.patch("spec: {suspend: true}");
        Loads.awaitUsedSessions(sandbox, 1);
        sandbox.deleteNamespace();
        Loads.awaitUsedSessions(sandbox, 0);
        await().until(() -> node.resource().get() == null);
    }

    @Test
    void aPodThatQuotaRefusesHoldsNothingAndStartsOnceThereIsRoom(Sandbox sandbox) {
        String quota = "apiVersion: v1\nkind: ResourceQuota\nmetadata: {name: pods}\nspec: {hard: {pods: '%d'}}";
        sandbox.apply(quota.formatted(0));
        await().until(() -> !Cluster.client()
                .resourceQuotas()
                .inNamespace(sandbox.name())
                .withName("pods")
                .require()
                .getStatus()
                .getHard()
                .isEmpty());
        Job job = sandbox.job("t", Loads.numbers(sandbox, "t", 3));

        LoadJobStatus refused = job.awaitReason(Reason.PodRefused);
        assertThat(refused.message()).contains("exceeded quota");
        assertThat(refused.sessions()).isZero();

        sandbox.apply(quota.formatted(5));
        job.awaitSucceeded();
        Loads.awaitUsedSessions(sandbox, 0);
    }

    @Test
    void oddValuesThatTheSchemaAdmitsFailOnlyTheirOwnJob(Sandbox sandbox) {
        String spec = Loads.numbers(sandbox, "t", 1);
        Map<String, String> odd = Map.of(
                "pod: {resources: {limits: {memory: plenty}}}", "quantit",
                "pod: {affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 99999999999}]}}}",
                        "spec.pod.affinity",
                "pod: {labels: {'not a key': x}}", "not a key",
                "pod: {image: elsewhere/loader}", "not allowed",
                "schedule: {cron: often}", "spec.schedule.cron",
                "schedule: {cron: '@daily', timeZone: Atlantis}", "spec.schedule.timeZone");
        Map<Job, String> jobs = new HashMap<>();
        odd.forEach((extra, named) ->
                jobs.put(sandbox.job("odd" + jobs.size(), spec + "sessions: {max: 1}\n" + extra), named));

        jobs.forEach((job, named) -> {
            LoadJobStatus status = job.awaitFailed();
            assertThat(status.reason()).isEqualTo(LoadReason.InvalidSpec.name());
            assertThat(status.message()).contains(named);
        });
    }

    private static void awaitCause(Job job, String cause) {
        job.await(
                "to say " + cause,
                status -> Reason.PodNotStarting.name().equals(status.reason())
                        && status.message().contains(cause));
    }
}
