package dev.loadjob.loader.cli;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;

/** SIGTERM or Ctrl-C, as a request that lets a load say how far it came. */
final class StopSignal {
    private static final Duration GRACE = Duration.ofMillis(4500);

    private final CountDownLatch requested = new CountDownLatch(1);
    private final CompletableFuture<Integer> exitCode = new CompletableFuture<>();
    private volatile boolean deferred;
    private volatile boolean waitsWithoutLimit;

    void catchSignals() {
        Runtime.getRuntime().addShutdownHook(new Thread(this::onShutdown, "stop"));
    }

    /** From now on a signal waits for {@link #exit}. Until then it ends the process at once. */
    void deferSignals() {
        deferred = true;
    }

    /** From now on a signal waits for {@link #exit} however long that takes. */
    void disableGraceTimeout() {
        waitsWithoutLimit = true;
    }

    void request() {
        requested.countDown();
    }

    boolean isRequested() {
        return requested.getCount() == 0;
    }

    /** False if a stop cut the sleep short. */
    boolean sleep(Duration duration) {
        try {
            return !requested.await(duration.toNanos(), NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    void exit(int code) {
        exitCode.complete(code);
        System.exit(code);
    }

    private void onShutdown() {
        if (deferred && !exitCode.isDone()) {
            request();
            int code = exitCode.copy()
                    .completeOnTimeout(ExitCode.FAILED, GRACE.toMillis(), MILLISECONDS)
                    .join();
            // Once shutdown has begun, only halt can choose the exit code.
            Runtime.getRuntime().halt(waitsWithoutLimit ? exitCode.join() : code);
        }
    }
}
