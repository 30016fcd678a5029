package dev.loadjob.operator.metrics;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loadjob.api.FileCounts;
import dev.loadjob.api.FollowStatus;
import dev.loadjob.api.LoadJob;
import dev.loadjob.api.LoadJobStatus;
import dev.loadjob.api.PastRun;
import dev.loadjob.api.Phase;
import dev.loadjob.api.Reason;
import dev.loadjob.api.Rows;
import dev.loadjob.api.RunStatus;
import dev.loadjob.api.SessionBudget;
import dev.loadjob.api.SessionBudgetStatus;
import dev.loadjob.operator.cluster.Caches;
import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Gauges are read from the caches at each scrape, so none outlives its object. Counters follow status writes. */
public final class Metrics {
    private static final Map<String, ToLongFunction<Rows>> RESULTS = Map.of(
            "inserted", Rows::inserted,
            "updated", Rows::updated,
            "unchanged", Rows::unchanged,
            "deleted", Rows::deleted,
            "skipped", Rows::skipped,
            "rejected", Rows::rejected,
            "pruned", Rows::pruned);

    private final PrometheusRegistry registry;
    private final Caches caches;
    private final InstantSource clock;
    private final Histogram waits;
    private final Counter runs;
    private final Counter rows;
    private final CountedRows counted = new CountedRows();

    public Metrics(PrometheusRegistry registry, Caches caches, InstantSource clock, BooleanSupplier leading) {
        this.registry = registry;
        this.caches = caches;
        this.clock = clock;
        waits = Histogram.builder()
                .name("loadjob_admission_wait_seconds")
                .help("Time from a job's first try to its pod.")
                .labelNames("budget")
                .classicOnly()
                .classicUpperBounds(0.5, 2, 10, 30, 60, 300, 900, 3600, 14_400)
                .register(registry);
        runs = Counter.builder()
                .name("loadjob_runs_total")
                .help("Runs that have ended.")
                .labelNames("namespace", "outcome", "reason")
                .register(registry);
        rows = Counter.builder()
                .name("loadjob_rows_total")
                .help("What became of the records read.")
                .labelNames("namespace", "result")
                .register(registry);
        gauge("loadjob_leader", "1 on the replica that leads.", out -> out.call(leading.getAsBoolean() ? 1 : 0));
        budgetGauges();
        jobGauges();
    }

    private void budgetGauges() {
        perBudget(
                "loadjob_budget_sessions_allowed",
                "A budget's maxSessions.",
                budget -> Optional.of(budget.getSpec().maxSessions()));
        perBudget(
                "loadjob_budget_sessions_used",
                "Sessions granted.",
                budget -> Optional.ofNullable(budget.getStatus()).map(SessionBudgetStatus::usedSessions));
        perBudget(
                "loadjob_budget_jobs_running",
                "Jobs that hold sessions.",
                budget -> Optional.ofNullable(budget.getStatus()).map(SessionBudgetStatus::runningJobs));
        perBudget(
                "loadjob_budget_jobs_waiting",
                "Jobs in the queue.",
                budget -> Optional.ofNullable(budget.getStatus()).map(SessionBudgetStatus::waitingJobs));
    }

    private void perBudget(String name, String help, Function<SessionBudget, Optional<Integer>> value) {
        gauge(
                name,
                help,
                out -> caches.budgets()
                        .forEach(budget -> out.call(
                                value.apply(budget).orElse(0),
                                budget.getMetadata().getName())),
                "budget");
    }

