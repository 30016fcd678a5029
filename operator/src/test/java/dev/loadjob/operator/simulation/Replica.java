package dev.loadjob.operator.simulation;

import dev.loadjob.api.LoadJob;
import dev.loadjob.api.SessionBudget;
import dev.loadjob.api.SourceSpec;
import dev.loadjob.operator.budget.BudgetReconciler;
import dev.loadjob.operator.budget.FinalRefusals;
import dev.loadjob.operator.cluster.Caches;
import dev.loadjob.operator.cluster.EventMapper;
import dev.loadjob.operator.job.FactsCollector;
import dev.loadjob.operator.job.JobReconciler;
import dev.loadjob.operator.lifecycle.Lifecycle;
import dev.loadjob.operator.pod.LoaderPod;
import dev.loadjob.operator.pod.PodFacts;
import dev.loadjob.operator.progress.Reports;
import dev.loadjob.protocol.Outcome;
import dev.loadjob.protocol.Report;
import dev.loadjob.rules.Digest;
import io.fabric8.kubernetes.api.model.Namespace;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One operator process: the real reconcilers and event mapper, over stand-ins for the SDK's caches and queue that the test drives. */
final class Replica implements Caches, Reports {
    static final Duration START_TIMEOUT = Duration.ofMinutes(5);

    private final World world;
    private final Set<String> watched;
    private final Store<LoadJob>.Cache jobs;
    private final Store<SessionBudget>.Cache budgets;
    private final Store<PodFacts>.Cache pods;
    private final Store<String>.Cache configMaps;
    private final Store<Namespace>.Cache namespaces;
    private final EventMapper mapper;
    private final Map<String, PodFacts> endedPods = new HashMap<>();
    private final JobReconciler jobReconciler;
    private final BudgetReconciler budgetReconciler;
    /** When each job, or budget, is due for a pass. Nothing else brings one, so a lost wake-up shows. */
    private final Map<String, Instant> due = new LinkedHashMap<>();

    private final Set<String> inPass = new HashSet<>();

    /** @param watched empty for all namespaces */
    Replica(World world, Runnable meanwhile, String... watched) {
        this.world = world;
        this.watched = Set.of(watched);
        mapper = new EventMapper(this, this::wake, this::wake);
        jobs = world.jobs.new Cache((before, after) -> wake(ResourceID.fromResource(after == null ? before : after)));
        budgets = world.budgets.new Cache((before, after) -> wake(World.BUDGET));
        configMaps = world.configMaps.new Cache((before, after) -> List.of("shop", "team0", "team1")
                .forEach(namespace -> mapper.configMap(new ResourceID("data", namespace))));
        namespaces = world.namespaces.new Cache((before, after) -> mapper.namespace(after == null ? before : after));
        pods = world.pods.new Cache((before, after) -> {
            if (after == null && before.state() == PodFacts.State.ENDED) {
                endedPods.put(World.key(before), before);
            }
            Optional.of(after == null ? before : after)
                    .filter(this::visible)
                    .ifPresent(pod -> mapper.pod(pod, after == null));
        });
        Map<Store<?>, Store<?>.Cache> cacheOf = Map.of(world.jobs, jobs, world.budgets, budgets, world.pods, pods);
        var api = new WorldApi(
                world, this::watches, meanwhile, store -> cacheOf.get(store).wrote());
        var loaderPod = new LoaderPod(Manifests.SETTINGS);
        var refusals = new FinalRefusals(waiter -> wake(waiter.namespace() + "/" + waiter.name()));
        jobReconciler = new JobReconciler(
                null,
                this,
                api,
                api,
                new FactsCollector(this, api, api, this, refusals, loaderPod),
                new Lifecycle(START_TIMEOUT),
                loaderPod,
                () -> world.now,
                (job, status) -> {});
        budgetReconciler = new BudgetReconciler(null, this, api, refusals, () -> world.now);
        jobs().forEach(job -> mapper.primary(ResourceID.fromResource(job)));
        jobs.seen.keySet().forEach(this::wake);
        budgets.seen.keySet().forEach(this::wake);
    }

