package dev.loadjob.operator.cluster;

import dev.loadjob.api.LoadJob;
import dev.loadjob.api.LoadJobStatus;
import dev.loadjob.api.Phase;
import dev.loadjob.api.SessionBudget;
import dev.loadjob.operator.pod.PodFacts;
import io.fabric8.kubernetes.api.model.Namespace;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Wakes the other jobs and budgets that a change concerns. The SDK's own mappers reach only one controller, and it
 * drops the events up to this process's own write. So this compares the cache with what it saw last.
 */
public final class EventMapper {
    /** All that a budget or a dependent job reads of a job; progress is not among it. */
    private record Claim(String budget, List<?> details) {}

    private final Caches caches;
    private final Consumer<ResourceID> wake;
    private final Consumer<ResourceID> wakeLater;
    private final Map<ResourceID, Claim> claims = new HashMap<>();
    private final Map<ResourceID, SessionBudget> budgets = new HashMap<>();

    /** @param wakeLater takes the jobs that a change concerns by the thousand, and none urgently */
    public EventMapper(Caches caches, Consumer<ResourceID> wake, Consumer<ResourceID> wakeLater) {
        this.caches = caches;
        this.wake = wake;
        this.wakeLater = wakeLater;
    }

    /** What a job refers to. No key depends on the latest write of its status, which an index may not show yet. */
    public static List<String> indexKeys(LoadJob job) {
        String namespace = job.getMetadata().getNamespace();
        var spec = job.getSpec();
        var restore = job.statusOrDefault().restore();
        List<String> keys = new ArrayList<>(List.of(namespace, budgetKey(spec.budgetNameOrDefault())));
        spec.dependsOnOrDefault().forEach(needed -> keys.add(namespace + "/job/" + needed.name()));
        if (spec.source().configMap() != null) {
            keys.add(namespace + "/configMap/" + spec.source().configMap().name());
        }
        if (restore != null) {
            keys.add(budgetKey(restore.budgetName()));
        }
        return keys;
    }

    /** Pods that have ended pile up, and are no concern of their budget's. */
    public static List<String> indexKeys(PodFacts pod) {
        String job = pod.grant().uid();
        return pod.state() == PodFacts.State.ENDED ? List.of(job) : List.of(job, budgetKey(pod.budget()));
    }

    public static String budgetKey(String name) {
        return "/budget/" + name;
    }

    /** Call it after each pass over a job or a budget, also a deleted one. */
    public synchronized void primary(ResourceID id) {
        id.getNamespace().ifPresentOrElse(namespace -> job(namespace, id), () -> budget(id));
    }

    private void job(String namespace, ResourceID id) {
        Claim after =
                caches.job(namespace, id.getName()).map(EventMapper::claim).orElse(null);
        Claim before = after == null ? claims.remove(id) : claims.put(id, after);
        if (!Objects.equals(before, after)) {
            Stream.of(before, after)
                    .filter(Objects::nonNull)
                    .map(claim -> new ResourceID(claim.budget()))
                    .distinct()
                    .forEach(wake);
            jobs(namespace + "/job/" + id.getName(), job -> true).forEach(wake);
        }
    }

    private static Claim claim(LoadJob job) {
        LoadJobStatus status = job.statusOrDefault();
        return new Claim(
                job.budgetName(),
                Arrays.asList(
                        job.getMetadata().getUid(),
                        job.getMetadata().getGeneration(),
                        job.gone(),
                        status.observedGeneration(),
                        status.reason(),
                        status.sessions(),
                        status.attempt(),
                        status.run(),
                        status.lastLoadTime(),
                        status.ready(),
                        status.follow() == null ? null : status.follow().idle(),
                        status.admission() == null ? null : status.admission().deadline()));
    }

    private void budget(ResourceID id) {
        SessionBudget after = caches.budget(id.getName()).orElse(null);
        SessionBudget before = after == null ? budgets.remove(id) : budgets.put(id, after);
        if (after != null) {
            after.holders().stream()
                    .filter(holder -> before == null || !before.holders().contains(holder))
                    .forEach(holder -> wake.accept(new ResourceID(holder.name(), holder.namespace())));
        }
        var was = behind(before);
        var is = behind(after);
        Stream.concat(was.keySet().stream(), is.keySet().stream())
                .filter(key -> !Objects.equals(was.get(key), is.get(key)))
                .map(key -> key.split("/", 2))
                .forEach(key -> wakeLater.accept(new ResourceID(key[1], key[0])));
        if (before == null || after == null || !before.getSpec().equals(after.getSpec())) {
            jobs(budgetKey(id.getName()), job -> job.statusOrDefault().phase() == Phase.Waiting)
                    .forEach(wakeLater);
        }
    }

    private static Map<String, String> behind(@Nullable SessionBudget budget) {
        return budget == null ? Map.of() : budget.behind();
    }

    public void pod(PodFacts pod, boolean deleted) {
        if (deleted || pod.deleteBy() != null || pod.started()) {
            wake.accept(new ResourceID(pod.budget()));
        }
        wake.accept(new ResourceID(pod.grant().name(), pod.grant().namespace()));
    }

    public void configMap(ResourceID id) {
        jobs(id.getNamespace().orElseThrow() + "/configMap/" + id.getName(), job -> true)
                .forEach(wake);
    }

    public void namespace(Namespace changed) {
        String name = changed.getMetadata().getName();
        caches.budgets().stream().map(ResourceID::fromResource).forEach(wake);
        jobs(name, job -> job.hasFinalizer(LoadJob.FINALIZER)).forEach(wake);
        jobs(name, job -> job.statusOrDefault().queued()).forEach(wakeLater);
    }

    private Stream<ResourceID> jobs(String indexKey, Predicate<LoadJob> concerned) {
        return caches.jobs(indexKey).stream().filter(concerned).map(ResourceID::fromResource);
    }
}
