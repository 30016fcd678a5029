package dev.loadjob.operator.job;

import dev.loadjob.api.AttemptStatus;
import dev.loadjob.api.LoadJob;
import dev.loadjob.api.LoadJobStatus;
import dev.loadjob.api.Phase;
import dev.loadjob.api.SessionBudget;
import dev.loadjob.api.SlotStatus;
import dev.loadjob.api.SourceSpec;
import dev.loadjob.operator.admission.Waiter;
import dev.loadjob.operator.budget.FinalRefusals;
import dev.loadjob.operator.cluster.ApiServer;
import dev.loadjob.operator.cluster.Caches;
import dev.loadjob.operator.lifecycle.Facts;
import dev.loadjob.operator.lifecycle.Loaders;
import dev.loadjob.operator.lifecycle.Prerequisite;
import dev.loadjob.operator.pod.LoaderPod;
import dev.loadjob.operator.pod.PodFacts;
import dev.loadjob.operator.pod.PodMetadata;
import dev.loadjob.operator.progress.Reports;
import dev.loadjob.protocol.Report;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers a job's facts: from the caches, but from the API server where a stale answer would do harm. */
public final class FactsCollector {
    /** A pod that is still pending after this long is worth a look at its events. */
    private static final Duration SLOW_START = Duration.ofSeconds(2);

    private final Caches caches;
    private final ApiServer api;
    private final Reports reports;
    private final FinalRefusals refusals;
    private final LoaderPod loaderPod;
    private final PodWarnings warnings;

    public FactsCollector(
            Caches caches,
            ApiServer api,
            KubernetesEvents events,
            Reports reports,
            FinalRefusals refusals,
            LoaderPod loaderPod) {
        this.caches = caches;
        this.api = api;
        this.reports = reports;
        this.refusals = refusals;
        this.loaderPod = loaderPod;
        this.warnings = new PodWarnings(events::warning);
    }

    /** @param created a pod that has just been created, which the cache may not have yet */
    Facts collect(LoadJob job, Optional<PodFacts> created, Instant now) {
        Loaders loaders = loaders(job, created);
        Optional<Loaders.Loader> representative = loaders.representative(now);
        Optional<PodFacts> pod = representative.map(Loaders.Loader::pod);
        String budgetName = job.budgetName();
        // Reading the grant after the pod exists means that even a budget made anew will count that pod.
        boolean mayAdmit = job.statusOrDefault().queued()
                ? pod.isPresent()
                : !loaders.unnamed().isEmpty();
        Optional<SessionBudget> budget = mayAdmit ? api.budget(budgetName) : caches.budget(budgetName);
        return new Facts(
                loaderPod.specProblem(job.getSpec()).orElse(null),
                content(job),
                prerequisites(job, now),
                dependencyLoadTime(job),
                budget.orElse(null),
                caches.namespaceLabels(job.getMetadata().getNamespace()),
                Waiter.of(job)
                        .filter(waiter -> refusals.refused(budgetName, waiter))
                        .isPresent(),
                loaders,
                pod.orElse(null),
                representative.flatMap(loaders::report).orElse(null),
                pod.filter(found -> silentlySlow(found, now))
                        .flatMap(found -> warnings.of(found, now))
                        .orElse(null));
    }

    private Loaders loaders(LoadJob job, Optional<PodFacts> created) {
        ObjectMeta meta = job.getMetadata();
        LoadJobStatus status = job.statusOrDefault();
        AttemptStatus attempt = status.attemptOrDefault();
        var named = new ArrayList<PodFacts>();
        var unnamed = new ArrayList<PodFacts>();
        if (status.phase() == Phase.Running || status.queued()) {
            for (SlotStatus slot : attempt.slotsOrDefault()) {
                String name = PodMetadata.podName(meta.getName(), meta.getUid(), attempt.number(), slot.number());
                Optional<PodFacts> cached =
                        created.filter(pod -> pod.name().equals(name)).or(() -> caches.pod(meta.getNamespace(), name));
                Predicate<PodFacts> isNamed = pod -> pod.uid().equals(slot.podUid());
                if (status.queued() || slot.podUid() == null) {
                    cached.ifPresent(status.queued() ? named::add : unnamed::add);
                } else {
                    cached.filter(isNamed)
                            .or(() -> api.pod(meta.getNamespace(), name).filter(isNamed))
                            .ifPresent(named::add);
                }
            }
        }
        return new Loaders(
                named.stream()
                        .map(pod -> new Loaders.Loader(pod, report(pod).orElse(null)))
                        .toList(),
                unnamed);
    }

    private Optional<Report> report(PodFacts pod) {
        if (pod.state() == PodFacts.State.RUNNING) {
            return reports.latest(pod);
        }
        Optional<Report> finalReport = Optional.ofNullable(pod.report());
        return pod.abridged() ? reports.last(pod).or(() -> finalReport) : finalReport;
    }

    private static boolean silentlySlow(PodFacts pod, Instant now) {
        return pod.state() == PodFacts.State.PENDING
                && pod.trouble() == null
                && now.isAfter(pod.created().plus(SLOW_START));
    }

    private @Nullable String content(LoadJob job) {
        SourceSpec.ConfigMap source = job.getSpec().source().configMap();
        return source == null
                ? null
                : caches.content(job.getMetadata().getNamespace(), source).orElse(null);
    }

    private @Nullable Instant dependencyLoadTime(LoadJob job) {
        return Prerequisite.namesIn(job.getSpec()).stream()
                .flatMap(name -> caches.job(job.getMetadata().getNamespace(), name).stream())
                .flatMap(other -> Stream.ofNullable(other.statusOrDefault().lastLoadTime()))
                .max(Comparator.naturalOrder())
                .orElse(null);
    }

    /** What lies behind a job that is Ready does not matter. */
    private Map<String, Prerequisite> prerequisites(LoadJob job, Instant now) {
        Map<String, Prerequisite> found = new HashMap<>();
        List<String> direct = Prerequisite.namesIn(job.getSpec());
        found.put(job.getMetadata().getName(), new Prerequisite(Prerequisite.State.PENDING, direct));
        Deque<String> open = new ArrayDeque<>(direct);
        while (!open.isEmpty()) {
            String name = open.remove();
            Optional<LoadJob> other = found.containsKey(name)
                    ? Optional.empty()
                    : caches.job(job.getMetadata().getNamespace(), name);
            if (other.isPresent()) {
                Prerequisite prerequisite =
                        Prerequisite.of(other.get(), content(other.get()), dependencyLoadTime(other.get()), now);
                found.put(name, prerequisite);
                if (prerequisite.state() != Prerequisite.State.READY) {
                    open.addAll(prerequisite.dependsOn());
                }
            }
        }
        return found;
    }
}
