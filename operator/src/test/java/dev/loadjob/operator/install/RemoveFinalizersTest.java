package dev.loadjob.operator.install;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class RemoveFinalizersTest {
    private static final String JOB = """
            {"apiVersion": "loadjob.dev/v1alpha1", "kind": "LoadJob",
             "metadata": {"namespace": "shop", "name": "%s", "finalizers": ["loadjob.dev/deferred-indexes"]}}
            """;

    private final List<String> patched = new CopyOnWriteArrayList<>();

    @Test
    void aJobThatHasGoneSinceTheListDoesNotStopTheOthers() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::answer);
        server.start();
        Config config = new ConfigBuilder(Config.empty())
                .withMasterUrl("http://127.0.0.1:" + server.getAddress().getPort())
                .withHttp2Disable(true)
                .build();
        try (var client = new KubernetesClientBuilder().withConfig(config).build()) {
            RemoveFinalizers.from(client, "shop");
        } finally {
            server.stop(0);
        }

        assertThat(patched).containsExactly("orders");
    }

    private void answer(HttpExchange exchange) throws IOException {
        String name = exchange.getRequestURI().getPath().replaceFirst(".*/", "");
        String body = name.equals("loadjobs")
                ? "{\"items\": [" + JOB.formatted("gone") + "," + JOB.formatted("orders") + "]}"
                : JOB.formatted(name);
        try (exchange) {
            if (name.equals("gone")) {
                exchange.sendResponseHeaders(404, -1);
                return;
            }
            if (exchange.getRequestMethod().equals("PATCH")) {
                patched.add(name);
            }
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
        }
    }
}
