package dev.loadjob.loader.cli;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Keeps the heap near what is live. Java's serial collector grows it to its ceiling before it looks for old garbage, and
 * no option changes that.
 */
final class EarlyCollector {
    /** Less is not worth a collection. */
    private static final long FEW_BYTES = 136 << 20;

    private static final Duration INTERVAL = Duration.ofMillis(100);

    /** Leaves a load that makes much garbage 95% of its time. */
    private static final int REST_PER_PAUSE = 19;

    private EarlyCollector() {}

    static void start() {
        // The command's own ceiling is low enough.
        if (Runtime.getRuntime().maxMemory() > FEW_BYTES + FEW_BYTES / 5) {
            var thread = new Thread(EarlyCollector::watch, "early-collector");
            thread.setDaemon(true);
            thread.start();
        }
    }

    private static void watch() {
        long live = 0;
        while (true) {
            LockSupport.parkNanos(INTERVAL.toNanos());
            if (usedBytes() > Math.max(FEW_BYTES, live + live / 5)) {
                long start = System.nanoTime();
                System.gc();
                live = usedBytes();
                LockSupport.parkNanos(REST_PER_PAUSE * (System.nanoTime() - start));
            }
        }
    }

    private static long usedBytes() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