    private void wake(ResourceID id) {
        wake(id.getNamespace().map(namespace -> namespace + "/").orElse("") + id.getName());
    }

    void wake(String key) {
        due.put(key, Instant.MIN);
    }

    List<Store<?>.Cache> caches() {
        return List.of(jobs, budgets, pods, configMaps, namespaces);
    }

    List<String> dueNow() {
        return due.keySet().stream()
                .filter(key -> !due.get(key).isAfter(world.now) && !inPass.contains(key))
                .toList();
    }

    Optional<Instant> nextTimer() {
        return due.values().stream().min(Comparator.naturalOrder());
    }

    void pass(String key) {
        due.remove(key);
        inPass.add(key);
        String[] parts = key.split("/", 2);
        Optional<Instant> again = parts.length == 1
                ? budget(key).flatMap(budgetReconciler::reconcile)
                : job(parts[0], parts[1]).flatMap(jobReconciler::reconcile);
        mapper.primary(parts.length == 1 ? new ResourceID(key) : new ResourceID(parts[1], parts[0]));
        again.ifPresent(time -> due.putIfAbsent(key, time));
        inPass.remove(key);
    }

    /** Works with fresh caches until nothing is due. */
    void settle() {
        for (int passes = 0; passes < 10_000; passes++) {
            caches().forEach(cache -> {
                while (cache.advance()) {}
            });
            List<String> keys = dueNow();
            if (keys.isEmpty()) {
                return;
            }
            pass(keys.get(0));
        }
        throw new AssertionError("The operator never comes to rest: " + dueNow());
    }

    @Override
    public Optional<LoadJob> job(String namespace, String name) {
        return jobs.get(namespace + "/" + name).filter(this::visible);
    }

    @Override
    public List<LoadJob> jobs() {
        return jobs.seen.values().stream().filter(this::visible).toList();
    }

    @Override
    public List<LoadJob> jobs(String indexKey) {
        return jobs.indexed(job -> visible(job) && EventMapper.indexKeys(job).contains(indexKey));
    }

    @Override
    public Optional<SessionBudget> budget(String name) {
        return budgets.get(name);
    }

    @Override
    public List<SessionBudget> budgets() {
        return List.copyOf(budgets.seen.values());
    }

    @Override
    public Optional<PodFacts> pod(String namespace, String name) {
        return pods.get(namespace + "/" + name)
                .or(() -> Optional.ofNullable(endedPods.get(namespace + "/" + name)))
                .filter(this::visible);
    }

    @Override
    public List<PodFacts> pods(String indexKey) {
        return pods.indexed(pod -> visible(pod) && EventMapper.indexKeys(pod).contains(indexKey));
    }

    @Override
    public boolean watches(String namespace) {
        return watchesAll() || watched.contains(namespace);
    }

    @Override
    public boolean watchesAll() {
        return watched.isEmpty();
    }

    private boolean visible(LoadJob job) {
        return watches(job.getMetadata().getNamespace());
    }

    private boolean visible(PodFacts pod) {
        return watches(pod.grant().namespace());
    }

    @Override
    public Optional<String> content(String namespace, SourceSpec.ConfigMap source) {
        return configMaps.get(source.name()).map(Digest::of);
    }

    @Override
    public Optional<Namespace> namespace(String name) {
        return namespaces.get(name);
    }

    @Override
    public Optional<Report> latest(PodFacts pod) {
        return Optional.ofNullable(world.progress.get(pod.uid())).filter(report -> report.outcome() == Outcome.Running);
    }

    @Override
    public Optional<Report> last(PodFacts pod) {
        return Optional.ofNullable(world.progress.get(pod.uid())).filter(report -> report.outcome() != Outcome.Running);
    }
}
