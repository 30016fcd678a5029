package dev.loadjob.loader.engine;

import static java.util.Objects.requireNonNull;

import dev.loadjob.api.LoadJobSpec;
import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.executor.Sleep;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.report.FollowReport;
import dev.loadjob.loader.report.FollowReport.Backlog;
import dev.loadjob.loader.source.SourceFile;
import dev.loadjob.protocol.Outcome;
import dev.loadjob.protocol.Report;
import dev.loadjob.rules.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Follows a source: looks at it again and again, and makes a run of each look that finds something. */
final class Follower {
    /** A record waits for the next look, and then for its run. */
    private static final int LOOKS_PER_LATENCY = 3;

    private static final Duration POLL_INTERVAL = Duration.ofMillis(100);

    private static final Duration BETWEEN_GRANTS = Duration.ofMillis(500);

    private final LoadJobSpec job;
    private final LoadEnvironment environment;
    private final KeptSessions sessions;
    private final FollowReport report;
    private final Duration latency;
    private final FileMemory memory;
    private boolean hasRun;

    Follower(
            LoadJobSpec job,
            LoadEnvironment environment,
            KeptSessions sessions,
            FileMemory memory,
            FollowReport report) {
        this.job = job;
        this.environment = environment;
        this.sessions = sessions;
        this.memory = memory;
        this.report = report;
        this.latency = Durations.parse(requireNonNull(job.follow()).latencyOrDefault());
    }

    /** Goes on until a run fails, and returns that run's report. Throws when it is stopped. */
    Report follow() {
        Instant troubleSince = Instant.MAX;
        try (var archiver = new Archiver(job, environment.sources())) {
            while (true) {
                // What a watch has told once, only a new one tells again.
                try (var arrivals = new Arrivals(job, environment.sources(), memory, latency)) {
                    while (true) {
                        Instant start = Instant.now();
                        Optional<Report> failure = look(arrivals, archiver, start);
                        if (failure.isPresent()) {
                            return failure.get();
                        }
                        troubleSince = Instant.MAX;
                        restAfter(start);
                    }
                } catch (LoadException fault) {
                    if (!isOfTheSource(fault.reason())) {
                        throw fault;
                    }
                    troubleSince = Collections.min(List.of(troubleSince, Instant.now()));
                    report.idle(new Backlog(0, 0, troubleSince), fault.getMessage(), false);
                    restAfter(Instant.now().plus(Collections.min(List.of(fault.retryAfter(), Report.LONGEST_REST))));
                }
            }
        }
    }

    private static boolean isOfTheSource(@Nullable LoadReason reason) {
        return reason == LoadReason.SourceUnavailable || reason == LoadReason.SourceChanged;
    }

    private Optional<Report> look(Arrivals arrivals, Archiver archiver, Instant now) {
        Optional<List<List<SourceFile>>> found = arrivals.next();
        report.tooSlow(
                arrivals.cost().multipliedBy(2).compareTo(latency) <= 0
                        ? null
                        : "Listing the source takes too long for follow.latency: set source.archive, narrow the pattern, or raise the latency.");
        if (found.isPresent() || !hasRun) {
            // With no file, the first run only makes sure of the database.
            List<List<SourceFile>> files = found.orElse(
                    Collections.nCopies(Math.max(1, job.tablePaths().size()), List.of()));
            Report run = load(files, arrivals, archiver, now);
            if (isOfTheSource(run.reason()) || (run.outcome() == Outcome.Failed && mayBeCutShort(run, files))) {
                throw new LoadException(
                                isOfTheSource(run.reason()) ? requireNonNull(run.reason()) : LoadReason.SourceChanged,
                                run.message())
                        .notBefore(run.restOfAtLeast(Duration.ZERO));
            }
            if (run.outcome() == Outcome.Failed) {
                return Optional.of(run);
            }
            hasRun = true;
        }
        archiver.catchUp();
        report.idle(arrivals.backlog(), arrivals.describe(), true);
        return Optional.empty();
    }

    /** A snapshot that is refused while it is new may only be half uploaded. */
    private boolean mayBeCutShort(Report run, List<List<SourceFile>> files) {
        return job.ownsAnyTable()
                && job.source().volume() != null
                && requireNonNull(run.reason()).kind() == LoadReason.Kind.JOB
                && files.stream()
                        .flatMap(List::stream)
                        .anyMatch(file -> !file.isUnchanged()
                                || memory.agedAt(file, MinAge.OPEN_LINE).isAfter(Instant.now()));
    }

    private Report load(List<List<SourceFile>> files, Arrivals arrivals, Archiver archiver, Instant found) {
        LongSummaryStatistics sizes = files.stream()
                .flatMap(List::stream)
                .mapToLong(memory::unreadBytes)
                .summaryStatistics();
        report.found(new Backlog((int) sizes.getCount(), sizes.getSum(), found));
        report.forgetSkipped(name -> files.stream()
                .flatMap(List::stream)
                .anyMatch(file -> file.name().equals(name)));
        boolean isFirstTry = true;
        while (true) {
            while (!sessions.mayRun()) {
                Sleep.pause(POLL_INTERVAL);
            }
            Report run = sessions.run((attempt, cautious) -> {
                try (Inputs inputs =
                        Inputs.of(job, files, environment, memory, () -> !job.ownsAnyTable() && sessions.mustYield())) {
                    attempt.run(inputs, archiver, cautious);
                    arrivals.takeBack(inputs.leftovers());
                }
            });
            if (run.reason() == LoadReason.Stopped) {
                // It has yielded its sessions.
                continue;
            }
            // A session that was kept may have been closed while it was idle.
            boolean mayPass = run.reason() == LoadReason.TableChanged
                    || (hasRun && run.reason() == LoadReason.DatabaseUnavailable);
            if (!mayPass || !isFirstTry) {
                return run;
            }
            isFirstTry = false;
        }
    }

    private void restAfter(Instant start) {
        Instant next = start.plus(latency.dividedBy(LOOKS_PER_LATENCY));
        while (Instant.now().isBefore(next)) {
            sessions.mayRun();
            Sleep.pause(Collections.min(List.of(BETWEEN_GRANTS, Duration.between(Instant.now(), next))));
        }
    }
}
