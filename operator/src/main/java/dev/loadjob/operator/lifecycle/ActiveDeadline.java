package dev.loadjob.operator.lifecycle;

import static java.util.Objects.requireNonNullElse;

import dev.loadjob.api.AttemptStatus;
import dev.loadjob.api.FollowStatus;
import dev.loadjob.api.LoadJobStatus;
import dev.loadjob.api.Reason;
import dev.loadjob.rules.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;

/** How long a run has held sessions, over all its attempts, against {@code spec.activeDeadline}. */
final class ActiveDeadline {
    private ActiveDeadline() {}

    static Duration used(AttemptStatus attempt, Instant now) {
        Instant since = requireNonNullElse(attempt.activeSince(), now);
        return Duration.between(since, now).plusMillis(attempt.activeMillis());
    }

    /** A follower's clock stands while it has no work or no session, and starts anew with each run. */
    static ReconcileContext track(ReconcileContext context) {
        LoadJobStatus status = context.status();
        FollowStatus follow = status.follow();
        // An edit may give a follower a limit at any time, so its clock is kept without one too.
        if (follow == null && context.spec().activeDeadline() == null) {
            return context;
        }
        AttemptStatus attempt = context.attempt();
        boolean newRun =
                !Objects.equals(status.run(), context.job().statusOrDefault().run());
        if (follow != null && (follow.idle() || newRun)) {
            attempt = attempt.edit().activeSince(null).activeMillis(0).build();
        }
        boolean active = follow == null || (!follow.idle() && requireNonNullElse(status.sessions(), 0) > 0);
        return context.with(
                active
                        ? attempt.edit()
                                .activeSince(requireNonNullElse(attempt.activeSince(), context.now()))
                                .build()
                        : attempt.edit()
                                .activeSince(null)
                                .activeMillis(used(attempt, context.now()).toMillis())
                                .build());
    }

    /** When the time is up, if the clock runs. Building dropped indexes is never cut short. */
    static Optional<Instant> of(ReconcileContext context) {
        String limit = context.spec().activeDeadline();
        Instant since = context.attempt().activeSince();
        return limit == null || since == null || context.status().restoring()
                ? Optional.empty()
                : Optional.of(since.plus(Durations.parse(limit))
                        .minusMillis(context.attempt().activeMillis()));
    }

    static Step exceeded(ReconcileContext context) {
        return Endings.fail(
                context,
                Reason.DeadlineExceeded,
                "The run has held sessions for its activeDeadline of "
                        + context.spec().activeDeadline() + ", and was stopped. What it committed stays.");
    }
}
