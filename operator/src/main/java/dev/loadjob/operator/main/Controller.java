package dev.loadjob.operator.main;

import dev.loadjob.api.LoadJob;
import dev.loadjob.api.SessionBudget;
import dev.loadjob.operator.budget.BudgetReconciler;
import dev.loadjob.operator.job.JobReconciler;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.Event;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.AbstractEventSource;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs a reconciler under the Java Operator SDK, which queues its passes, one at a time for each object, and times
 * them. Status is not left to the SDK, because a pass must know whether its swap succeeded before it acts.
 */
abstract class Controller<T extends HasMetadata> implements Reconciler<T> {
    private static final Logger LOG = LoggerFactory.getLogger(Controller.class);
    private static final Duration AFTER_API_ERROR = Duration.ofSeconds(3);
    private static final Duration STUCK = Duration.ofMinutes(5);
    /** Well below the number of threads. */
    private static final int LEISURELY_PASSES = 4;

    private final Clock clock;
    private final Wakeups wakeups = new Wakeups();
    private final Map<ResourceID, Instant> unanswered = new ConcurrentHashMap<>();
    private final Backlog<ResourceID> backlog = new Backlog<>(LEISURELY_PASSES, Duration.ofSeconds(5), this::wake);

    private Controller(Clock clock) {
        this.clock = clock;
    }

    /** Reconciles one object, and returns when to do so again. */
    abstract Optional<Instant> pass(ObjectMeta object);

    static final class Jobs extends Controller<LoadJob> {
        private final JobReconciler reconciler;

        Jobs(JobReconciler reconciler, Clock clock) {
            super(clock);
            this.reconciler = reconciler;
        }

        @Override
        Optional<Instant> pass(ObjectMeta job) {
            return reconciler.reconcile(job.getNamespace(), job.getName());
        }
    }

    static final class Budgets extends Controller<SessionBudget> {
        private final BudgetReconciler reconciler;

        Budgets(BudgetReconciler reconciler, Clock clock) {
            super(clock);
            this.reconciler = reconciler;
        }

        @Override
        Optional<Instant> pass(ObjectMeta budget) {
            return reconciler.reconcile(budget.getName());
        }
    }

    @Override
    public List<EventSource<?, T>> prepareEventSources(EventSourceContext<T> context) {
        return List.of(wakeups);
    }

    @Override
    public UpdateControl<T> reconcile(T resource, Context<T> context) {
        unanswered.remove(ResourceID.fromResource(resource));
        UpdateControl<T> done = UpdateControl.noUpdate();
        try {
            return pass(resource.getMetadata())
                    .map(time -> done.rescheduleAfter(
                            Math.max(0, Duration.between(clock.instant(), time).toMillis()) + 1))
                    .orElse(done);
        } catch (KubernetesClientException e) {
            LOG.warn(
                    "{} {} will be tried again: {}",
                    resource.getKind(),
                    resource.getMetadata().getName(),
                    e.getMessage());
            return done.rescheduleAfter(AFTER_API_ERROR);
        } finally {
            backlog.passed(ResourceID.fromResource(resource));
        }
    }

    /** Does nothing before the start, which brings a pass for every object anyway. */
    void wake(@Nullable String namespace, String name) {
        wake(new ResourceID(name, namespace));
    }

    /** For a change that concerns thousands, none of them urgently. */
    void wakeAtLeisure(String namespace, String name) {
        if (wakeups.isRunning()) {
            backlog.add(new ResourceID(name, namespace));
        }
    }

    private void wake(ResourceID id) {
        if (wakeups.isRunning()) {
            unanswered.putIfAbsent(id, clock.instant());
            wakeups.send(id);
        }
    }

    /** False if an object that exists has long been waiting for a pass: the SDK's watch or its threads are stuck. */
    boolean answers(Predicate<ResourceID> exists) {
        unanswered.keySet().removeIf(exists.negate());
        Instant limit = clock.instant().minus(STUCK);
        return unanswered.values().stream().noneMatch(limit::isAfter);
    }

    private final class Wakeups extends AbstractEventSource<Void, T> {
        Wakeups() {
            super(Void.class);
        }

        void send(ResourceID id) {
            getEventHandler().handleEvent(new Event(id));
        }

        @Override
        public Set<Void> getSecondaryResources(T primary) {
            return Set.of();
        }
    }
}
