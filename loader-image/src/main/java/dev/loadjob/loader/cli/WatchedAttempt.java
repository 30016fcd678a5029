package dev.loadjob.loader.cli;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.engine.Load;
import dev.loadjob.protocol.Outcome;
import dev.loadjob.protocol.Report;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/** One attempt on a thread of its own, so that neither a stalled server nor a stuck exit can hold up a stop. */
final class WatchedAttempt {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(100);
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(3);

    private WatchedAttempt() {}

    /** Hands the progress to the watcher several times a second, and returns the final report. */
    static Report run(Load load, StopSignal stop, Consumer<Report> watcher) {
        var attempt = new FutureTask<>(load::attempt);
        start("load", attempt);
        while (!stop.isRequested()) {
            Optional<Report> ending = await(attempt, POLL_INTERVAL, load);
            if (ending.isPresent()) {
                return ending.get();
            }
            Report progress = load.progress();
            if (progress.outcome() == Outcome.Running) {
                watcher.accept(progress);
            }
        }
        start("stopper", load::stop);
        return await(attempt, TIME_TO_STOP, load).orElseGet(() -> stopped(load.progress()));
    }

    static Report stopped(Report last) {
        return failed(
                last, LoadReason.Stopped, "The load was stopped. What it committed stays; run it again to go on.");
    }

    private static Optional<Report> await(Future<Report> attempt, Duration time, Load load) {
        try {
            return Optional.of(attempt.get(time.toMillis(), MILLISECONDS));
        } catch (TimeoutException e) {
            return Optional.empty();
        } catch (ExecutionException e) {
            return Optional.of(failed(load.progress(), LoadReason.InternalError, String.valueOf(e.getCause())));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            load.stop();
            return Optional.of(stopped(load.progress()));
        }
    }

    private static Report failed(Report last, LoadReason reason, String message) {
        return last.edit()
                .outcome(Outcome.Failed)
                .reason(reason)
                .message(message)
                .build();
    }

    private static void start(String name, Runnable work) {
        var thread = new Thread(work, name);
        thread.setDaemon(true);
        thread.start();
    }
}
