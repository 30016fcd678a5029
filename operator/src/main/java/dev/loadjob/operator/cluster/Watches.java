package dev.loadjob.operator.cluster;

import static java.util.Objects.requireNonNull;

import dev.loadjob.api.LoadJob;
import dev.loadjob.api.SessionBudget;
import dev.loadjob.api.SourceSpec;
import dev.loadjob.operator.pod.PodFacts;
import dev.loadjob.operator.pod.PodMarks;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.KubernetesResourceList;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.FilterWatchListDeletable;
import io.fabric8.kubernetes.client.dsl.Resource;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The caches that both reconcilers read, so that each judges from the very change that woke it. */
public final class Watches implements Caches {
    private static final String BY_JOB = "job";

    final Mirror<LoadJob> jobs;
    final Mirror<SessionBudget> budgets;
    final Mirror<Pod> pods;
    private final Mirror<ConfigMap> configMaps;
    private final Mirror<Namespace> namespaces;
    private final EndedPods endedPods = new EndedPods();
    private final KubernetesClient client;
    private final List<String> watched;
    private final InstantSource clock;

    /** @param watched the namespaces to watch; empty for all */
    public Watches(KubernetesClient client, List<String> watched, InstantSource clock) {
        this.client = client;
        this.watched = watched;
        this.clock = clock;
        jobs = new Mirror<>(scopes(LoadJob.class, Map.of()), informer -> {});
        budgets = new Mirror<>(List.of(client.resources(SessionBudget.class)), informer -> {});
        pods = new Mirror<>(
                loaderPodScopes(),
                informer -> informer.addIndexers(Map.of(
                        BY_JOB, pod -> List.of(pod.getMetadata().getLabels().getOrDefault(PodMarks.JOB_UID, "")))));
        configMaps =
                new Mirror<>(scopes(ConfigMap.class, Map.of()), informer -> informer.itemStore(new ConfigMapDigests()));
        namespaces = new Mirror<>(List.of(client.namespaces()), informer -> {});
    }

    List<FilterWatchListDeletable<Pod, KubernetesResourceList<Pod>, Resource<Pod>>> loaderPodScopes() {
        return scopes(Pod.class, Map.of(PodMarks.MANAGED_BY, PodMarks.OPERATOR));
    }

    private <T extends HasMetadata> List<FilterWatchListDeletable<T, KubernetesResourceList<T>, Resource<T>>> scopes(
            Class<T> type, Map<String, String> labels) {
        var all = client.resources(type);
        return watched.isEmpty()
                ? List.of(all.inAnyNamespace().withLabels(labels))
                : watched.stream()
                        .map(namespace -> all.inNamespace(namespace).withLabels(labels))
                        .toList();
    }

    boolean covers(String namespace) {
        return watched.isEmpty() || watched.contains(namespace);
    }

    /** Returns once the caches are full. */
    public void start(Changes changes) {
        jobs.listen(changes::job);
        budgets.listen(changes::budget);
        pods.listen((before, after) -> {
            Pod pod = after == null ? requireNonNull(before) : after;
            if (after == null) {
                endedPods.deleted(pod, clock.instant());
            }
            PodFacts.of(pod).ifPresent(facts -> changes.pod(facts, after == null));
        });
        configMaps.listen((before, after) -> {
            ObjectMeta meta = (after == null ? requireNonNull(before) : after).getMetadata();
            changes.configMap(meta.getNamespace(), meta.getName());
        });
        namespaces.listen((before, after) -> {
            if (after != null
                    && (before == null
                            || !before.getMetadata()
                                    .getLabels()
                                    .equals(after.getMetadata().getLabels()))) {
                changes.namespaceLabels(after.getMetadata().getName());
            }
        });
        // Jobs last: until they are there, the others' additions have no one to wake.
        Stream.of(namespaces, configMaps, pods, budgets, jobs).forEach(Mirror::start);
    }

    public void stop() {
        Stream.of(namespaces, configMaps, pods, budgets, jobs).forEach(Mirror::stop);
    }

    /** False once a watch has died unnoticed. It asks the API server, so call it at intervals. */
    public boolean keepUp() {
        return Stream.of(namespaces, configMaps, pods, budgets, jobs)
                .allMatch(mirror -> mirror.keepsUp(clock.instant()));
    }

    @Override
    public Optional<LoadJob> job(String namespace, String name) {
        return jobs.get(namespace, name);
    }

    @Override
    public List<LoadJob> jobs() {
        return jobs.list();
    }

    @Override
    public Optional<SessionBudget> budget(String name) {
        return budgets.get(null, name);
    }

    @Override
    public List<SessionBudget> budgets() {
        return budgets.list();
    }

    @Override
    public Optional<PodFacts> pod(String namespace, String name) {
        return pods.get(namespace, name).flatMap(PodFacts::of).or(() -> endedPods.get(namespace, name));
    }

    @Override
    public List<PodFacts> podsOf(String jobUid) {
        return pods.byIndex(BY_JOB, jobUid).stream()
                .flatMap(pod -> PodFacts.of(pod).stream())
                .toList();
    }

    @Override
    public Optional<String> content(String namespace, SourceSpec.ConfigMap source) {
        return configMaps
                .get(namespace, source.name())
                .map(digests -> digests.getData().get(source.key()));
    }

    @Override
    public Map<String, String> namespaceLabels(String namespace) {
        return namespaces
                .get(null, namespace)
                .map(found -> found.getMetadata().getLabels())
                .orElse(Map.of());
    }
}
