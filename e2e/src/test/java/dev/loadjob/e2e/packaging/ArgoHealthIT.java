package dev.loadjob.e2e.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.api.LoadJob;
import dev.loadjob.api.Phase;
import dev.loadjob.e2e.harness.Cluster;
import dev.loadjob.e2e.harness.ClusterTest;
import dev.loadjob.e2e.harness.Job;
import dev.loadjob.e2e.harness.Project;
import dev.loadjob.e2e.harness.Sandbox;
import io.fabric8.kubernetes.api.model.ConfigMap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@ClusterTest
class ArgoHealthIT {
    @Test
    void followsAJobThroughEveryPhase(Sandbox sandbox) {
        sandbox.budget("maxSessions: 0");
        sandbox.configMap("data", "t.csv", "id\n1\n");
        Job job = sandbox.job("t", """
                source: {configMap: {name: data, key: t.csv}}
                target: {secretName: database, table: t}
                suspend: true
                """);
        assertHealth(job, Phase.Suspended, "Suspended");

        job.patch("spec: {suspend: false}");
        assertHealth(job, Phase.Waiting, "Progressing");

        sandbox.budget("maxSessions: 1");
        assertHealth(job, Phase.Failed, "Degraded");

        sandbox.database().execute("create table t (id int)");
        job.patch("metadata: {annotations: {loadjob.dev/requestedAt: now}}");
        assertHealth(job, Phase.Succeeded, "Healthy");

        // The answer to an edit is the new generation with the old status.
        LoadJob edited = job.patch("spec: {priority: 1}");
        assertThat(edited.getStatus().phase()).isEqualTo(Phase.Succeeded);
        assertThat(ArgoHealth.of(edited).status()).isEqualTo("Progressing");
    }

    @Test
    void theComponentAddsTheCheckToArgosSettings(@TempDir Path installation) throws IOException {
        Cluster.run("cp", "-r", "examples/argocd", installation.toString());
        Files.writeString(
                installation.resolve("settings.yaml"),
                "{apiVersion: v1, kind: ConfigMap, metadata: {name: argocd-cm}}");
        Files.writeString(
                installation.resolve("kustomization.yaml"), "{resources: [settings.yaml], components: [argocd]}");

        ConfigMap settings = Cluster.client()
                .getKubernetesSerialization()
                .unmarshal(Cluster.run("kubectl", "kustomize", installation.toString()));

        assertThat(settings.getMetadata().getName()).isEqualTo("argocd-cm");
        assertThat(settings.getData())
                .containsEntry(
                        "resource.customizations.health.loadjob.dev_LoadJob",
                        Project.read("examples/argocd/health.lua"));
    }

    private static void assertHealth(Job job, Phase phase, String expected) {
        job.await("to be " + phase, status -> status.phase() == phase);
        LoadJob current = job.resource().require();
        assertThat(ArgoHealth.of(current))
                .isEqualTo(new ArgoHealth(expected, current.getStatus().message()));
    }
}
