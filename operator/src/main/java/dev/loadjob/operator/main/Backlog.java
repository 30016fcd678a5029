package dev.loadjob.operator.main;

import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Lets wake-ups that are in no hurry into the work queue a few at a time, so that urgent ones find a free thread. */
final class Backlog<K> {
    private final int width;
    private final Duration patience;
    private final Consumer<K> wake;
    private final Set<K> waiting = new LinkedHashSet<>();
    private final Set<K> woken = new HashSet<>();

    /** @param patience how long to wait for a pass, which never comes for an object that has been deleted */
    Backlog(int width, Duration patience, Consumer<K> wake) {
        this.width = width;
        this.patience = patience;
        this.wake = wake;
    }

    void add(K key) {
        synchronized (this) {
            waiting.add(key);
        }
        release();
    }

    void passed(K key) {
        synchronized (this) {
            woken.remove(key);
        }
        release();
    }

    /** Wakes outside the lock, as the work queue has a lock of its own. */
    private void release() {
        for (K key : takeDue()) {
            CompletableFuture.delayedExecutor(patience.toMillis(), TimeUnit.MILLISECONDS, Runnable::run)
                    .execute(() -> passed(key));
            wake.accept(key);
        }
    }

    private synchronized List<K> takeDue() {
        List<K> due = waiting.stream().limit(width - woken.size()).toList();
        due.forEach(waiting::remove);
        woken.addAll(due);
        return due;
    }
}
