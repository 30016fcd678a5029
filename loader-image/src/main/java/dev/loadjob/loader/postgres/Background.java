package dev.loadjob.loader.postgres;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Work on one session while the caller uses another. It is stopped by aborting the sessions, not by an interrupt. */
public final class Background {
    private Background() {}

    public static CompletableFuture<Void> start(String name, Runnable work) {
        return CompletableFuture.runAsync(work, task -> new Thread(task, name).start());
    }

    /** Waits for the work to end, and throws what it threw. */
    public static void await(CompletableFuture<Void> work) {
        try {
            work.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
