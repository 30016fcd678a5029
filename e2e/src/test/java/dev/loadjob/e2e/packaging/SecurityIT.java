package dev.loadjob.e2e.packaging;

import static dev.loadjob.e2e.harness.Cluster.client;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.api.LoadReason;
import dev.loadjob.e2e.harness.Cluster;
import dev.loadjob.e2e.harness.ClusterTest;
import dev.loadjob.e2e.harness.Evidence;
import dev.loadjob.e2e.harness.Job;
import dev.loadjob.e2e.harness.Release;
import dev.loadjob.e2e.harness.Sandbox;
import io.fabric8.kubernetes.api.model.authorization.v1.SubjectAccessReviewBuilder;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;

@ClusterTest
class SecurityIT {
    private static final String OPERATOR = "system:serviceaccount:" + Release.NAMESPACE + ":" + Release.NAME;

    @Test
    void theOperatorCannotReadSecrets(Sandbox sandbox) {
        assertThat(verbs(OPERATOR, sandbox.name(), "", "pods")).contains("create");
        for (String namespace : List.of(sandbox.name(), Release.NAMESPACE, "")) {
            assertThat(verbs(OPERATOR, namespace, "", "secrets")).isEmpty();
            assertThat(verbs(OPERATOR + "-budgets", namespace, "", "secrets")).isEmpty();
        }
    }

    @Test
    void viewersReadJobsAndEditorsWriteThem(Sandbox sandbox) {
        for (String role : List.of("view", "edit")) {
            sandbox.apply("""
                    apiVersion: rbac.authorization.k8s.io/v1
                    kind: RoleBinding
                    metadata: {name: %1$s}
                    roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: %1$s}
                    subjects: [{kind: User, name: %1$s-user}]
                    """.formatted(role));
        }

        Awaitility.await().untilAsserted(() -> {
            assertThat(verbs("view-user", sandbox.name(), "loadjob.dev", "loadjobs"))
                    .containsExactly("get", "list", "watch");
            assertThat(verbs("edit-user", sandbox.name(), "loadjob.dev", "loadjobs"))
                    .contains("get", "create", "patch", "delete");
        });
        assertThat(verbs("edit-user", sandbox.name(), "loadjob.dev", "sessionbudgets"))
                .doesNotContain("create", "patch", "delete");
    }

    @Test
    void noPasswordIsShownAnywhere(Sandbox sandbox) {
        String role = sandbox.database().name();
        String right = sandbox.database().password();
        String wrong = "not-the-password";
        sandbox.database().execute("create table t (id int)");
        sandbox.configMap("data", "t.csv", "id\n1\n");
        sandbox.secret(
                "refused", Map.of("uri", "postgresql://%s:%s@%s/%s".formatted(role, wrong, Cluster.NODE_IP, role)));
        sandbox.secret(
                "malformed",
                Map.of("uri", "postgresql://%s:%s@%s:port/%s".formatted(role, right, Cluster.NODE_IP, role)));

        Job accepted = job(sandbox, "database");
        Job refused = job(sandbox, "refused");
        Job malformed = job(sandbox, "malformed");
        accepted.awaitSucceeded();
        assertThat(refused.awaitFailed().reason()).isEqualTo(LoadReason.AuthenticationFailed.name());
        assertThat(malformed.awaitFailed().reason()).isEqualTo(LoadReason.InvalidSecret.name());

        assertThat(sandbox.pods()).hasSize(3).allMatch(pod -> !pod.getSpec().getAutomountServiceAccountToken());
        assertThat(Cluster.toYaml(sandbox.pods())).doesNotContain(right, wrong);
        assertThat(Evidence.of(sandbox.name())).contains("AuthenticationFailed").doesNotContain(right, wrong);
        assertThat(Release.operatorPods())
                .allSatisfy(pod -> assertThat(Cluster.log(pod)).doesNotContain(right, wrong));
    }

    private static Job job(Sandbox sandbox, String secret) {
        return sandbox.job(secret, """
                source: {configMap: {name: data, key: t.csv}}
                target: {secretName: %s, table: t}
                sessions: {max: 1}
                """.formatted(secret));
    }

    /** What the API server says that a user may do. */
    private static List<String> verbs(String user, String namespace, String group, String resource) {
        return Stream.of("get", "list", "watch", "create", "patch", "delete")
                .filter(verb -> client().authorization()
                        .v1()
                        .subjectAccessReview()
                        .create(new SubjectAccessReviewBuilder()
                                .withNewSpec()
                                .withUser(user)
                                .withGroups("system:authenticated", "system:serviceaccounts")
                                .withNewResourceAttributes()
                                .withNamespace(namespace)
                                .withGroup(group)
                                .withResource(resource)
                                .withVerb(verb)
                                .endResourceAttributes()
                                .endSpec()
                                .build())
                        .getStatus()
                        .getAllowed())
                .toList();
    }
}