    private void jobGauges() {
        gauge("loadjob_jobs", "Jobs by phase.", this::countPhases, "namespace", "phase");
        perJob(
                "loadjob_last_success_timestamp_seconds",
                "When a job last succeeded.",
                status -> Optional.ofNullable(status.lastSuccessfulTime()).map(Instant::getEpochSecond));
        perJob(
                "loadjob_not_moving",
                "For each running job, 1 if its loader is held up.",
                status -> Optional.of(Reason.NotMoving.name().equals(status.reason()) ? 1 : 0)
                        .filter(unused -> status.phase() == Phase.Running));
        perJob(
                "loadjob_follow_lag_seconds",
                "How long ago a follower found the oldest of what it has yet to load.",
                status -> Optional.ofNullable(status.follow()).map(FollowStatus::lagSeconds));
        perJob(
                "loadjob_follow_backlog_files",
                "Files that a follower has found and not yet loaded.",
                status -> Optional.ofNullable(status.follow()).map(FollowStatus::backlogFiles));
        perJob(
                "loadjob_follow_backlog_bytes",
                "Bytes that a follower has found and not yet loaded.",
                status -> Optional.ofNullable(status.follow()).map(FollowStatus::backlogBytes));
        perJob(
                "loadjob_skipped_files",
                "Bad files that a job with onFileError Skip has set aside.",
                status -> Optional.ofNullable(status.files())
                        .map(FileCounts::skipped)
                        .filter(count -> count > 0));
        gauge(
                "loadjob_failed",
                "1 for each job that is Failed, or is trying again by itself.",
                this::failures,
                "namespace",
                "name",
                "reason");
    }

    private void countPhases(GaugeWithCallback.Callback out) {
        Map<List<String>, Integer> counts = new HashMap<>();
        for (LoadJob job : caches.jobs()) {
            counts.merge(
                    List.of(
                            job.getMetadata().getNamespace(),
                            requireNonNullElse(job.statusOrDefault().phase(), Phase.Waiting)
                                    .name()),
                    1,
                    Integer::sum);
        }
        counts.forEach((labels, count) -> out.call(count, labels.toArray(String[]::new)));
    }

    private void perJob(String name, String help, Function<LoadJobStatus, Optional<? extends Number>> value) {
        gauge(
                name,
                help,
                out -> caches.jobs()
                        .forEach(job -> value.apply(job.statusOrDefault())
                                .ifPresent(number -> out.call(
                                        number.doubleValue(),
                                        job.getMetadata().getNamespace(),
                                        job.getMetadata().getName()))),
                "namespace",
                "name");
    }

    private void failures(GaugeWithCallback.Callback out) {
        for (LoadJob job : caches.jobs()) {
            failure(job.statusOrDefault())
                    .ifPresent(reason -> out.call(
                            1,
                            job.getMetadata().getNamespace(),
                            job.getMetadata().getName(),
                            reason));
        }
    }

    /** A job that fails on a short schedule is never Failed for long, so a retry that no one asked for still counts as failed. */
    private static Optional<String> failure(LoadJobStatus status) {
        if (status.phase() == Phase.Failed) {
            return Optional.ofNullable(status.reason());
        }
        boolean unasked = status.run() != null
                && status.phase() != Phase.Suspended
                && (status.run().trigger() == RunStatus.Trigger.Scheduled
                        || status.run().trigger() == RunStatus.Trigger.Dependency);
        return Stream.ofNullable(unasked && !status.ready() ? status.history() : null)
                .flatMap(List::stream)
                .findFirst()
                .filter(last -> last.phase() == Phase.Failed)
                .map(PastRun::reason);
    }

    private void gauge(String name, String help, Consumer<GaugeWithCallback.Callback> values, String... labels) {
        GaugeWithCallback.builder()
                .name(name)
                .help(help)
                .labelNames(labels)
                .callback(values)
                .register(registry);
    }

    /** Counts what has happened between a job's old status and its new one. */
    public void written(LoadJob job, LoadJobStatus after) {
        LoadJobStatus before = job.statusOrDefault();
        String namespace = job.getMetadata().getNamespace();
        if (after.phase() == Phase.Running && before.phase() != Phase.Running && after.admission() != null) {
            waits.labelValues(job.budgetName())
                    .observe(Duration.between(after.admission().waitingSince(), clock.instant())
                                    .toMillis()
                            / 1000.0);
        }
        if (after.completionTime() != null && !after.completionTime().equals(before.completionTime())) {
            PastRun ended = requireNonNull(after.history()).get(0);
            runs.labelValues(namespace, ended.phase().name(), ended.reason()).inc();
        }
        Rows old = counted.in(job, after);
        if (after.rows() != null) {
            RESULTS.forEach((result, count) -> rows.labelValues(namespace, result)
                    .inc(Math.max(0, count.applyAsLong(after.rowsOrDefault()) - count.applyAsLong(old))));
        }
    }
}
