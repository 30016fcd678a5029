package dev.loadjob.operator.budget;

import static java.util.Objects.requireNonNullElse;

import dev.loadjob.operator.admission.Waiter;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Which waiters each budget has refused at or after their deadline. A job gives up only once it is here. */
public final class FinalRefusals {
    private final Map<String, Set<Waiter>> refused = new ConcurrentHashMap<>();
    private final Consumer<Waiter> onRefusal;

    public FinalRefusals(Consumer<Waiter> onRefusal) {
        this.onRefusal = onRefusal;
    }

    public boolean refused(String budget, Waiter waiter) {
        return refused.getOrDefault(budget, Set.of()).contains(waiter);
    }

    void publish(String budget, Set<Waiter> waiters) {
        Set<Waiter> before =
                requireNonNullElse(waiters.isEmpty() ? refused.remove(budget) : refused.put(budget, waiters), Set.of());
        waiters.stream().filter(waiter -> !before.contains(waiter)).forEach(onRefusal);
    }
}
