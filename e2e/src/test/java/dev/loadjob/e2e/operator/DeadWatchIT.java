package dev.loadjob.e2e.operator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.api.Reason;
import dev.loadjob.e2e.harness.Cluster;
import dev.loadjob.e2e.harness.ClusterTest;
import dev.loadjob.e2e.harness.Sandbox;
import dev.loadjob.operator.cluster.Watches;
import dev.loadjob.operator.main.Routes;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.http.BasicBuilder;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.Interceptor;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Runs the operator's watches here, on a clock of the test's, to see what its liveness probe would say. */
@ClusterTest
class DeadWatchIT {
    private volatile Instant now = Instant.EPOCH;

    @Test
    void aWatchThatIsConnectedButHearsNothingIsNoticed(Sandbox sandbox) {
        try (KubernetesClient deafClient = new KubernetesClientBuilder()
                .withHttpClientBuilderConsumer(http -> http.addOrReplaceInterceptor("deaf", new DeafToJobs()))
                .build()) {
            Watches deaf = start(deafClient, sandbox);
            Watches sound = start(Cluster.client(), sandbox);
            try {
                assertThat(deaf.keepUp()).isTrue();
                sandbox.job("t", "source: {configMap: {name: c, key: t.csv}}\ntarget: {secretName: database, table: t}")
                        .awaitReason(Reason.ConfigMapNotFound);
                assertThat(deaf.keepUp()).as("a moment's lag is no death").isTrue();

                now = now.plus(Duration.ofMinutes(2));
                assertThat(deaf.keepUp()).isFalse();
                assertThat(sound.keepUp()).isTrue();
            } finally {
                deaf.stop();
                sound.stop();
            }
        }
    }

    private Watches start(KubernetesClient client, Sandbox sandbox) {
        var watches = new Watches(client, List.of(sandbox.name()), () -> now);
        watches.start(new Routes(watches, (namespace, name) -> {}, budget -> {}));
        return watches;
    }

    private static final class DeafToJobs implements Interceptor {
        @Override
        public void before(BasicBuilder builder, HttpRequest request, RequestTags tags) {
            String uri = request.uri().toString();
            if (uri.contains("/loadjobs?") && uri.contains("watch=true")) {
                builder.uri(URI.create(uri.replace("allowWatchBookmarks=true", "allowWatchBookmarks=false")
                        + "&fieldSelector=metadata.name%3Dnothing"));
            }
        }
    }
}
