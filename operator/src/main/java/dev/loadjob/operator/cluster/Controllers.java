package dev.loadjob.operator.cluster;

import static io.javaoperatorsdk.operator.api.reconciler.Constants.DEFAULT_NAMESPACES_SET;
import static io.javaoperatorsdk.operator.api.reconciler.Constants.WATCH_ALL_NAMESPACES;
import static java.util.Objects.requireNonNull;

import dev.loadjob.api.LoadJob;
import dev.loadjob.api.SessionBudget;
import dev.loadjob.operator.pod.PodFacts;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.javaoperatorsdk.operator.Operator;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.ManagedInformerEventSource;
import io.javaoperatorsdk.operator.processing.retry.GenericRetry;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.function.BiConsumer;

/** The SDK's two controllers, of jobs and of budgets, and their event sources. Each kind is watched by one of them. */
public final class Controllers {
    private static final int THREADS = 8;
    /** Every change wakes whom it concerns; this is only a safety net. */
    private static final Duration RESYNC = Duration.ofMinutes(10);

    final EventMapper mapper;
    final CountDownLatch cachesFull = new CountDownLatch(1);
    private final InformerCaches caches;
    private final KubernetesApi api;
    private final InstantSource clock;
    private final Operator operator;
    private final Wakeups<LoadJob> jobs;
    private final Wakeups<SessionBudget> budgets;
    private final Map<Class<?>, ManagedInformerEventSource<?, ?, ?>> sources = new HashMap<>();
    private final List<DeadWatchCheck> checks = new ArrayList<>();

    /** @param watched the namespaces whose jobs to run; empty for all */
    public Controllers(KubernetesClient client, Set<String> watched, InstantSource clock) {
        this.clock = clock;
        caches = new InformerCaches(watched.isEmpty() ? DEFAULT_NAMESPACES_SET : watched);
        api = new KubernetesApi(client, caches);
        jobs = new Wakeups<>(id -> caches.get(LoadJob.class, id), clock);
        budgets = new Wakeups<>(id -> caches.get(SessionBudget.class, id), clock);
        mapper = new EventMapper(caches, id -> queueOf(id).now(id), jobs::later);
        operator = new Operator(config -> config.withKubernetesClient(client)
                .withCloseClientOnStop(false)
                .withConcurrentReconciliationThreads(THREADS)
                .withReconciliationTerminationTimeout(Duration.ofSeconds(3)));
    }

    public Caches caches() {
        return caches;
    }

    public ApiServer api() {
        return api;
    }

    public void wakeJob(String namespace, String name) {
        jobs.now(new ResourceID(name, namespace));
    }

    Wakeups<?> queueOf(ResourceID id) {
        return id.getNamespace().isPresent() ? jobs : budgets;
    }

    public void start(AbstractReconciler<LoadJob> jobReconciler, AbstractReconciler<SessionBudget> budgetReconciler) {
        // A deleted namespace takes its Role along, and the SDK would not start.
        caches.watched.removeIf(api::isForbidden);
        register(budgetReconciler, DEFAULT_NAMESPACES_SET);
        if (!caches.watched.isEmpty()) {
            register(jobReconciler, caches.watched);
        }
        operator.start();
        caches.sources = Map.copyOf(sources);
        caches.jobs().forEach(job -> mapper.primary(ResourceID.fromResource(job)));
        cachesFull.countDown();
    }

    /** Only in the mode of all events does the SDK pass on a deleted job whose finalizer it does not manage. */
    private void register(AbstractReconciler<?> reconciler, Set<String> watched) {
        operator.register(
                reconciler,
                config -> config.settingNamespaces(watched)
                        .withGenerationAware(false)
                        .withTriggerReconcilerOnAllEvents(true)
                        .withInformerListLimit(KubernetesApi.pageSize(LoadJob.class))
                        .withReconciliationMaxInterval(RESYNC)
                        .withRetry(new GenericRetry().withoutMaxAttempts().setMaxInterval(10_000)));
    }

    public void stop() {
        operator.stop();
    }

    /** False once a watch or a queue has stalled. It asks the API server, so call it at intervals. */
    public boolean keepUp() {
        return jobs.keepUp() && budgets.keepUp() && checks.stream().allMatch(check -> check.keepsUp(clock.instant()));
    }

    @SuppressWarnings("unchecked") // P is the type that has just been tested
    <P extends HasMetadata> List<EventSource<?, P>> eventSources(EventSourceContext<P> context) {
        var primary = (ManagedInformerEventSource<P, ?, ?>) context.getPrimaryCache();
        add(primary, context);
        if (context.getPrimaryResourceClass() == SessionBudget.class) {
            var namespaces = watch(context, Namespace.class, (changed, deleted) -> mapper.namespace(changed));
            return List.of((Wakeups<P>) budgets, namespaces);
        }
        primary.addIndexer(InformerCaches.INDEX, job -> EventMapper.indexKeys((LoadJob) job));
        var pods = watch(context, Pod.class, (pod, deleted) -> {
            if (deleted) {
                caches.endedPods.deleted(pod, clock.instant());
            }
            PodFacts.of(pod).ifPresent(facts -> mapper.pod(facts, deleted));
        });
        pods.addIndexer(
                InformerCaches.INDEX,
                pod -> PodFacts.of(pod).map(EventMapper::indexKeys).orElse(List.of()));
        var maps = watch(context, ConfigMap.class, (map, deleted) -> mapper.configMap(ResourceID.fromResource(map)));
        return List.of((Wakeups<P>) jobs, pods, maps);
    }

    /** The listener hears of each change, and whether it is a deletion. */
    private <R extends HasMetadata, P extends HasMetadata> InformerEventSource<R, P> watch(
            EventSourceContext<P> context, Class<R> type, BiConsumer<R, Boolean> listener) {
        var config = InformerEventSourceConfiguration.from(type, context.getPrimaryResourceClass())
                .withLabelSelector(KubernetesApi.selector(type))
                .withInformerListLimit(KubernetesApi.pageSize(type))
                .withSecondaryToPrimaryMapper(changed -> {
                    listener.accept(changed, false);
                    return Set.of();
                })
                .withPrimaryToSecondaryMapper(primary -> Set.of())
                .withOnDeleteFilter((deleted, unseen) -> {
                    listener.accept(deleted, true);
                    return false;
                });
        var source = new InformerEventSource<>(config.build(), context);
        add(source, context);
        return source;
    }

    /** An indexer is the only hook that hears of every change, this process's own included. */
    private void add(ManagedInformerEventSource<?, ?, ?> source, EventSourceContext<?> context) {
        sources.put(source.resourceType(), source);
        Map<String, DeadWatchCheck> byNamespace = new HashMap<>();
        for (String name : context.getControllerConfiguration().getEffectiveNamespaces()) {
            byNamespace.put(name, new DeadWatchCheck(token -> api.page(source.resourceType(), name, token)));
        }
        checks.addAll(byNamespace.values());
        source.addIndexer("heard", resource -> {
            DeadWatchCheck ofAll = byNamespace.get(WATCH_ALL_NAMESPACES);
            requireNonNull(byNamespace.getOrDefault(resource.getMetadata().getNamespace(), ofAll))
                    .heard(resource);
            return List.of();
        });
    }
}
