package dev.loadjob.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a job stands. Everything but the generation is absent until the operator has seen the job. */
@RecordBuilder
@RecordBuilder.Options(inheritComponentAnnotations = false, enableWither = false, enableGetters = false)
public record LoadJobStatus(
        @JsonPropertyDescription(
                "The generation of the spec that this status reflects; -1 until the operator has seen the job.")
        @Default("-1")
        long observedGeneration,

        @JsonPropertyDescription("Waiting, Running, Succeeded, Failed or Suspended.") @Nullable
        Phase phase,

        @JsonPropertyDescription("Why, in one word.") @Nullable
        String reason,

        @JsonPropertyDescription("Why, in a sentence; on failure, what to do.") @Nullable
        String message,

        @JsonPropertyDescription("For kubectl wait, Flux, Argo CD and Helm.") @Nullable
        List<Condition> conditions,

        @JsonPropertyDescription("The job's tries to log on.") @Nullable
        AdmissionStatus admission,

        @JsonPropertyDescription("Database sessions held now.") @Nullable
        Integer sessions,

        @JsonPropertyDescription("The latest loader pod, or one of them.") @Nullable
        String podName,

        @JsonPropertyDescription("How far the run has come.") @Nullable
        Progress progress,

        @JsonPropertyDescription("What became of the run's records.") @Nullable
        Rows rows,

        @JsonPropertyDescription("What became of the run's files.") @Nullable
        FileCounts files,

        @JsonPropertyDescription("The same by table, if the job has spec.tables.") @Nullable
        List<TableStatus> tables,

        @JsonPropertyDescription("The latest few bad files that were set aside.") @Nullable
        List<SkippedFile> skippedFiles,

        @JsonPropertyDescription("The lag and backlog of a job that follows its source.") @Nullable
        FollowStatus follow,

        @JsonPropertyDescription("The records per request and transaction.") @Nullable
        PackStatus pack,

        @JsonPropertyDescription("Which statement an upsert tries first.") @Nullable
        UpsertStatus upsert,

        @JsonPropertyDescription("The first few rejected records. All are in the journal schema's table rejects.")
        @Nullable
        List<RejectSummary> rejects,

        @JsonPropertyDescription("The keys that spec.estimatePartitions asked for.") @Nullable
        List<String> partitionBoundaries,

        @JsonPropertyDescription(
                "The indexes that deferIndexes has dropped and that are not yet built again. An empty list means that some may be.")
        @Nullable
        List<String> deferredIndexes,

        @JsonPropertyDescription("Set while deferIndexes may leave indexes dropped.") @Nullable
        RestoreStatus restore,

        @JsonPropertyDescription("When the run was last triggered.") @Nullable
        Instant startTime,

        @JsonPropertyDescription("When the run ended.") @Nullable
        Instant completionTime,

        @JsonPropertyDescription("When the schedule last started a run.") @Nullable
        Instant lastScheduleTime,

        @JsonPropertyDescription("When the schedule starts the next run. Absent until the current run has ended.")
        @Nullable
        Instant nextScheduleTime,

        @JsonPropertyDescription("When a run last succeeded.") @Nullable
        Instant lastSuccessfulTime,

        @JsonPropertyDescription("When the job last changed its table. The jobs that depend on it then run again.")
        @Nullable
        Instant lastLoadTime,

        @JsonPropertyDescription("The latest lastLoadTime among the jobs in dependsOn that this job has run after.")
        @Nullable
        Instant dependencyLoadTime,

        @JsonPropertyDescription("The last few finished runs, newest first.") @Nullable
        List<PastRun> history,

        @JsonPropertyDescription("The current run: a pass over the source, which lasts until it succeeds.") @Nullable
        RunStatus run,

        @JsonPropertyDescription("The current attempt: one grant, and the pods that share it.") @Nullable
        AttemptStatus attempt) {

    public static final LoadJobStatus UNSEEN =
            LoadJobStatusBuilder.builder().observedGeneration(-1).build();

    public AttemptStatus attemptOrDefault() {
        return requireNonNullElse(attempt, AttemptStatus.NONE);
    }

    public Rows rowsOrDefault() {
        return requireNonNullElse(rows, Rows.NONE);
    }

    /** Whether the job stands in its budget's queue, under {@link #attempt}. */
    public boolean queued() {
        return phase == Phase.Waiting && Reason.meansQueued(reason);
    }

    /** Whether the job follows its source, and its pod has once loaded all that it found. */
    public boolean caughtUp() {
        return follow != null && follow.caughtUp();
    }

    /** Whether the table holds what the job describes. */
    public boolean ready() {
        return phase == Phase.Succeeded || (phase == Phase.Running && caughtUp());
    }

    /** Whether the current attempt only builds dropped indexes. */
    public boolean restoring() {
        return restore != null && restore.active();
    }

    public LoadJobStatusBuilder edit() {
        return LoadJobStatusBuilder.builder(this);
    }
}
