package dev.loadjob.operator.main;

import dev.loadjob.api.LoadJob;
import dev.loadjob.api.SessionBudget;
import dev.loadjob.operator.budget.BudgetReconciler;
import dev.loadjob.operator.budget.LastTries;
import dev.loadjob.operator.cluster.KubernetesApi;
import dev.loadjob.operator.cluster.Watches;
import dev.loadjob.operator.job.FactFinder;
import dev.loadjob.operator.job.JobReconciler;
import dev.loadjob.operator.lifecycle.Lifecycle;
import dev.loadjob.operator.metrics.Metrics;
import dev.loadjob.operator.pod.LoaderPod;
import dev.loadjob.operator.progress.LogFollower;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.javaoperatorsdk.operator.Operator;
import io.javaoperatorsdk.operator.api.config.ControllerConfigurationOverrider;
import io.javaoperatorsdk.operator.processing.retry.GenericRetry;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/** All that only the leader runs. */
final class Reconcilers {
    private static final int THREADS = 8;
    /** Every change wakes whom it concerns; this is only the net below that. */
    private static final Duration RESYNC = Duration.ofMinutes(10);

    private final Watches watches;
    private final Operator operator;
    private final Controller<LoadJob> jobs;
    private final Controller<SessionBudget> budgets;
    private final List<String> watched;

    Reconcilers(KubernetesClient client, Watches watches, Metrics metrics, Settings settings, Clock clock) {
        this.watches = watches;
        this.watched = settings.watched();
        var api = new KubernetesApi(client, watches, clock);
        var loaderPod = new LoaderPod(settings.pods());
        var lastTries = new LastTries(waiter -> wakeJob(waiter.namespace(), waiter.name()));
        var logs = new LogFollower(
                client,
                watches,
                clock,
                pod -> wakeJob(pod.grant().namespace(), pod.grant().name()));
        var finder = new FactFinder(watches, api, logs, lastTries, loaderPod);
        var jobReconciler = new JobReconciler(
                watches, api, finder, new Lifecycle(settings.startTimeout()), loaderPod, clock, metrics::written);
        var budgetReconciler =
                new BudgetReconciler(watches, api, lastTries, clock, grant -> wakeJob(grant.namespace(), grant.name()));
        jobs = new Controller.Jobs(jobReconciler, clock);
        budgets = new Controller.Budgets(budgetReconciler, clock);
        operator = new Operator(config -> config.withKubernetesClient(client)
                .withCloseClientOnStop(false)
                .withConcurrentReconciliationThreads(THREADS)
                .withReconciliationTerminationTimeout(Duration.ofSeconds(3)));
    }

    private void wakeJob(String namespace, String name) {
        jobs.wake(namespace, name);
    }

    void start() {
        Set<String> allowed = watches.dropForbidden();
        watches.start(new Routes(watches, this::wakeJob, jobs::wakeAtLeisure, name -> budgets.wake(null, name)));
        operator.register(budgets, config -> common(config, "budgets"));
        if (watched.isEmpty()) {
            operator.register(jobs, config -> common(config, "jobs"));
        } else if (!allowed.isEmpty()) {
            operator.register(jobs, config -> common(config.settingNamespaces(allowed), "jobs"));
        }
        operator.start();
    }

    private static void common(ControllerConfigurationOverrider<?> config, String name) {
        config.withName(name)
                .withReconciliationMaxInterval(RESYNC)
                .withRetry(new GenericRetry()
                        .withoutMaxAttempts()
                        .setMaxInterval(Duration.ofMinutes(1).toMillis()));
    }

    void stop() {
        operator.stop();
        watches.stop();
    }

    /** Asks the API server, so call it at intervals. */
    boolean healthy() {
        return watches.keepUp()
                && jobs.answers(id ->
                        watches.job(id.getNamespace().orElse(""), id.getName()).isPresent())
                && budgets.answers(id -> watches.budget(id.getName()).isPresent());
    }
}
