package dev.loadjob.operator.cluster;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.KubernetesResourceList;
import io.fabric8.kubernetes.api.model.ListOptionsBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.FilterWatchListDeletable;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.fabric8.kubernetes.client.informers.cache.Cache;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One kind of resource, watched in one or more scopes. Readers see this process's own updates at once. */
final class Mirror<T extends HasMetadata> {
    private final long pageSize;
    private final List<Scope> scopes = new CopyOnWriteArrayList<>();
    private final Map<String, T> written = new ConcurrentHashMap<>();

    /** Hears of every change; {@code before} is null for an addition and {@code after} for a deletion. */
    interface Listener<T> {
        void changed(@Nullable T before, @Nullable T after);
    }

    /** @param sources by namespace, or by the empty string for the whole cluster */
    Mirror(
            Map<String, ? extends FilterWatchListDeletable<T, ? extends KubernetesResourceList<T>, ?>> sources,
            long pageSize,
            Consumer<SharedIndexInformer<T>> setUp) {
        this.pageSize = pageSize;
        for (var entry : sources.entrySet()) {
            FilterWatchListDeletable<T, ? extends KubernetesResourceList<T>, ?> source = entry.getValue();
            SharedIndexInformer<T> informer = source.withLimit(pageSize).runnableInformer(0);
            setUp.accept(informer);
            scopes.add(new Scope(entry.getKey(), source, informer));
        }
        listen((before, after) -> {
            T seen = after == null ? requireNonNull(before) : after;
            written.computeIfPresent(
                    Cache.metaNamespaceKeyFunc(seen),
                    (key, own) -> after != null && version(own) > version(seen) ? own : null);
        });
    }

    void listen(Listener<T> listener) {
        var handler = new ResourceEventHandler<T>() {
            @Override
            public void onAdd(T added) {
                listener.changed(null, added);
            }

            @Override
            public void onUpdate(T before, T after) {
                listener.changed(before, after);
            }

            @Override
            public void onDelete(T deleted, boolean finalStateUnknown) {
                listener.changed(deleted, null);
            }
        };
        scopes.forEach(scope -> scope.informer.addEventHandler(handler));
    }

    /** Only before the start. */
    void drop(String namespace) {
        scopes.removeIf(scope -> scope.namespace.equals(namespace));
    }

    /** Returns once the caches are full. */
    void start() {
        scopes.forEach(scope -> scope.informer.run());
    }

    void stop() {
        scopes.forEach(scope -> scope.informer.stop());
    }

    Optional<T> get(@Nullable String namespace, String name) {
        String key = Cache.namespaceKeyFunc(namespace, name);
        return scopes.stream()
                .map(scope -> scope.informer.getStore().getByKey(key))
                .filter(Objects::nonNull)
                .findAny()
                .map(this::freshest);
    }

    List<T> list() {
        return scopes.stream()
                .flatMap(scope -> scope.informer.getStore().list().stream())
                .map(this::freshest)
                .toList();
    }

    List<T> byIndex(String index, String key) {
        return scopes.stream()
                .flatMap(scope -> scope.informer.getIndexer().byIndex(index, key).stream())
                .map(this::freshest)
                .toList();
    }

    /** Keeps the API server's answer to an update until the watch has caught up with it. */
    void remember(T updated) {
        String key = Cache.metaNamespaceKeyFunc(updated);
        written.put(key, updated);
        if (get(updated.getMetadata().getNamespace(), updated.getMetadata().getName())
                .filter(seen -> seen == updated)
                .isEmpty()) {
            written.remove(key, updated);
        }
    }

    private T freshest(T watched) {
        T own = written.isEmpty() ? null : written.get(Cache.metaNamespaceKeyFunc(watched));
        return own != null && version(own) > version(watched) ? own : watched;
    }

    private static long version(HasMetadata resource) {
        return Long.parseLong(resource.getMetadata().getResourceVersion());
    }

    /** Compares each watch that stands still with the next page of a live list; call it at intervals, from one thread. */
    boolean keepsUp(Instant now) {
        return scopes.stream().filter(scope -> !scope.keepsUp(now)).count() == 0;
    }

    private final class Scope {
        private final String namespace;
        private final FilterWatchListDeletable<T, ? extends KubernetesResourceList<T>, ?> source;
        private final SharedIndexInformer<T> informer;
        private final WatchLag lag = new WatchLag();
        private @Nullable String nextPage;

        Scope(
                String namespace,
                FilterWatchListDeletable<T, ? extends KubernetesResourceList<T>, ?> source,
                SharedIndexInformer<T> informer) {
            this.namespace = namespace;
            this.source = source;
            this.informer = informer;
        }

        boolean keepsUp(Instant now) {
            if (!informer.isRunning()) {
                return false;
            }
            long newest = lag.standsAt(watchedVersion()) ? newestOnNextPage() : 0;
            return lag.keepsUp(watchedVersion(), newest, now);
        }

        private long watchedVersion() {
            return Long.parseLong(informer.lastSyncResourceVersion());
        }

        private long newestOnNextPage() {
            try {
                KubernetesResourceList<T> page = source.list(new ListOptionsBuilder()
                        .withLimit(pageSize)
                        .withContinue(nextPage)
                        .build());
                String token = page.getMetadata().getContinue();
                nextPage = token == null || token.isEmpty() ? null : token;
                return page.getItems().stream().mapToLong(Mirror::version).max().orElse(0);
            } catch (KubernetesClientException expiredOrUnreachable) {
                nextPage = null;
                return 0;
            }
        }
    }
}
