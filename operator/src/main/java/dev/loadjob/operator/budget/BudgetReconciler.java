package dev.loadjob.operator.budget;

import static java.util.stream.Collectors.toSet;

import dev.loadjob.api.SessionBudget;
import dev.loadjob.api.SessionBudgetStatus;
import dev.loadjob.api.SessionBudgetStatus.Holder;
import dev.loadjob.operator.admission.Admission;
import dev.loadjob.operator.admission.Decision;
import dev.loadjob.operator.admission.Resizable;
import dev.loadjob.operator.admission.Waiter;
import dev.loadjob.operator.cluster.AbstractReconciler;
import dev.loadjob.operator.cluster.ApiServer;
import dev.loadjob.operator.cluster.Caches;
import dev.loadjob.operator.cluster.Controllers;
import dev.loadjob.operator.cluster.EventMapper;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Grants sessions. The whole ledger is swapped against the version that was read, because leader election does not
 * fence a former leader and no lock on a job protects a sum.
 */
public final class BudgetReconciler extends AbstractReconciler<SessionBudget> {
    private static final int QUEUE_SHOWN = 5;

    /** Each costs a write to a job whenever the head of the queue changes. */
    private static final int TOLD_WHOM_BEHIND = 20;

    private final Caches caches;
    private final ApiServer api;
    private final FinalRefusals refusals;
    private final Grants grants;
    private final Map<String, List<?>> queuesShown = new ConcurrentHashMap<>();

    public BudgetReconciler(
            Controllers controllers, Caches caches, ApiServer api, FinalRefusals refusals, InstantSource clock) {
        super(controllers, clock);
        this.caches = caches;
        this.api = api;
        this.refusals = refusals;
        this.grants = new Grants(caches, api, clock);
    }

    @Override
    public Optional<Instant> reconcile(SessionBudget budget) {
        String name = budget.getMetadata().getName();
        Instant now = clock.instant();
        Grants.Held held = grants.of(budget, now);
        List<Resizable> resizable = grants.resizable(held.holders());
        Admission.Result result = Admission.decide(
                budget.getSpec(),
                held.holders(),
                resizable,
                waiters(name, held.holders()),
                caches::namespaceLabels,
                now);
        if (store(budget, ledger(budget, result))) {
            grants.tellLoaders(result.holders());
            refusals.publish(
                    name,
                    result.waiting().stream()
                            .filter(Decision.Refused.class::isInstance)
                            .map(Decision::waiter)
                            .filter(waiter -> !now.isBefore(waiter.deadline()))
                            .collect(toSet()));
        }
        Stream<Instant> timers = Stream.concat(
                resizable.stream().flatMap(Resizable::timers),
                result.waiting().stream().map(decision -> decision.waiter().deadline()));
        return Stream.concat(
                        held.endings().stream(),
                        timers.filter(time -> now.isBefore(time) && time.isBefore(Instant.MAX)))
                .min(Comparator.naturalOrder());
    }

    /** Releases that watch different namespaces see different queues, and must not take turns correcting each other. */
    private boolean store(SessionBudget budget, SessionBudgetStatus ledger) {
        String name = budget.getMetadata().getName();
        SessionBudgetStatus stored = budget.getStatus();
        List<?> queue = List.of(ledger.waitingJobs(), ledger.next(), ledger.behindOrDefault());
        boolean nothingNew = stored != null
                && !caches.watchesAll()
                && stored.observedGeneration() == ledger.observedGeneration()
                && stored.holders().equals(ledger.holders())
                && queue.equals(queuesShown.get(name));
        if (nothingNew || ledger.equals(stored) || api.writeLedger(budget, ledger)) {
            queuesShown.put(name, queue);
            return true;
        }
        return false;
    }

    /** Leaves out a job that has its grant, and whose status is yet to show that. */
    private List<Waiter> waiters(String budget, List<Holder> holders) {
        Map<String, Integer> granted =
                holders.stream().collect(Collectors.toMap(Holder::uid, Holder::attempt, Math::max));
        return caches.jobs(EventMapper.budgetKey(budget)).stream()
                .filter(job -> job.budgetName().equals(budget))
                .flatMap(job -> Waiter.of(job).stream())
                .filter(waiter -> granted.getOrDefault(waiter.uid(), 0) < waiter.attempt())
                .toList();
    }

    private static SessionBudgetStatus ledger(SessionBudget budget, Admission.Result result) {
        Map<String, String> behind = new TreeMap<>();
        for (Decision decision : result.waiting()) {
            Waiter ahead = decision instanceof Decision.Refused refused ? refused.behind() : null;
            if (ahead != null && behind.size() < TOLD_WHOM_BEHIND) {
                behind.put(decision.waiter().key(), ahead.key() + ", which needs " + ahead.min());
            }
        }
        return new SessionBudgetStatus(
                budget.getMetadata().getGeneration(),
                result.holders().stream().mapToInt(Holder::sessions).sum(),
                (int) result.holders().stream()
                        .filter(holder -> holder.sessions() > 0)
                        .count(),
                result.waiting().size(),
                result.holders(),
                result.waiting().stream()
                        .limit(QUEUE_SHOWN)
                        .map(decision -> decision.waiter().key())
                        .toList(),
                behind.isEmpty() ? null : behind);
    }
}
