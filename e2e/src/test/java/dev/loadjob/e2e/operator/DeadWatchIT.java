package dev.loadjob.e2e.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.loadjob.api.LoadJob;
import dev.loadjob.api.Reason;
import dev.loadjob.api.SessionBudget;
import dev.loadjob.api.SourceSpec;
import dev.loadjob.e2e.harness.Cluster;
import dev.loadjob.e2e.harness.ClusterTest;
import dev.loadjob.e2e.harness.Sandbox;
import dev.loadjob.operator.cluster.AbstractReconciler;
import dev.loadjob.operator.cluster.Clients;
import dev.loadjob.operator.cluster.Controllers;
import dev.loadjob.rules.Digest;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.http.BasicBuilder;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.Interceptor;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Runs the operator's watches here, on a clock of the test's, to see what its liveness probe would say. */
@ClusterTest
class DeadWatchIT {
    private volatile Instant now = Instant.EPOCH;

    @Test
    void aWatchThatIsConnectedButHearsNothingIsNoticed(Sandbox sandbox) {
        try (KubernetesClient deafClient = Clients.builder()
                .withHttpClientBuilderConsumer(http -> http.addOrReplaceInterceptor("deaf", new DeafToJobs()))
                .build()) {
            Controllers deaf = start(deafClient, sandbox);
            Controllers sound = start(Cluster.client(), sandbox);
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

    @Test
    void aConfigMapHasOneDigestWhetherListedOrWatched(Sandbox sandbox) {
        sandbox.configMap("listed", "t.csv", "id");
        try (KubernetesClient client = Clients.builder().build()) {
            Controllers controllers = start(client, sandbox);
            try {
                sandbox.configMap("watched", "t.csv", "id");
                for (String name : List.of("listed", "watched")) {
                    var source = new SourceSpec.ConfigMap(name, "t.csv");
                    assertThat(await().until(
                                            () -> controllers.caches().content(sandbox.name(), source),
                                            Optional::isPresent))
                            .contains(Digest.of("id"));
                }
            } finally {
                controllers.stop();
            }
        }
    }

    private Controllers start(KubernetesClient client, Sandbox sandbox) {
        var controllers = new Controllers(client, Set.of(sandbox.name()), () -> now);
        controllers.start(new IdleJobs(controllers), new IdleBudgets(controllers));
        return controllers;
    }

    private static final class IdleJobs extends Idle<LoadJob> {
        IdleJobs(Controllers controllers) {
            super(controllers);
        }
    }

    private static final class IdleBudgets extends Idle<SessionBudget> {
        IdleBudgets(Controllers controllers) {
            super(controllers);
        }
    }

    private abstract static class Idle<P extends HasMetadata> extends AbstractReconciler<P> {
        Idle(Controllers controllers) {
            super(controllers, InstantSource.system());
        }

        @Override
        public Optional<Instant> reconcile(P resource) {
            return Optional.empty();
        }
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
