package dev.loadjob.operator.main;

import com.sun.net.httpserver.HttpExchange;
import dev.loadjob.operator.budget.BudgetReconciler;
import dev.loadjob.operator.budget.FinalRefusals;
import dev.loadjob.operator.cluster.Caches;
import dev.loadjob.operator.cluster.Clients;
import dev.loadjob.operator.cluster.Controllers;
import dev.loadjob.operator.job.EventLog;
import dev.loadjob.operator.job.FactsCollector;
import dev.loadjob.operator.job.JobReconciler;
import dev.loadjob.operator.lifecycle.Lifecycle;
import dev.loadjob.operator.metrics.Metrics;
import dev.loadjob.operator.pod.LoaderPod;
import dev.loadjob.operator.progress.LogFollower;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.prometheus.metrics.exporter.httpserver.HTTPServer;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The operator's entry point. */
public final class Main {
    private static final Logger LOG = LoggerFactory.getLogger(Main.class);
    private static final int PORT = 8080;
    private static final Duration HEALTH_INTERVAL = Duration.ofSeconds(20);

    private volatile boolean leading;
    private volatile boolean healthy = true;

    private Main() {}

    public static void main(String[] args) {
        try {
            new Main().run(Settings.from(System.getenv().getOrDefault("LOADJOB_SETTINGS", "")));
        } catch (IllegalArgumentException e) {
            die(e.getMessage());
        } catch (IOException | InterruptedException | RuntimeException e) {
            LOG.error("Unexpected failure", e);
            die("The operator cannot go on");
        }
    }

    private void run(Settings settings) throws IOException, InterruptedException {
        Clock clock = Clock.tickMillis(ZoneOffset.UTC);
        KubernetesClient client = Clients.builder().build();
        var controllers = new Controllers(client, settings.watchNamespaces(), clock);
        Caches caches = controllers.caches();
        var registry = new PrometheusRegistry();
        var metrics = new Metrics(registry, caches, clock, () -> leading);
        var api = controllers.api();
        var events = new EventLog(client, clock);
        var loaderPod = new LoaderPod(settings.pods());
        var refusals = new FinalRefusals(waiter -> controllers.wakeJob(waiter.namespace(), waiter.name()));
        var logs = new LogFollower(
                client,
                caches,
                clock,
                pod -> controllers.wakeJob(pod.grant().namespace(), pod.grant().name()));
        var collector = new FactsCollector(caches, api, events, logs, refusals, loaderPod);
        var lifecycle = new Lifecycle(settings.startTimeout());
        var jobs = new JobReconciler(
                controllers, caches, api, events, collector, lifecycle, loaderPod, clock, metrics::written);
        var budgets = new BudgetReconciler(controllers, caches, api, refusals, clock);
        HTTPServer.builder()
                .port(PORT)
                .registry(registry)
                .defaultHandler(this::probe)
                .buildAndStart();

        Runnable resign = Election.win(client, settings.leaseDuration(), () -> die("Lost the lease"));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            LOG.info("Stopping; running loads go on");
            if (leading) {
                controllers.stop();
            }
            resign.run();
        }));
        controllers.start(jobs, budgets);
        leading = true;
        LOG.info("Running the jobs of {}", caches.watchesAll() ? "all namespaces" : settings.watchNamespaces());

        while (true) {
            Thread.sleep(HEALTH_INTERVAL.toMillis());
            healthy = controllers.keepUp();
            if (!healthy) {
                LOG.error("A watch or a work queue has stalled; failing the liveness probe");
            }
        }
    }

    /** Answers /healthz and /readyz alike. A standby is ready too, or a rollout would wait for it for ever. */
    private void probe(HttpExchange exchange) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(healthy ? 200 : 503, -1);
        }
    }

    /** Skips the shutdown hook: all state is in the cluster, and the next start takes it from there. */
    private static void die(@Nullable String why) {
        LOG.error("{}; exiting", why);
        Runtime.getRuntime().halt(1);
    }
}
