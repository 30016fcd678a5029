package dev.loadjob.operator.main;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loadjob.api.LoadJob;
import dev.loadjob.api.LoadJobStatus;
import dev.loadjob.operator.pod.Launch;
import dev.loadjob.operator.pod.LoaderPod;
import dev.loadjob.operator.simulation.Manifests;
import dev.loadjob.protocol.Grant;
import dev.loadjob.protocol.Slot;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What the chart's values add to a loader pod. */
class PodValuesTest {
    private static final String SIDECARS = """
            {"proxy": {"image": "proxy:2", "startupProbe": {"tcpSocket": {"port": 5432}}},
             "agent": {"image": "agent:1", "securityContext": {"readOnlyRootFilesystem": false, "runAsUser": 7}}}
            """;

    @Test
    void sidecarsAreNativeAndRestrictedAndTheDefaultsComeFirst() {
        var builder = builder(Map.of("sidecars", SIDECARS, "defaults", "{\"sidecars\": [\"agent\"]}"));

        List<Container> sidecars = build(builder, "pod: {sidecars: [proxy, agent, proxy]}")
                .getSpec()
                .getInitContainers();

        assertThat(sidecars).extracting(Container::getName).containsExactly("agent", "proxy");
        assertThat(sidecars).allSatisfy(sidecar -> {
            assertThat(sidecar.getRestartPolicy()).isEqualTo("Always");
            assertThat(sidecar.getSecurityContext().getAllowPrivilegeEscalation())
                    .isFalse();
            assertThat(sidecar.getSecurityContext().getCapabilities().getDrop()).containsExactly("ALL");
        });
        assertThat(sidecars)
                .extracting(sidecar -> sidecar.getSecurityContext().getReadOnlyRootFilesystem())
                .containsExactly(false, true);
        assertThat(sidecars.get(1).getStartupProbe().getTcpSocket().getPort().getIntVal())
                .isEqualTo(5432);
    }

    @Test
    void aJobGetsOnlyWhatItNames() {
        Pod pod = build(builder(Map.of("sidecars", SIDECARS)), "");

        assertThat(pod.getSpec().getInitContainers()).isEmpty();
        assertThat(pod.getSpec().getContainers().get(0).getEnv()).isEmpty();
    }

    @Test
    void anUnknownSidecarIsRefusedWithThoseThatExist() {
        assertThat(builder(Map.of("sidecars", SIDECARS)).specProblem(Manifests.spec("pod: {sidecars: [proxi]}")))
                .hasValueSatisfying(
                        problem -> assertThat(problem).contains("proxi", "agent, proxy", "loader.sidecars"));
        assertThatThrownBy(() -> builder(Map.of("defaults", "{\"sidecars\": [\"proxy\"]}")))
                .hasMessageContaining("loader.pod.sidecars names proxy");
    }

    @Test
    void aJobCannotReplaceTheCompanysCertificates() {
        var builder = builder(Map.of(
                "caCertificates", "\"the company's\"",
                "env", "[{\"name\": \"HTTPS_PROXY\", \"value\": \"http://proxy:3128\"}]"));

        Pod pod = build(builder, "pod: {annotations: {loadjob.dev/ca-certificates: mine}}");

        assertThat(pod.getMetadata().getAnnotations()).containsEntry("loadjob.dev/ca-certificates", "the company's");
        assertThat(pod.getSpec().getContainers().get(0).getEnv())
                .extracting(EnvVar::getName)
                .containsExactly("HTTPS_PROXY", "SSL_CERT_FILE");
    }

    private static LoaderPod builder(Map<String, String> values) {
        return new LoaderPod(SettingsTest.withPods(values).pods());
    }

    private static Pod build(LoaderPod builder, String spec) {
        LoadJob job = Manifests.job("shop", "orders", "uid", Manifests.spec(spec));
        job.setStatus(Manifests.read("run: {number: 1}, attempt: {number: 1}", LoadJobStatus.class));
        return builder.build(job, new Launch(Slot.ONLY, new Grant(0, 1)));
    }
}
