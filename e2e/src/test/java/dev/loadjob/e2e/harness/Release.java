package dev.loadjob.e2e.harness;

import static dev.loadjob.e2e.harness.Cluster.client;
import static org.awaitility.Awaitility.await;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.readiness.Readiness;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The chart as hack/deploy installed it, with two replicas of the operator. */
public final class Release {
    public static final String NAME = "loadjob-operator";
    public static final String NAMESPACE = "loadjob-system";

    private static final int HTTP_PORT = 8080;

    private Release() {}

    /** The replicas that are not on their way out. */
    public static List<Pod> operatorPods() {
        return client()
                .pods()
                .inNamespace(NAMESPACE)
                .withLabel("app.kubernetes.io/component", "operator")
                .list()
                .getItems()
                .stream()
                .filter(pod -> !pod.isMarkedForDeletion())
                .toList();
    }

    /** Waits until as many replicas are ready as the Deployment asks for. */
    public static void awaitOperator() {
        int replicas = client().apps()
                .deployments()
                .inNamespace(NAMESPACE)
                .withName(NAME)
                .require()
                .getSpec()
                .getReplicas();
        await("the operator")
                .until(() ->
                        operatorPods().stream().filter(Readiness::isPodReady).count() == replicas);
    }

    /** Upgrades to hack/deploy's values plus these arguments of Helm's, and waits. With none, restores the release. */
    public static void upgrade(String... helmArguments) {
        Cluster.run(Stream.concat(Stream.of("hack/deploy"), Stream.of(helmArguments))
                .toList());
    }

    /** What all replicas serve at /metrics. */
    public static String metrics() {
        return operatorPods().stream().map(Release::metrics).collect(Collectors.joining());
    }

    private static String metrics(Pod pod) {
        URI address = URI.create("http://" + pod.getStatus().getPodIP() + ":" + HTTP_PORT + "/metrics");
        try (InputStream body = address.toURL().openStream()) {
            return new String(body.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
