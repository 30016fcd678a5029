package dev.loadjob.loader.cli;

import dev.loadjob.api.LoadJobSpec;
import dev.loadjob.api.LoadJobStatus;
import dev.loadjob.api.LoadJobStatusBuilder;
import dev.loadjob.api.LoadReason;
import dev.loadjob.api.Reason;
import dev.loadjob.loader.engine.Load;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.protocol.Outcome;
import dev.loadjob.protocol.Report;
import dev.loadjob.protocol.ReportLog;
import dev.loadjob.rules.Durations;
import dev.loadjob.rules.RetrySettings;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Does for one run what the operator does in a cluster: makes attempts, and rests between them. */
final class LocalRun {
    private final Load load;
    private final Load restoration;
    private final Terminal terminal;
    private final StopSignal stop;
    private final ReportPrinter printer;
    private final ProgressDisplay display;
    private final Runnable onCaughtUp;
    private final Instant start = now();
    private @Nullable Duration deadline;

    /** How long the run has held sessions, up to the last look. */
    private Duration active = Duration.ZERO;

    private Instant lastLook = start;

    record Ending(Report report, LoadJobStatus status) {
        static Ending of(LoadException fault) {
            Report report = Report.failure(fault.reason(), fault.getMessage());
            return new Ending(report, report.asStatus().build());
        }
    }

    /** @param restoration builds the indexes that the load leaves dropped */
    LocalRun(Load load, Load restoration, Terminal terminal, StopSignal stop, Runnable onCaughtUp) {
        this.onCaughtUp = onCaughtUp;
        this.load = load;
        this.restoration = restoration;
        this.terminal = terminal;
        this.stop = stop;
        this.printer = new ReportPrinter(terminal::log);
        this.display = new ProgressDisplay(terminal);
    }

    Ending run(RetrySettings retrySettings, LoadJobSpec spec) {
        Ending ending = makeAttempts(retrySettings, spec);
        List<String> dropped = ending.report().deferredIndexes();
        boolean mayBeDropped = dropped == null ? spec.target().deferIndexesOrDefault() : !dropped.isEmpty();
        return mayBeDropped && !spec.dryRunOrDefault() && ending.report().reason() != LoadReason.Superseded
                ? restoreIndexes(ending, dropped)
                : ending;
    }

    private Ending restoreIndexes(Ending ending, @Nullable List<String> dropped) {
        if (dropped != null) {
            terminal.log("Building the deferred indexes before stopping: " + String.join(", ", dropped) + ".");
        }
        stop.disableGraceTimeout();
        Report restored = restoration.attempt();
        List<String> left = restored.deferredIndexes() == null ? dropped : restored.deferredIndexes();
        LoadJobStatusBuilder status =
                ending.status().edit().deferredIndexes(left == null || left.isEmpty() ? null : left);
        if (left != null && !left.isEmpty()) {
            status.message("%s These indexes stay dropped until a job on the table runs: %s."
                    .formatted(ending.status().message(), String.join(", ", left)));
        }
        return new Ending(ending.report(), status.build());
    }

    private Ending makeAttempts(RetrySettings retrySettings, LoadJobSpec spec) {
        stop.deferSignals();
        Attempts attempts = Attempts.first(retrySettings, spec.backoffLimitOrDefault(), start);
        deadline = spec.activeDeadline() == null ? null : Durations.parse(spec.activeDeadline());
        while (true) {
            lastLook = now();
            Report report = endOfFollowing(WatchedAttempt.run(load, stop, this::watch));
            printer.showNotices(report);
            Instant now = now();
            Attempts.Step step = report.reason() == LoadReason.Stopped && isOverdue()
                    ? new Attempts.GiveUp(
                            Reason.DeadlineExceeded,
                            "Its activeDeadline of " + spec.activeDeadline() + " is over: run the job again to go on.")
                    : attempts.after(report, now);
            if (step instanceof Attempts.GiveUp giveUp) {
                return new Ending(
                        report,
                        status(report, attempts)
                                .reason(giveUp.reason().name())
                                .message(report.message() + " " + giveUp.remedy())
                                .build());
            }
            if (!(step instanceof Attempts.Rest rest)) {
                return new Ending(report, status(report, attempts).build());
            }
            if (!rest(report, Duration.between(now, rest.next().latestTry()))) {
                Report stopped = WatchedAttempt.stopped(report);
                return new Ending(stopped, status(stopped, attempts).build());
            }
            attempts = rest.next();
        }
    }

    /** A signal is how a follower that has caught up is meant to end. */
    private Report endOfFollowing(Report report) {
        boolean isMeant = report.reason() == LoadReason.Stopped
                && stop.isRequested()
                && report.follow() != null
                && report.follow().caughtUp();
        return isMeant
                ? report.edit()
                        .outcome(Outcome.Succeeded)
                        .reason(null)
                        .message("Stopped following. Records read: "
                                + report.rows().read() + ".")
                        .build()
                : report;
    }

    private void watch(Report report) {
        printer.showNotices(report);
        display.show(report);
        if (report.follow() != null && report.follow().caughtUp()) {
            onCaughtUp.run();
        }
        Instant now = now();
        active = report.sessions() > 0 ? active.plus(Duration.between(lastLook, now)) : active;
        lastLook = now;
        if (isOverdue()) {
            load.stop();
        }
    }

    private boolean isOverdue() {
        return deadline != null && active.compareTo(deadline) > 0;
    }

    private boolean rest(Report report, Duration time) {
        Duration rounded = time.plusMillis(999).truncatedTo(ChronoUnit.SECONDS);
        terminal.log(ReportLog.text(report) + " Trying again in " + Durations.format(rounded) + ".");
        return stop.sleep(time);
    }

    private LoadJobStatusBuilder status(Report report, Attempts attempts) {
        return report.asStatus().admission(attempts.status()).startTime(start).completionTime(now());
    }

    private static Instant now() {
        return Instant.now().truncatedTo(ChronoUnit.MILLIS);
    }
}
