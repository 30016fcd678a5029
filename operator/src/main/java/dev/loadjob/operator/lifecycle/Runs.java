package dev.loadjob.operator.lifecycle;

import static java.util.Objects.requireNonNull;

import dev.loadjob.api.AttemptStatus;
import dev.loadjob.api.LoadJob;
import dev.loadjob.api.LoadJobSpec;
import dev.loadjob.api.LoadJobStatus;
import dev.loadjob.api.Phase;
import dev.loadjob.api.RunStatus;
import dev.loadjob.api.RunStatus.Trigger;
import dev.loadjob.api.StatusBuilder;
import dev.loadjob.protocol.Json;
import dev.loadjob.rules.Digest;
import dev.loadjob.rules.Edit;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** When a new run starts. A run is one pass over the source. */
public final class Runs {
    private Runs() {}

    /** What the loader knows the current run by. The UID keeps a re-created job's runs apart. */
    public static String id(LoadJob job) {
        return job.getMetadata().getUid() + "-"
                + requireNonNull(job.statusOrDefault().run()).number();
    }

    /** A change takes over at once. A request waits for a running pod, and the schedule for the end of the run. */
    static Optional<Trigger> due(LoadJob job, @Nullable String content, Instant now) {
        LoadJobStatus status = job.statusOrDefault();
        RunStatus run = status.run();
        if (run == null || status.phase() == null) {
            return Optional.of(Trigger.Created);
        }
        // With no content this compares the spec alone: a ConfigMap that is deleted changes nothing.
        if (!run.fingerprint().startsWith(fingerprint(job.getSpec(), content))) {
            return Optional.of(Trigger.Changed);
        }
        String request = job.annotation(LoadJob.REQUESTED_AT);
        if (status.phase() != Phase.Running && request != null && !request.equals(run.requestedAt())) {
            return Optional.of(Trigger.Requested);
        }
        return nextScheduled(job.getSpec(), status)
                .filter(time -> !now.isBefore(time))
                .map(time -> Trigger.Scheduled);
    }

    /** Counted from the start of the last run, so that any number of missed times makes one. */
    static Optional<Instant> nextScheduled(LoadJobSpec spec, LoadJobStatus status) {
        Instant start = status.startTime();
        if (start == null || status.phase() == null || !status.phase().finished()) {
            return Optional.empty();
        }
        return Schedule.of(spec.schedule()).flatMap(schedule -> schedule.nextAfter(start));
    }

    /** A fresh status that keeps only what outlives a run. */
    static LoadJobStatus start(LoadJob job, Trigger trigger, @Nullable String content, Instant now) {
        LoadJobStatus old = job.statusOrDefault();

        Instant scheduled = trigger == Trigger.Scheduled
                ? Schedule.of(job.getSpec().schedule())
                        .flatMap(schedule -> schedule.latestBy(now))
                        .orElse(now)
                : old.lastScheduleTime();
        return new StatusBuilder()
                .phase(Phase.Waiting)
                .run(nextRun(job, trigger, content))
                .attempt(new AttemptStatus(old.attemptOrDefault().number(), 0, null, null, null))
                .startTime(now)
                .podName(old.podName())
                .lastScheduleTime(scheduled)
                .lastSuccessfulTime(old.lastSuccessfulTime())
                .history(old.history())
                .build();
    }

    private static RunStatus nextRun(LoadJob job, Trigger trigger, @Nullable String content) {
        RunStatus last = job.statusOrDefault().run();
        String fingerprint = fingerprint(job.getSpec(), content);
        String request = job.annotation(LoadJob.REQUESTED_AT);
        if (last == null) {
            return new RunStatus(1, trigger, fingerprint, request);
        }
        String handled = request == null ? last.requestedAt() : request;
        // A run that has only been waiting for its ConfigMap to appear is still that run.
        boolean sameRun = content != null && last.fingerprint().equals(fingerprint(job.getSpec(), null));
        return sameRun
                ? new RunStatus(last.number(), last.trigger(), fingerprint, handled)
                : new RunStatus(last.number() + 1, trigger, fingerprint, handled);
    }

    private static String fingerprint(LoadJobSpec spec, @Nullable String content) {
        return digest(spec, Edit.NEW_RUN) + (content == null ? "" : "-" + content);
    }

    static String digest(LoadJobSpec spec, Edit kind) {
        return Digest.of(Json.tree(spec).retain(kind.fields()).toString());
    }
}
