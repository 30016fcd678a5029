package dev.loadjob.loader.report;

import dev.loadjob.api.FileCounts;
import dev.loadjob.api.FollowStatus;
import dev.loadjob.api.LoadJobSpec;
import dev.loadjob.api.Progress;
import dev.loadjob.api.SkippedFile;
import dev.loadjob.api.TableStatus;
import dev.loadjob.protocol.Notice;
import dev.loadjob.protocol.Outcome;
import dev.loadjob.protocol.Report;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds a follower's runs up to one report, with its lag and backlog. Any thread may ask. */
public final class FollowReport {
    private static final int SHOWN = 5;

    /** So that a steady feed doesn't ask for sessions and offer them back several times a second. */
    private static final Duration STILL_BUSY = Duration.ofSeconds(1);

    private final LoadJobSpec job;
    private @Nullable ReportCollector running;
    private Report ended = Report.of(Outcome.Running, "").build();

    /** An attempt at the run in hand, which a later one's counters include. */
    private @Nullable Report interrupted;

    private Backlog work = Backlog.NONE;
    private Backlog waiting = Backlog.NONE;
    private String activity = "Starting.";
    private @Nullable Notice slowness;
    private boolean caughtUp;
    private boolean wantsSessions = true;
    private Instant busyUntil = Instant.MIN;

    /** Files that are not yet loaded, and when the oldest of them was found. */
    public record Backlog(int files, long bytes, Instant since) {
        public static final Backlog NONE = new Backlog(0, 0, Instant.MAX);
    }

    public FollowReport(LoadJobSpec job) {
        this.job = job;
    }

    /** Each attempt has to catch up anew, or one that always fails would seem to make progress. */
    public synchronized void attemptStarted() {
        caughtUp = false;
        wantsSessions = true;
    }

    public synchronized ReportCollector runStarted() {
        running = new ReportCollector(job);
        return running;
    }

    public synchronized void found(Backlog files) {
        work = files;
        wantsSessions = true;
        activity = "Waiting for sessions.";
    }

    /** A file that comes again has been corrected, or will be skipped again. */
    public synchronized void forgetSkipped(Predicate<String> comesAgain) {
        List<SkippedFile> skipped = ended.skippedFiles();
        if (skipped != null) {
            ended = ended.edit()
                    .skippedFiles(skipped.stream()
                            .filter(it -> !comesAgain.test(it.file()))
                            .toList())
                    .build();
        }
    }

    public synchronized void runEnded(Report run) {
        running = null;
        if (run.outcome() == Outcome.Succeeded) {
            ended = sum(ended, run);
            interrupted = null;
            work = Backlog.NONE;
            activity = run.message();
            busyUntil = Instant.now().plus(STILL_BUSY);
        } else if (run.run() > 0) {
            interrupted = run;
        }
    }

    /**
     * Says that there is nothing to load now.
     *
     * @param unready the files that can't be loaded yet
     */
    public synchronized void idle(Backlog unready, String sentence, boolean hasSeenSource) {
        work = Backlog.NONE;
        waiting = unready;
        activity = sentence;
        wantsSessions = false;
        caughtUp |= hasSeenSource;
    }

    public synchronized void tooSlow(@Nullable String message) {
        slowness = message == null ? null : new Notice("LookTooSlow", message);
    }

    public synchronized Report running() {
        return with(running == null ? null : running.running());
    }

    /** The final report, given that of the run that failed. */
    public synchronized Report failed(Report run) {
        return with(run);
    }

    private Report with(@Nullable Report run) {
        Report current = run != null && (run.run() > 0 || interrupted == null) ? run : interrupted;
        Report total = current == null ? ended : sum(ended, current);
        Instant now = Instant.now();
        Instant since = work.since().isBefore(waiting.since()) ? work.since() : waiting.since();
        FileCounts done = run == null ? FileCounts.NONE : run.files();
        var status = new FollowStatus(
                caughtUp,
                wantsSessions || now.isBefore(busyUntil),
                waiting.files() + Math.max(0, work.files() - done.loaded() - done.alreadyLoaded() - done.skipped()),
                waiting.bytes()
                        + Math.max(
                                0,
                                work.bytes() - (run == null ? 0 : run.progress().bytesRead())),
                since.isAfter(now) ? 0 : Duration.between(since, now).toSeconds());
        String message = run == null ? activity : run.message();
        return total.edit()
                .outcome(run == null ? Outcome.Running : run.outcome())
                .reason(run == null ? null : run.reason())
                .message(slowness == null ? message : message + " " + slowness.message())
                .notices(slowness == null ? total.notices() : latest(total.notices(), List.of(slowness)))
                .progress(run == null ? Progress.NONE : run.progress())
                .stalled(run == null ? null : run.stalled())
                .sessions(run == null ? 0 : run.sessions())
                .retryAfterSeconds(run == null ? 0 : run.retryAfterSeconds())
                .follow(status)
                .build();
    }

    private static Report sum(Report before, Report run) {
        List<TableStatus> earlier = before.tables();
        List<TableStatus> later = run.tables();
        List<SkippedFile> skipped = latest(orNone(before.skippedFiles()), orNone(run.skippedFiles()));
        return run.edit()
                .run(Math.max(before.run(), run.run()))
                .rows(before.rows().plus(run.rows()))
                .files(before.files().plus(run.files()))
                .tables(
                        earlier == null || later == null
                                ? (later == null ? earlier : later)
                                : IntStream.range(0, later.size())
                                        .mapToObj(i -> sum(earlier.get(i), later.get(i)))
                                        .toList())
                .rejects(latest(before.rejects(), run.rejects()))
                .notices(latest(before.notices(), run.notices()))
                .skippedFiles(skipped.isEmpty() ? null : skipped)
                .build();
    }

    private static TableStatus sum(TableStatus before, TableStatus run) {
        return new TableStatus(
                run.table(), before.rows().plus(run.rows()), before.files().plus(run.files()));
    }

    private static <T> List<T> orNone(@Nullable List<T> list) {
        return list == null ? List.of() : list;
    }

    private static <T> List<T> latest(List<T> earlier, List<T> later) {
        List<T> all = Stream.concat(earlier.stream(), later.stream()).distinct().toList();
        return List.copyOf(all.subList(Math.max(0, all.size() - Math.max(SHOWN, later.size())), all.size()));
    }
}
