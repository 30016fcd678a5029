package dev.loadjob.e2e.packaging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.loadjob.e2e.harness.Cluster;
import dev.loadjob.e2e.harness.ClusterTest;
import dev.loadjob.e2e.harness.Job;
import dev.loadjob.e2e.harness.Sandbox;
import io.fabric8.kubernetes.api.model.EnvVar;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** hack/deploy gives the chart a proxy, a variable, and the cluster's self-signed certificate as the company's CA. */
@ClusterTest
class LoaderNetworkIT {
    /** An address of the node that the certificate names and NO_PROXY doesn't. */
    private static final String HOST = "10.96.0.1";

    private static final String PASSWORD = "password";

    @TempDir
    Path folder;

    @Test
    void aLoaderGoesThroughTheProxyAndTrustsTheCompanysCa(Sandbox sandbox) throws Exception {
        sandbox.database().execute("create table t (id int)");
        Path log = folder.resolve("proxy.log");
        Path config = Files.writeString(folder.resolve("proxy.conf"), "Listen " + Cluster.NODE_IP + "\nPort 3128\n");
        HttpsServer server = serve("id\n1\n2\n".getBytes(UTF_8));
        String authority = HOST + ":" + server.getAddress().getPort();
        Process proxy = new ProcessBuilder("tinyproxy", "-d", "-c", config.toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            Job job = sandbox.job(
                    "t",
                    "source: {http: {url: 'https://" + authority
                            + "/t.csv'}}\ntarget: {secretName: database, table: t}");
            job.awaitSucceeded();

            assertThat(job.pod().getSpec().getContainers().get(0).getEnv())
                    .as("the value as it was written, for the loader's kubelet to expand")
                    .contains(new EnvVar("UNEXPANDED", "$$(LOADJOB_POD_NAME) $(LOADJOB_POD_NAME)", null));
        } finally {
            proxy.destroy();
            proxy.waitFor();
            server.stop(0);
        }
        assertThat(sandbox.database().rows("table t")).containsExactly("1", "2");
        assertThat(log).content().contains("CONNECT " + authority);
    }

    private HttpsServer serve(byte[] file) throws Exception {
        Path store = folder.resolve("server.p12");
        Cluster.run(
                "openssl",
                "pkcs12",
                "-export",
                "-in=" + Cluster.STATE.resolve("server.crt"),
                "-inkey=" + Cluster.STATE.resolve("server.key"),
                "-out=" + store,
                "-passout=pass:" + PASSWORD);
        var keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray()), PASSWORD.toCharArray());
        var tls = SSLContext.getInstance("TLS");
        tls.init(keys.getKeyManagers(), null, null);

        HttpsServer server = HttpsServer.create(new InetSocketAddress(HOST, 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(tls));
        server.createContext("/", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, file.length);
                exchange.getResponseBody().write(file);
            }
        });
        server.start();
        return server;
    }
}
