package dev.loadjob.operator.job;

import dev.loadjob.api.LoadJob;
import dev.loadjob.api.LoadJobStatus;
import dev.loadjob.operator.cluster.AbstractReconciler;
import dev.loadjob.operator.cluster.ApiServer;
import dev.loadjob.operator.cluster.Caches;
import dev.loadjob.operator.cluster.Controllers;
import dev.loadjob.operator.cluster.PodRefusedException;
import dev.loadjob.operator.lifecycle.DroppedIndexes;
import dev.loadjob.operator.lifecycle.Facts;
import dev.loadjob.operator.lifecycle.Lifecycle;
import dev.loadjob.operator.lifecycle.PodAction;
import dev.loadjob.operator.lifecycle.Step;
import dev.loadjob.operator.pod.Launch;
import dev.loadjob.operator.pod.LoaderPod;
import dev.loadjob.operator.pod.PodFacts;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Takes a job one step on. Nothing that can hold a session happens before the status that allows it is stored. */
public final class JobReconciler extends AbstractReconciler<LoadJob> {
    private final Caches caches;
    private final ApiServer api;
    private final KubernetesEvents events;
    private final FactsCollector collector;
    private final Lifecycle lifecycle;
    private final LoaderPod loaderPod;
    private final BiConsumer<LoadJob, LoadJobStatus> onWritten;

    /** @param onWritten gets the job as it was, and the status that this operator has stored in its place */
    public JobReconciler(
            Controllers controllers,
            Caches caches,
            ApiServer api,
            KubernetesEvents events,
            FactsCollector collector,
            Lifecycle lifecycle,
            LoaderPod loaderPod,
            InstantSource clock,
            BiConsumer<LoadJob, LoadJobStatus> onWritten) {
        super(controllers, clock);
        this.caches = caches;
        this.api = api;
        this.events = events;
        this.collector = collector;
        this.lifecycle = lifecycle;
        this.loaderPod = loaderPod;
        this.onWritten = onWritten;
    }

    @Override
    public Optional<Instant> reconcile(LoadJob job) {
        if (job.gone()) {
            // Its pods are the garbage collector's.
            return Optional.empty();
        }
        if (finalizerMustChange(job, job.statusOrDefault())) {
            api.setFinalizer(job, !job.hasFinalizer(LoadJob.FINALIZER));
            return Optional.empty();
        }
        Instant now = clock.instant();
        Facts facts = collector.collect(job, Optional.empty(), now);
        Step step = lifecycle.next(job, facts, now);
        Launch launch = step.launch();
        if (launch != null) {
            try {
                facts = collector.collect(job, api.create(podFor(job, launch)), now);
                step = lifecycle.next(job, facts, now);
            } catch (PodRefusedException refusal) {
                step = lifecycle.podRefused(job, facts, now, refusal.invalid(), String.valueOf(refusal.getMessage()));
            }
        }
        boolean changed = !step.status().equals(job.getStatus());
        if (changed) {
            if (!api.writeStatus(job, step.status())) {
                return Optional.empty();
            }
            onWritten.accept(job, step.status());
        }
        // No gate opens before the finalizer is there. The next pass adds it.
        if (!finalizerMustChange(job, step.status())) {
            applyPodActions(job, step.status(), facts.loaders().pods());
        }
        step.events().forEach(event -> events.record(job, event));
        return Optional.ofNullable(changed ? now : step.wakeAt());
    }

    private boolean finalizerMustChange(LoadJob job, LoadJobStatus status) {
        boolean terminating = caches.namespace(job.getMetadata().getNamespace())
                .filter(Namespace::isMarkedForDeletion)
                .isPresent();
        return DroppedIndexes.needFinalizer(job, status, terminating) != job.hasFinalizer(LoadJob.FINALIZER);
    }

    private Pod podFor(LoadJob job, Launch launch) throws PodRefusedException {
        try {
            return loaderPod.build(job, launch);
        } catch (IllegalArgumentException e) {
            throw new PodRefusedException(String.valueOf(e.getMessage()), true);
        }
    }

    private void applyPodActions(LoadJob job, LoadJobStatus status, List<PodFacts> current) {
        Stream<PodFacts> others = caches.pods(job.getMetadata().getUid()).stream()
                .filter(pod -> current.stream().map(PodFacts::uid).noneMatch(pod.uid()::equals));
        Stream.concat(current.stream(), others).forEach(pod -> {
            switch (PodAction.of(status, pod)) {
                case OPEN_GATE -> api.openGate(pod);
                case STOP_SIDECARS -> api.stopSidecars(pod);
                case DELETE -> api.delete(pod);
                case NONE -> {}
            }
        });
    }
}
