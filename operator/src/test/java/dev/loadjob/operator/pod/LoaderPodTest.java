package dev.loadjob.operator.pod;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.api.LoadJob;
import dev.loadjob.api.LoadJobStatus;
import dev.loadjob.api.PodSpecOverrides;
import dev.loadjob.api.SessionBudgetStatus.Holder;
import dev.loadjob.operator.simulation.Manifests;
import dev.loadjob.protocol.Assignment;
import dev.loadjob.protocol.Grant;
import dev.loadjob.protocol.PodLayout;
import dev.loadjob.protocol.Slot;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodSecurityContext;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodStatus;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.Toleration;
import io.fabric8.kubernetes.api.model.VolumeMount;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LoaderPodTest {
    private final LoaderPod builder = new LoaderPod(new PodSettings(
            "loader:1",
            "IfNotPresent",
            Manifests.read(
                    "resources: {limits: {memory: 512Mi}}, labels: {team: ops, tier: batch}, tolerations: [{key: batch}]",
                    PodSpecOverrides.class),
            new PodSecurityContext(),
            List.of("registry.example/exits/*"),
            List.of("s3-reader"),
            new Sidecars(Map.of()),
            List.of(),
            ""));

    @Test
    void isRestrictedGatedAndWithoutAToken() {
        PodSpec spec = build("orders", "").getSpec();
        var container = spec.getContainers().get(0).getSecurityContext();
        assertThat(spec.getAutomountServiceAccountToken()).isFalse();
        assertThat(spec.getSchedulingGates()).hasSize(1);
        assertThat(spec.getSecurityContext().getRunAsNonRoot()).isTrue();
        assertThat(spec.getSecurityContext().getSeccompProfile().getType()).isEqualTo("RuntimeDefault");
        assertThat(container.getAllowPrivilegeEscalation()).isFalse();
        assertThat(container.getCapabilities().getDrop()).containsExactly("ALL");
    }

    @Test
    void mountsWhatTheSpecNamesReadOnlyAndOnlyTheCertificateOfACa() {
        PodSpec spec = build(
                        "orders",
                        "source: {s3: {url: 's3://b/k', secretName: keys}}, target: {secretName: app, table: t, caSecretName: ca}")
                .getSpec();
        assertThat(spec.getContainers().get(0).getVolumeMounts())
                .filteredOn(VolumeMount::getReadOnly)
                .extracting(VolumeMount::getMountPath)
                .containsExactly(
                        PodLayout.ASSIGNMENT_DIRECTORY,
                        PodLayout.TARGET_SECRET,
                        PodLayout.CA_SECRET,
                        PodLayout.SOURCE_SECRET);
        assertThat(spec.getVolumes().get(3).getSecret().getItems())
                .extracting(item -> item.getKey())
                .containsExactly("ca.crt");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gcs: {url: 'gs://b/k'", "azure: {url: 'az://a/c/k'", "sftp: {url: 'sftp://h/k'"})
    void mountsAnyStoresSecretAndNoneForATargetWithout(String store) {
        String job = "source: {%s, secretName: keys}}, target: {host: db, database: d, username: u, table: t}";
        assertThat(build("orders", job.formatted(store)).getSpec().getVolumes())
                .filteredOn(volume -> volume.getSecret() != null)
                .extracting(volume -> volume.getSecret().getSecretName())
                .containsExactly("keys");
    }

    @Test
    void theJobAddsToTheDefaultsButCannotChangeTheMarks() {
        Pod pod = build(
                "orders",
                "pod: {labels: {team: shop, loadjob.dev/job-uid: x}, annotations: {loadjob.dev/sessions: '1'}, tolerations: [{key: spot}], resources: {requests: {cpu: 2}}}");
        assertThat(pod.getMetadata().getLabels()).containsAllEntriesOf(Map.of("team", "shop", "tier", "batch"));
        assertThat(pod.getSpec().getTolerations())
                .extracting(Toleration::getKey)
                .containsExactly("batch", "spot");
        assertThat(pod.getSpec().getContainers().get(0).getResources().getRequests())
                .containsEntry("cpu", new Quantity("2"));
        assertThat(facts(pod, "").grant()).isEqualTo(new Holder("shop", "orders", "uid", 7, 3, null));
        assertThat(Assignment.fromJson(pod.getMetadata().getAnnotations().get(PodMetadata.ASSIGNMENT)))
                .isEqualTo(new Assignment(2, "shop", "orders", "uid-5", false, 3, Manifests.spec(""), 4, false, null));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        image: registry.example/exits/a    | true
        image: 'loader:1'                  | true
        image: registry.example/other      | false
        serviceAccountName: s3-reader      | true
        serviceAccountName: s3-reader-too  | false
        """)
    void imagesAndAccountsNeedTheAdministratorsLeave(String pod, boolean allowed) {
        assertThat(builder.specProblem(Manifests.spec("pod: {" + pod + "}")).isEmpty())
                .isEqualTo(allowed);
    }

    @Test
    void theLongestNamesStillMakeValidNamesAndLabels() {
        ObjectMeta meta = build("a".repeat(39) + "." + "b".repeat(22) + "-" + "c".repeat(190), "")
                .getMetadata();
        assertThat(meta.getName()).matches("a{39}-[0-9a-f]{8}-7");
        assertThat(meta.getLabels().get(PodMetadata.JOB)).hasSize(62).endsWith("b");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        phase: Pending, containerStatuses: [{name: loader, state: {waiting: {reason: ContainerCreating}}}]   | PENDING |
        phase: Pending, containerStatuses: [{name: loader, state: {waiting: {reason: ErrImagePull}}}]        | PENDING | ErrImagePull
        phase: Pending, conditions: [{type: PodScheduled, reason: Unschedulable, message: no node}]          | PENDING | Unschedulable: no node
        initContainerStatuses: [{name: proxy, state: {waiting: {reason: PodInitializing}}}]                  | PENDING |
        initContainerStatuses: [{name: proxy, state: {waiting: {reason: ErrImagePull}}}]                     | PENDING | container proxy: ErrImagePull
        initContainerStatuses: [{name: proxy, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {reason: Error, exitCode: 2, message: no key}}}] | PENDING | container proxy: Error, exit code 2: no key
        phase: Running, containerStatuses: [{name: loader, state: {running: {}}}]                            | RUNNING |
        phase: Running, containerStatuses: [{name: loader, state: {terminated: {reason: Error, exitCode: 1}}}] | ENDED | Error, exit code 1
        phase: Failed, reason: Evicted, message: low on memory                                               | ENDED   | Evicted: low on memory
        """)
    void factsSayWhereAPodStands(String status, PodFacts.State state, String trouble) {
        Pod pod = build("orders", "");
        assertThat(facts(pod, status).state()).isEqualTo(PodFacts.State.GATED);
        pod.getSpec().getSchedulingGates().clear();
        assertThat(facts(pod, status).state()).isEqualTo(state);
        assertThat(facts(pod, status).trouble()).isEqualTo(trouble);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        phase: Failed, reason: Evicted, message: low on memory                   | low on memory | true
        conditions: [{type: DisruptionTarget, status: "True", message: drained}] | drained       | false
        """)
    void anEvictionIsKnownAsOne(String status, String cause, boolean byKubelet) {
        assertThat(facts(build("orders", ""), status).eviction()).isEqualTo(new Eviction(cause, byKubelet));
    }

    @Test
    void aMessageThatTheKubeletHasCutSendsTheOperatorToTheLog() {
        String status = "containerStatuses: [{name: loader, state: {terminated: {exitCode: 0, message: 'run\":1}'}}}]";
        assertThat(facts(build("orders", ""), status).abridged()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"null, false, true", "{delete: true}, false, false", "{delete: true}, true, true"})
    void onlyAJobThatArchivesCanWriteToItsVolume(String archive, boolean dryRun, boolean readOnly) {
        PodSpec spec = build(
                        "orders",
                        "source: {volume: {claimName: drop, path: t.csv}, archive: %s}, dryRun: %b"
                                .formatted(archive, dryRun))
                .getSpec();
        assertThat(spec.getContainers().get(0).getVolumeMounts())
                .filteredOn(mount -> mount.getMountPath().equals(PodLayout.VOLUME))
                .singleElement()
                .returns(readOnly, VolumeMount::getReadOnly);
        assertThat(spec.getVolumes())
                .filteredOn(volume -> volume.getPersistentVolumeClaim() != null)
                .singleElement()
                .returns(readOnly, volume -> volume.getPersistentVolumeClaim().getReadOnly());
    }

    @Test
    void aPodThatOnlyCarriesTheLabelIsNotOurs() {
        assertThat(PodFacts.of(new PodBuilder()
                        .withNewMetadata()
                        .withName("other")
                        .addToLabels(PodMetadata.MANAGED_BY, PodMetadata.OPERATOR)
                        .endMetadata()
                        .build()))
                .isEmpty();
    }

    private Pod build(String name, String spec) {
        LoadJob job = Manifests.job("shop", name, "uid", Manifests.spec(spec));
        job.setStatus(Manifests.read("run: {number: 4, triggers: 5}, attempt: {number: 7}", LoadJobStatus.class));
        return builder.build(job, new Launch(Slot.ONLY, new Grant(0, 3)));
    }

    private static PodFacts facts(Pod pod, String status) {
        return PodFacts.of(pod.edit()
                        .editMetadata()
                        .withUid("pod")
                        .withCreationTimestamp("2030-01-01T00:00:00Z")
                        .endMetadata()
                        .withStatus(Manifests.read(status, PodStatus.class))
                        .build())
                .orElseThrow();
    }
}
