package dev.loadjob.e2e.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** The local cluster, as hack/local/environment.sh describes it. */
public final class Cluster {
    /** Comes first: outside the local cluster it fails before a client for someone's real one exists. */
    public static final Path STATE = Path.of(setting("LOADJOB_CLUSTER"));
    /** Where pods reach PostgreSQL, S3 and the servers that a test starts. */
    public static final String NODE_IP = setting("NODE_IP");

    public static final String S3_ENDPOINT = "http://" + NODE_IP + ":9000";
    public static final String S3_ACCESS_KEY = setting("MINIO_ROOT_USER");
    public static final String S3_SECRET_KEY = setting("MINIO_ROOT_PASSWORD");

    private static final KubernetesClient CLIENT = new KubernetesClientBuilder().build();

    private Cluster() {}

    /** The administrator's client. */
    public static KubernetesClient client() {
        return CLIENT;
    }

    /** Runs a command, such as kubectl, in the project's folder. It must succeed; the result is all that it printed. */
    public static String run(String... command) {
        return run(List.of(command));
    }

    public static String run(List<String> command) {
        try {
            Process process = new ProcessBuilder(command)
                    .directory(Project.ROOT.toFile())
                    .redirectErrorStream(true)
                    .start();
            process.getOutputStream().close();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            assertThat(process.onExit().join().exitValue())
                    .as("%s%n%s", String.join(" ", command), output)
                    .isZero();
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A pod's log so far, or why there is none. */
    public static String log(Pod pod) {
        try {
            return CLIENT.pods().resource(pod).withReadyWaitTimeout(0).getLog();
        } catch (KubernetesClientException e) {
            return "(no log: " + e.getMessage() + ")";
        }
    }

    public static String toYaml(Object value) {
        return CLIENT.getKubernetesSerialization().asYaml(value);
    }

    private static String setting(String name) {
        return Objects.requireNonNull(System.getenv(name), "Cluster tests run inside the local cluster: use hack/e2e");
    }
}
