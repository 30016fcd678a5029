package dev.loadjob.operator.cluster;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** A reconciler that writes its status part-way, because it must know that the write succeeded before it acts. */
public abstract class AbstractReconciler<P extends HasMetadata> implements Reconciler<P> {
    private final Controllers controllers;
    protected final InstantSource clock;

    protected AbstractReconciler(Controllers controllers, InstantSource clock) {
        this.controllers = controllers;
        this.clock = clock;
    }

    /** Returns when to look again if nothing else happens first. */
    public abstract Optional<Instant> reconcile(P resource);

    /** Runs one pass, once the other controller's caches are full too, and then wakes whom the object concerns. */
    @Override
    public final UpdateControl<P> reconcile(P resource, Context<P> context) throws InterruptedException {
        controllers.cachesFull.await();
        ResourceID id = ResourceID.fromResource(resource);
        Wakeups<?> queue = controllers.queueOf(id);
        queue.dequeued(id);
        UpdateControl<P> done = UpdateControl.noUpdate();
        try {
            if (context.isPrimaryResourceDeleted()) {
                // After this pass the SDK forgets the name, and with it any successor that has come meanwhile.
                CompletableFuture.delayedExecutor(1, SECONDS, Runnable::run).execute(() -> queue.now(id));
                return done;
            }
            return reconcile(resource)
                    .map(time -> done.rescheduleAfter(Math.max(0, time.toEpochMilli() - clock.millis() + 1)))
                    .orElse(done);
        } finally {
            controllers.mapper.primary(id);
        }
    }

    @Override
    public final List<EventSource<?, P>> prepareEventSources(EventSourceContext<P> context) {
        return controllers.eventSources(context);
    }
}
