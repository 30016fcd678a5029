package dev.loadjob.protocol;

import static java.util.Objects.requireNonNullElse;

import dev.loadjob.api.FileCounts;
import dev.loadjob.api.FollowStatus;
import dev.loadjob.api.LoadJobStatus;
import dev.loadjob.api.LoadJobStatusBuilder;
import dev.loadjob.api.LoadReason;
import dev.loadjob.api.PackStatus;
import dev.loadjob.api.Phase;
import dev.loadjob.api.Progress;
import dev.loadjob.api.Reason;
import dev.loadjob.api.RejectSummary;
import dev.loadjob.api.Rows;
import dev.loadjob.api.RunStatus;
import dev.loadjob.api.SkippedFile;
import dev.loadjob.api.TableStatus;
import dev.loadjob.api.UpsertStatus;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a loader says about its attempt. Counters are the run's, over all attempts.
 *
 * @param reason set when the outcome is Failed; its kind says whether to fail, sleep or resume
 * @param sessions how many it holds, and the most that it will hold until the next {@link Grant}; 0 while it has not
 *     logged on to a server that can be written to
 * @param run the journal's number for the run; 0 until the loader knows it
 * @param deferredIndexes this job's indexes that are dropped now; null until the loader knows
 * @param tables the counters by table, for a job that has several
 * @param grant the number of the last {@link Grant} that it has fully acted on
 * @param usable the most sessions that it could put to work now; 0 until it knows
 * @param stalled why the load is not moving, while it is not
 * @param follow set by a job that follows its source
 * @param skippedFiles the latest few files that were set aside
 * @param retryAfterSeconds how long the source has asked to be left alone
 */
@RecordBuilder
@RecordBuilder.Options(inheritComponentAnnotations = false, enableWither = false, enableGetters = false)
public record Report(
        Outcome outcome,
        @Nullable LoadReason reason,
        String message,
        int sessions,
        Progress progress,
        Rows rows,
        FileCounts files,
        @Nullable PackStatus pack,
        @Nullable UpsertStatus upsert,
        List<RejectSummary> rejects,
        List<String> partitionBoundaries,
        List<Notice> notices,
        long run,
        @Nullable List<String> deferredIndexes,
        @Nullable List<TableStatus> tables,
        long grant,
        int usable,
        @Nullable String stalled,
        @Nullable FollowStatus follow,
        @Nullable List<SkippedFile> skippedFiles,
        long retryAfterSeconds) {

    /** The most that a server can ask for. */
    public static final Duration LONGEST_REST = Duration.ofHours(1);

    /** A failure before anything was read. */
    public static Report failure(LoadReason reason, String message) {
        return of(Outcome.Failed, message).reason(reason).build();
    }

    /** A report with nothing counted, to be filled in. */
    public static ReportBuilder of(Outcome outcome, String message) {
        return ReportBuilder.builder()
                .outcome(outcome)
                .message(message)
                .progress(Progress.NONE)
                .rows(Rows.NONE)
                .files(FileCounts.NONE)
                .rejects(List.of())
                .partitionBoundaries(List.of())
                .notices(List.of());
    }

    public ReportBuilder edit() {
        return ReportBuilder.builder(this);
    }

    /** Whether the attempt ended at a logon that waiting can cure. That runs under tenacity, and is no fault. */
    public boolean failedToLogOn() {
        return reason == LoadReason.TooManyConnections || (reason == LoadReason.DatabaseUnavailable && sessions == 0);
    }

    /** The rest before the next attempt, given the one that back-off asks for. */
    public Duration restOfAtLeast(Duration backoff) {
        return Collections.max(
                List.of(backoff, Duration.ofSeconds(Math.min(retryAfterSeconds, LONGEST_REST.toSeconds()))));
    }

    /** Whether a record was rejected, or a file skipped. */
    public boolean hasSetAside() {
        return rows.rejected() > 0 || files.skipped() > 0;
    }

    /** The word for {@code status.reason}. */
    public String statusReason() {
        return switch (outcome) {
            case Running -> Reason.Loading.name();
            case Succeeded -> successReason().name();
            case Failed -> requireNonNullElse(reason, LoadReason.InternalError).name();
        };
    }

    private Reason successReason() {
        if (rows.allRejected()) {
            return Reason.AllRejected;
        }
        return hasSetAside() ? Reason.LoadedWithRejects : Reason.Loaded;
    }

    /** Copies the counters and findings into a status, and leaves its phase alone. */
    public LoadJobStatusBuilder countersInto(LoadJobStatusBuilder status) {
        return status.progress(progress)
                .rows(rows)
                .files(files)
                .tables(tables)
                .follow(follow)
                .skippedFiles(skippedFiles)
                .pack(pack)
                .upsert(upsert)
                .rejects(rejects.isEmpty() ? null : rejects)
                .partitionBoundaries(partitionBoundaries.isEmpty() ? null : partitionBoundaries);
    }

    /** The status of a job whose final report this is; the caller adds times and admission. */
    public LoadJobStatusBuilder asStatus() {
        Phase phase = switch (outcome) {
            case Running -> Phase.Running;
            case Succeeded -> Phase.Succeeded;
            case Failed -> Phase.Failed;
        };
        return countersInto(LoadJobStatus.UNSEEN.edit())
                .observedGeneration(1)
                .run(run == 0 ? null : new RunStatus(run, RunStatus.Trigger.Requested, "", null, null))
                .deferredIndexes(deferredIndexes == null || deferredIndexes.isEmpty() ? null : deferredIndexes)
                .phase(phase)
                .reason(statusReason())
                .message(message)
                .sessions(outcome == Outcome.Running ? sessions : 0);
    }
}
