package dev.loadjob.loader.record;

import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The threads that work ahead of the reading thread, as many as the pod has cores, and the memory that they may use. */
public final class Workers {
    public static final int CORES = Runtime.getRuntime().availableProcessors();

    /**
     * How many threads share work that costs more in all once it is split. Encoding and sending keep two cores busy as
     * it is.
     */
    public static final int SHARERS = CORES > 2 ? CORES : 1;

    /** What each stage that works ahead may hold: 12 MiB for the command. */
    public static final long MEMORY = Math.min(Runtime.getRuntime().maxMemory() / 12, 256L << 20);

    /** Enough for a store that is far away to keep a load busy. */
    public static final int REQUESTS = 32;

    private static final Executor COMPUTING = pool("decoder", CORES);
    private static final Executor REQUESTING = pool("fetcher", REQUESTS);

    private Workers() {}

    /** Starts work that keeps a core busy. */
    public static <T> Work<T> compute(Callable<T> work) {
        return new Work<>(work, COMPUTING);
    }

    /** Starts work that mostly waits for a server. */
    public static <T> Work<T> request(Callable<T> work) {
        return new Work<>(work, REQUESTING);
    }

    /**
     * Does a step for each index below the count, on all cores, and returns when all have ended. It throws the failure
     * of the first index that has one.
     */
    public static void forEach(int count, IntConsumer step) {
        if (count == 1 || CORES == 1 || isWorker()) {
            IntStream.range(0, count).forEach(step);
            return;
        }
        var next = new AtomicInteger();
        var failures = new ConcurrentSkipListMap<Integer, RuntimeException>();
        Callable<Boolean> share = () -> {
            for (int index = next.getAndIncrement(); index < count; index = next.getAndIncrement()) {
                try {
                    step.accept(index);
                } catch (RuntimeException failure) {
                    failures.put(index, failure);
                }
            }
            return true;
        };
        Stream.generate(() -> compute(share))
                .limit(Math.min(count, CORES))
                .toList()
                .forEach(Work::result);
        if (!failures.isEmpty()) {
            throw failures.firstEntry().getValue();
        }
    }

    /** Whether this is one of their threads, which must not wait for work that needs another. */
    static boolean isWorker() {
        return Thread.currentThread() instanceof Worker;
    }

    private static final class Worker extends Thread {
        Worker(Runnable task, String name) {
            super(task, name);
            setDaemon(true);
        }
    }

    private static Executor pool(String name, int threads) {
        var pool = new ThreadPoolExecutor(
                threads, threads, 10, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), task -> new Worker(task, name));
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }
}
