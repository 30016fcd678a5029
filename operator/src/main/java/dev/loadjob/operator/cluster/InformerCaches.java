package dev.loadjob.operator.cluster;

import static io.javaoperatorsdk.operator.api.reconciler.Constants.WATCH_ALL_NAMESPACES;

import dev.loadjob.api.LoadJob;
import dev.loadjob.api.SessionBudget;
import dev.loadjob.api.SourceSpec;
import dev.loadjob.operator.pod.PodFacts;
import dev.loadjob.rules.Digest;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Pod;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.informer.ManagedInformerEventSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.stream.Stream;

/** The caches of the SDK's event sources, which both reconcilers share. They look empty until all are full. */
final class InformerCaches implements Caches {
    static final String INDEX = "index";

    final EndedPods endedPods = new EndedPods();
    volatile Map<Class<?>, ManagedInformerEventSource<?, ?, ?>> sources = Map.of();

    /** The SDK's one name for all namespaces may stand here. */
    final Set<String> watched;

    InformerCaches(Set<String> watched) {
        this.watched = new CopyOnWriteArraySet<>(watched);
    }

    @Override
    public boolean watches(String namespace) {
        return watchesAll() || watched.contains(namespace);
    }

    @Override
    public boolean watchesAll() {
        return watched.contains(WATCH_ALL_NAMESPACES);
    }

    @SuppressWarnings("unchecked") // each is stored under its own type
    <T extends HasMetadata> Optional<ManagedInformerEventSource<T, ?, ?>> source(Class<T> type) {
        return Optional.ofNullable((ManagedInformerEventSource<T, ?, ?>) sources.get(type));
    }

    <T extends HasMetadata> Optional<T> get(Class<T> type, ResourceID id) {
        return source(type).flatMap(source -> source.get(id));
    }

    /** The SDK's index does not show this process's own writes, and its {@code get} does. */
    private <T extends HasMetadata> Stream<T> indexed(Class<T> type, String key) {
        return source(type).map(source -> source.byIndex(INDEX, key)).orElse(List.of()).stream()
                .map(found -> get(type, ResourceID.fromResource(found)).orElse(found));
    }

    @Override
    public Optional<LoadJob> job(String namespace, String name) {
        return get(LoadJob.class, new ResourceID(name, namespace));
    }

    @Override
    public List<LoadJob> jobs() {
        return source(LoadJob.class).map(source -> source.list().toList()).orElse(List.of());
    }

    @Override
    public List<LoadJob> jobs(String indexKey) {
        return indexed(LoadJob.class, indexKey).toList();
    }

    @Override
    public Optional<SessionBudget> budget(String name) {
        return get(SessionBudget.class, new ResourceID(name));
    }

    @Override
    public List<SessionBudget> budgets() {
        return source(SessionBudget.class).map(source -> source.list().toList()).orElse(List.of());
    }

    @Override
    public Optional<PodFacts> pod(String namespace, String name) {
        var id = new ResourceID(name, namespace);
        return get(Pod.class, id).flatMap(PodFacts::of).or(() -> endedPods.get(namespace, name));
    }

    @Override
    public List<PodFacts> pods(String indexKey) {
        return indexed(Pod.class, indexKey)
                .flatMap(pod -> PodFacts.of(pod).stream())
                .toList();
    }

    @Override
    public Optional<String> content(String namespace, SourceSpec.ConfigMap source) {
        return get(ConfigMap.class, new ResourceID(source.name(), namespace)).map(map -> {
            var digests = new TreeMap<>(map.getData());
            digests.putAll(map.getBinaryData());
            return source.key() == null ? Digest.of(digests.toString()) : digests.get(source.key());
        });
    }

    @Override
    public Optional<Namespace> namespace(String name) {
        return get(Namespace.class, new ResourceID(name));
    }
}
