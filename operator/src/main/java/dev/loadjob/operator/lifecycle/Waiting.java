package dev.loadjob.operator.lifecycle;

import static java.util.Objects.requireNonNull;

import dev.loadjob.api.AdmissionStatus;
import dev.loadjob.api.AttemptStatus;
import dev.loadjob.api.LoadReason;
import dev.loadjob.api.Phase;
import dev.loadjob.api.Reason;
import dev.loadjob.api.SessionBudgetStatus.Holder;
import dev.loadjob.operator.admission.Obstacle;
import dev.loadjob.operator.pod.PodFacts;
import dev.loadjob.rules.Backoff;
import dev.loadjob.rules.Edit;
import dev.loadjob.rules.Patience;
import dev.loadjob.rules.Tenacity;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The steps of a job that holds no pod: blocked, resting, asleep or in its budget's queue. */
final class Waiting {
    private static final Duration SHORTEST_REFUSAL_REST = Duration.ofSeconds(10);

    private Waiting() {}

    static Step next(Turn turn) {
        if (turn.spec().suspendOrDefault()) {
            return turn.afresh(turn.attempt().failures())
                    .say(
                            Phase.Suspended,
                            Reason.Suspended,
                            "Suspended, holding no sessions; unset spec.suspend to go on.")
                    .rest();
        }
        Optional<String> problem = turn.problem();
        if (problem.isPresent()) {
            return turn.fail(LoadReason.InvalidSpec, problem.get());
        }
        Optional<Blocker> blocker = Blocker.of(turn.job(), turn.facts());
        if (blocker.isPresent()) {
            return turn.afresh(turn.attempt().failures())
                    .say(Phase.Waiting, blocker.get().reason(), blocker.get().message())
                    .rest();
        }
        Instant notBefore = turn.attempt().notBefore();
        if (notBefore != null && turn.now().isBefore(notBefore) && !turn.edited()) {
            return turn.until(notBefore);
        }
        return sleepOrTry(turn);
    }

    /** The times are worked out anew on each pass, since any of four places may have changed sleep or tenacity. */
    private static Step sleepOrTry(Turn turn) {
        Patience patience = turn.patience();
        AdmissionStatus stored = turn.status().admission();
        if (stored == null) {
            return queue(turn, patience.waiting(1, turn.now(), turn.now()));
        }
        AdmissionStatus current = patience.waiting(stored.attempts(), stored.waitingSince(), stored.lastAttemptAt());
        Instant nextTry = current.nextAttemptAt();
        if (nextTry != null && !turn.now().isBefore(nextTry)) {
            return queue(turn, patience.waiting(stored.attempts() + 1, stored.waitingSince(), turn.now()));
        }
        // Room in the budget says nothing about room in a database that has just refused.
        boolean asleep = nextTry != null && turn.hasReason(LoadReason.TooManyConnections) && !turn.edited();
        return asleep ? turn.with(turn.status().edit().admission(current)).until(nextTry) : queue(turn, current);
    }

    private static Step queue(Turn before, AdmissionStatus admission) {
        Facts facts = before.facts();
        Optional<Holder> grant = facts.grant(
                before.job().getMetadata().getUid(), before.attempt().number());
        // A pod whose grant is not in the ledger was built for a budget that has since been replaced.
        boolean orphanPod =
                facts.pod() != null && !grant.equals(Optional.of(facts.pod().grant()));
        boolean entering = !before.status().queued() || before.edited() || orphanPod;

        Optional<Obstacle> obstacle = Obstacle.of(
                facts.budgetSpec(), before.spec().sessionsOrDefault().minOrDefault(), facts.namespaceLabels());
        String budget = "SessionBudget " + before.spec().budgetNameOrDefault();
        Turn turn = (entering ? nextAttempt(before) : before)
                .say(
                        Phase.Waiting,
                        obstacle.map(Obstacle::reason).orElse(Reason.WaitingForSessions),
                        obstacle.map(found -> "Waiting, as " + budget + " " + found.cause() + ".")
                                .orElse("Waiting for sessions from " + budget + "."));
        turn = turn.with(turn.status().edit().admission(admission));

        if (!entering && grant.isPresent()) {
            return admit(turn, admission, grant.get());
        }
        boolean lastTry = admission.nextAttemptAt() == null;
        boolean refused = facts.turnedDown()
                && !entering
                && admission.equals(before.status().admission());
        if (lastTry && (refused || obstacle.isPresent())) {
            return giveUp(
                    turn,
                    admission,
                    budget + " " + obstacle.map(Obstacle::cause).orElse("had no room"));
        }
        return turn.until(admission.nextAttemptAt());
    }

    /** Each entry into the queue has a number of its own, so that no earlier grant can be taken for its grant. */
    private static Turn nextAttempt(Turn turn) {
        return turn.with(turn.status()
                .edit()
                .attempt(new AttemptStatus(
                        turn.attempt().number() + 1, turn.attempt().failures(), null, null, null)));
    }

    /** The pod is created gated, then named in the status, and only then let go. */
    private static Step admit(Turn turn, AdmissionStatus admission, Holder grant) {
        PodFacts pod = turn.facts().pod();
        if (pod == null) {
            return turn.launch(grant.sessions());
        }
        var attempt = new AttemptStatus(
                grant.attempt(), turn.attempt().failures(), null, pod.uid(), Runs.digest(turn.spec(), Edit.NEW_POD));
        return Running.starting(
                turn.with(turn.status()
                        .edit()
                        .attempt(attempt)
                        .podName(pod.name())
                        .sessions(grant.sessions())
                        .admission(turn.patience()
                                .settled(admission.attempts(), admission.waitingSince(), admission.lastAttemptAt()))),
                pod);
    }

    static Step afterDatabaseRefusal(Turn running, String cause) {
        AdmissionStatus stored = requireNonNull(running.status().admission());
        AdmissionStatus admission = running.patience().waiting(stored.attempts(), stored.waitingSince(), running.now());
        Turn turn = running.with(running.status().edit().admission(admission))
                .withoutPod(running.attempt().failures(), null);
        return admission.nextAttemptAt() == null
                ? giveUp(turn, admission, cause)
                : turn.say(
                                Phase.Waiting,
                                LoadReason.TooManyConnections,
                                Turn.sentence(cause) + " Sleeping, with no sessions held.")
                        .until(admission.nextAttemptAt());
    }

    /** A quota frees up in its own time, so this runs under tenacity rather than {@code backoffLimit}. */
    static Step afterPodRefusal(Turn turn, String cause) {
        AdmissionStatus admission = requireNonNull(turn.status().admission());
        String message = "The API server refuses the loader pod: " + cause;
        if (!turn.now().isBefore(admission.deadline())) {
            return giveUp(turn, admission, message);
        }
        Duration waited = Duration.between(admission.waitingSince(), turn.now());
        Duration rest =
                Collections.min(List.of(Collections.max(List.of(waited, SHORTEST_REFUSAL_REST)), Backoff.LONGEST));
        Instant notBefore = new Tenacity(rest, admission.deadline())
                .nextTryAfter(turn.now())
                .orElseThrow();
        return turn.withoutPod(turn.attempt().failures(), notBefore)
                .say(Phase.Waiting, Reason.PodRefused, message)
                .until(notBefore);
    }

    private static Step giveUp(Turn turn, AdmissionStatus admission, String cause) {
        return turn.fail(
                Reason.TenacityExceeded,
                "Gave up after try " + admission.attempts() + ", as the tenacity of "
                        + admission.tenacity().value() + " is over. " + cause);
    }
}
