package dev.loadjob.loader.postgres;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Shows the server that a loader is alive, on a session that the load uses too, and so with no connection of its own. */
public final class Heartbeat implements AutoCloseable {
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile boolean overdue;

    private interface Step {
        void run() throws InterruptedException;
    }

    /** @param beat runs between two of the session's transactions. During a long one, the session only pings. */
    public Heartbeat(Session session, Duration period, Runnable beat) {
        repeat("heartbeat", period, () -> {
            do {
                overdue = !session.betweenTransactions(period, beat);
            } while (overdue && closed.getCount() > 0);
        });
        // A ping waits for the present statement. On the beat's thread it would miss the moment between two tries for a
        // lock, which is the only chance to end a holder that is frozen.
        repeat("ping", period, () -> {
            if (overdue) {
                session.ping();
            }
        });
    }

    private void repeat(String name, Duration period, Step step) {
        var thread = new Thread(() -> repeatUntilClosed(period, step), name);
        thread.setDaemon(true);
        thread.start();
    }

    private void repeatUntilClosed(Duration period, Step step) {
        try {
            while (!closed.await(period.toMillis(), TimeUnit.MILLISECONDS)) {
                try {
                    step.run();
                } catch (ServerError failure) {
                    // The load meets it too, if it matters.
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        closed.countDown();
    }
}
