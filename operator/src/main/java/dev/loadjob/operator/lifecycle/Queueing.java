package dev.loadjob.operator.lifecycle;

import static java.util.Objects.requireNonNull;

import dev.loadjob.api.AdmissionStatus;
import dev.loadjob.api.AttemptStatus;
import dev.loadjob.api.LoadJobStatusBuilder;
import dev.loadjob.api.Phase;
import dev.loadjob.api.Reason;
import dev.loadjob.api.RunStatus;
import dev.loadjob.api.SessionBudget;
import dev.loadjob.api.SessionBudgetStatus.Holder;
import dev.loadjob.operator.admission.Obstacle;
import dev.loadjob.operator.pod.Launch;
import dev.loadjob.operator.pod.PodFacts;
import dev.loadjob.protocol.Grant;
import dev.loadjob.protocol.Slot;
import dev.loadjob.rules.SpecChange;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.util.Optional;
import java.util.StringJoiner;

/** The steps of a job that is trying for sessions: it enters the queue, stays in it, is admitted or gives up. */
final class Queueing {
    private Queueing() {}

    static Step next(ReconcileContext before, AdmissionStatus admission) {
        // The facts are those of the stored status, whose attempt may have been for another budget.
        boolean factsApply =
                before.status().restoring() == before.job().statusOrDefault().restoring();
        Facts facts = before.facts();
        Optional<Holder> grant = facts.grant(before.job(), before.attempt().number());
        // A pod whose grant is not in the ledger was built for a budget that has since been replaced.
        boolean orphanPod =
                facts.pod() != null && !grant.equals(Optional.of(facts.pod().grant()));
        boolean entering = !before.status().queued() || before.edited() || orphanPod;
        if (!entering && grant.isPresent()) {
            return admit(before.with(admission), admission, grant.get());
        }

        int needed = before.job().sessions().minOrDefault();
        Optional<Obstacle> obstacle =
                factsApply ? Obstacle.of(facts.budgetSpec(), needed, facts.namespaceLabels()) : Optional.empty();
        ReconcileContext context = (entering ? nextAttempt(before) : before).with(admission);
        // The budget's refusal counts only if it was of this very attempt and deadline.
        boolean refused = facts.refusedByBudget()
                && !entering
                && admission.equals(before.status().admission());
        boolean lastTry = admission.nextAttemptAt() == null;
        return lastTry && (refused || obstacle.isPresent())
                ? Endings.giveUp(
                        context,
                        budget(context) + " " + obstacle.map(Obstacle::cause).orElse("had no room"))
                : explain(context, obstacle).until(admission.nextAttemptAt());
    }

    /** Each entry into the queue has a number of its own, so that no earlier grant can be taken for its grant. */
    private static ReconcileContext nextAttempt(ReconcileContext context) {
        AttemptStatus last = context.attempt();
        return context.with(
                last.edit().number(last.number() + 1).notBefore(null).build());
    }

    /** Names another job only if that is all that holds this one back, so that a long queue costs no writes. */
    private static ReconcileContext explain(ReconcileContext context, Optional<Obstacle> obstacle) {
        if (obstacle.isEmpty()) {
            return context.withPhase(Phase.Waiting, Reason.WaitingForSessions, waitingForSessions(context));
        }
        String message = "Waiting, as " + budget(context) + " " + obstacle.get().cause() + ".";
        return context.withPhase(Phase.Waiting, obstacle.get().reason(), message);
    }

    static String waitingForSessions(ReconcileContext context) {
        return "Waiting for sessions from " + budget(context) + particulars(context) + ".";
    }

    private static String particulars(ReconcileContext context) {
        SessionBudget budget = context.facts().budget();
        if (budget == null) {
            return "";
        }
        ObjectMeta job = context.job().getMetadata();
        String ahead = budget.behind().get(job.getNamespace() + "/" + job.getName());
        if (ahead != null) {
            return ", behind LoadJob " + ahead;
        }
        var limits = new StringJoiner(" and ", ", which also has ", "").setEmptyValue("");
        Optional.ofNullable(budget.getSpec().maxJobs()).ifPresent(most -> limits.add("maxJobs " + most));
        Optional.ofNullable(budget.getSpec().maxSessionsPerNamespace())
                .ifPresent(most -> limits.add("maxSessionsPerNamespace " + most));
        return limits.toString();
    }

    private static String budget(ReconcileContext context) {
        return "SessionBudget " + context.job().budgetName(context.status());
    }

    /** The first pod is created gated, then named in the status, and only then let go. */
    private static Step admit(ReconcileContext context, AdmissionStatus admission, Holder grant) {
        PodFacts pod = context.facts().pod();
        if (pod == null) {
            int pods = context.status().restoring() ? 1 : context.spec().parallelismOrDefault();
            return Step.of(context, new Launch(new Slot(0, pods), new Grant(0, grant.sessions())), null);
        }
        String settings = Runs.digest(context.spec(), SpecChange.NEW_POD);
        AttemptStatus attempt = context.attempt()
                .edit()
                .podUid(pod.uid())
                .slots(Slots.startingWith(pod))
                .settings(settings)
                .activeSince(context.now())
                .build();
        RunStatus run = requireNonNull(context.status().run());
        LoadJobStatusBuilder admitted = context.status()
                .edit()
                .run(run.withTriggerCount())
                .attempt(attempt)
                .podName(pod.name())
                .sessions(grant.sessions())
                .admission(admission.settled());
        if (!context.status().restoring()) {
            admitted.dependencyLoadTime(context.facts().dependencyLoadTime());
        }
        return RunningPhase.starting(context.with(admitted), pod);
    }
}
