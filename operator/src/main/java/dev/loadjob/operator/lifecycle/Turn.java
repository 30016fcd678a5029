package dev.loadjob.operator.lifecycle;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loadjob.api.AdmissionStatus;
import dev.loadjob.api.AttemptStatus;
import dev.loadjob.api.LoadJob;
import dev.loadjob.api.LoadJobSpec;
import dev.loadjob.api.LoadJobStatus;
import dev.loadjob.api.PastRun;
import dev.loadjob.api.Phase;
import dev.loadjob.api.Progress;
import dev.loadjob.api.StatusBuilder;
import dev.loadjob.rules.Patience;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One look at a job: its facts, the status as decided so far, and the ways in which the look can end. */
record Turn(LoadJob job, Facts facts, Instant now, LoadJobStatus status) {
    private static final int HISTORY = 5;
    private static final int MESSAGE_LENGTH = 4000;

    Turn with(StatusBuilder changed) {
        return new Turn(job, facts, now, changed.build());
    }

    LoadJobSpec spec() {
        return job.getSpec();
    }

    AttemptStatus attempt() {
        return status.attemptOrDefault();
    }

    boolean edited() {
        return !job.statusIsCurrent();
    }

    boolean hasReason(Enum<?> reason) {
        return reason.name().equals(status.reason());
    }

    Patience patience() {
        return Annotations.patience(job, facts.budgetSpec());
    }

    /** Why the spec cannot run as it is. */
    Optional<String> problem() {
        return Optional.ofNullable(facts.objection()).or(() -> Schedule.problem(spec().schedule()));
    }

    /** Lets go of the attempt's pod, which is then deleted unless it has ended. */
    Turn withoutPod(int failures, @Nullable Instant notBefore) {
        return with(status.edit()
                .attempt(new AttemptStatus(attempt().number(), failures, notBefore, null, null))
                .sessions(0)
                .progress(still(status.progress())));
    }

    /** Waits with no reason yet and no deadline running: the start of a new try to log on. */
    Turn afresh(int failures) {
        Turn free = withoutPod(failures, null);
        return with(free.status
                .edit()
                .phase(Phase.Waiting)
                .reason(null)
                .admission(null)
                .completionTime(null));
    }

    Turn say(Phase phase, Enum<?> reason, String message) {
        return say(phase, reason.name(), message);
    }

    private Turn say(Phase phase, String reason, String message) {
        String bounded = message.length() <= MESSAGE_LENGTH ? message : message.substring(0, MESSAGE_LENGTH) + "...";
        StatusBuilder said = status.edit().phase(phase).reason(reason).message(bounded);
        return with(phase == Phase.Running ? said : said.sessions(0));
    }

    Step fail(Enum<?> reason, String message) {
        return finish(Phase.Failed, reason.name(), message);
    }

    Step finish(Phase phase, String reason, String message) {
        int run = requireNonNull(status.run()).number();
        var entry = new PastRun(
                run,
                phase,
                reason,
                status.startTime(),
                now,
                status.rowsOrDefault().read(),
                status.rowsOrDefault().rejected());
        Stream<PastRun> earlier = requireNonNullElse(status.history(), List.<PastRun>of()).stream()
                .filter(past -> past.number() != run);
        Turn ended = withoutPod(attempt().failures(), null)
                .say(phase, reason, phase == Phase.Failed ? withHowToRerun(message) : message);
        return with(ended.status
                        .edit()
                        .admission(settled(status.admission()))
                        .completionTime(now)
                        .lastSuccessfulTime(phase == Phase.Succeeded ? now : status.lastSuccessfulTime())
                        .history(Stream.concat(Stream.of(entry), earlier)
                                .limit(HISTORY)
                                .toList()))
                .rest();
    }

    private static @Nullable AdmissionStatus settled(@Nullable AdmissionStatus tries) {
        return tries == null
                ? null
                : new AdmissionStatus(
                        tries.attempts(),
                        tries.waitingSince(),
                        tries.lastAttemptAt(),
                        null,
                        tries.deadline(),
                        tries.sleep(),
                        tries.tenacity());
    }

    private static String withHowToRerun(String message) {
        return message.contains(LoadJob.REQUESTED_AT)
                ? message
                : sentence(message) + " To run again, edit the job or give the annotation " + LoadJob.REQUESTED_AT
                        + " a new value.";
    }

    static String sentence(String text) {
        return text.endsWith(".") ? text : text + ".";
    }

    private static @Nullable Progress still(@Nullable Progress progress) {
        return progress == null
                ? null
                : new Progress(
                        progress.percent(),
                        progress.bytesRead(),
                        progress.bytesTotal(),
                        progress.rowsPerSecond(),
                        null);
    }

    /** Nothing more to do until something happens or the schedule is due. */
    Step rest() {
        return until(Runs.nextScheduled(spec(), status).orElse(null));
    }

    Step until(@Nullable Instant wakeAt) {
        return step(0, wakeAt);
    }

    Step launch(int sessions) {
        return step(sessions, null);
    }

    private Step step(int launch, @Nullable Instant wakeAt) {
        LoadJobStatus observed = status.edit()
                .observedGeneration(job.getMetadata().getGeneration())
                .build();
        LoadJobStatus next = observed.edit()
                .conditions(Conditions.of(observed, job.statusOrDefault(), now))
                .build();
        return new Step(next, launch, Events.of(job, next, facts.report()), wakeAt);
    }
}
