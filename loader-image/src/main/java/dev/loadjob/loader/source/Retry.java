package dev.loadjob.loader.source;

import dev.loadjob.loader.record.LoadException;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Retries a failed request. A longer outage ends the attempt, which frees its sessions while the job backs off. */
final class Retry {
    private static final int TRIES = 4;
    private static final Duration FIRST_PAUSE = Duration.ofMillis(100);

    /** No try starts later than this after the first. */
    private static final Duration LONGEST = Duration.ofSeconds(30);

    /** The requests under way in this process, so that a report can name one that hangs. */
    private static final Map<Thread, Pending> PENDING = new ConcurrentHashMap<>();

    private record Pending(String name, long started) {}

    /** An IOException is worth another try, and a LoadException is not. */
    interface Request<T> {
        T send() throws IOException;
    }

    private Retry() {}

    static <T> T of(String name, Request<T> request) {
        long started = System.nanoTime();
        PENDING.put(Thread.currentThread(), new Pending(name, started));
        try {
            return send(name, request, started);
        } finally {
            PENDING.remove(Thread.currentThread());
        }
    }

    static Optional<String> pendingFor(Duration time) {
        return PENDING.values().stream()
                .filter(pending -> System.nanoTime() - pending.started() >= time.toNanos())
                .map(Pending::name)
                .findAny();
    }

    private static <T> T send(String name, Request<T> request, long started) {
        for (int tries = 1; ; tries++) {
            try {
                return request.send();
            } catch (IOException e) {
                Duration asked = e instanceof RetryLater later ? later.rest() : Duration.ZERO;
                pause(pauseAfter(tries, Duration.ofNanos(System.nanoTime() - started), asked)
                        .orElseThrow(() -> SourceErrors.unavailable(name, e).notBefore(asked)));
            }
        }
    }

    /** Empty if it is time to give up. */
    static Optional<Duration> pauseAfter(int tries, Duration spent, Duration asked) {
        Duration pause = Collections.max(List.of(asked, FIRST_PAUSE.multipliedBy(1L << (tries - 1))));
        return tries < TRIES && spent.plus(pause).compareTo(LONGEST) <= 0 ? Optional.of(pause) : Optional.empty();
    }

    static void pause(Duration pause) {
        try {
            Thread.sleep(pause.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw LoadException.stopped();
        }
    }
}
