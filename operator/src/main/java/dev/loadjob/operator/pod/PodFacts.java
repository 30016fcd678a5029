package dev.loadjob.operator.pod;

import static java.util.Objects.requireNonNullElse;

import dev.loadjob.api.Bounds;
import dev.loadjob.api.SessionBudgetStatus.Holder;
import dev.loadjob.api.SessionBudgetStatus.Resize;
import dev.loadjob.protocol.Assignment;
import dev.loadjob.protocol.Grant;
import dev.loadjob.protocol.Report;
import dev.loadjob.protocol.Slot;
import dev.loadjob.protocol.TerminationMessage;
import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What matters about a loader pod.
 *
 * @param grant the job's grant as the pod was last told it
 * @param deleteBy when its grace period ends, if it is being deleted
 * @param trouble why it does not start, or why it ended, as far as Kubernetes says
 * @param report the loader's final report
 * @param abridged whether its log says more than that, as the loader or the kubelet has cut the message short
 * @param outdated whether another release of the operator made it
 * @param sidecarsLinger whether containers that were injected beside the loader run, and have not been told to stop
 */
public record PodFacts(
        String name,
        String uid,
        String budget,
        Holder grant,
        Slot slot,
        State state,
        Instant created,
        @Nullable Instant deleteBy,
        @Nullable String trouble,
        @Nullable Report report,
        boolean abridged,
        boolean outdated,
        @Nullable Eviction eviction,
        boolean sidecarsLinger,
        String version) {

    /** A force-deleted pod's process lives until the kubelet notices, so its sessions are held a while longer. */
    public static final Duration LINGER = Duration.ofSeconds(10);

    /** A pod that outlives its grace period by this much is on a node that is gone. */
    private static final Duration LOST_AFTER = Duration.ofMinutes(2);

    public enum State {
        GATED,
        PENDING,
        RUNNING,
        ENDED
    }

    /** Empty for a pod that merely carries the operator's label. */
    public static Optional<PodFacts> of(Pod pod) {
        ObjectMeta meta = pod.getMetadata();
        Map<String, String> annotations = meta.getAnnotations();
        String job = annotations.get(PodMetadata.JOB);
        String jobUid = meta.getLabels().get(PodMetadata.JOB_UID);
        int attempt = number(annotations.get(PodMetadata.ATTEMPT));
        int sessions = number(annotations.get(PodMetadata.SESSIONS));
        Slot slot = slot(annotations.getOrDefault(PodMetadata.SLOT, ""));
        if (job == null
                || jobUid == null
                || sessions < 1
                || sessions > Bounds.SESSIONS
                || !meta.getName().equals(PodMetadata.podName(job, jobUid, attempt, slot.number()))) {
            return Optional.empty();
        }
        PodStatus status = requireNonNullElse(pod.getStatus(), new PodStatus());
        ContainerState loader = loaderState(status);
        String finalReport = loader.getTerminated() == null
                ? ""
                : requireNonNullElse(loader.getTerminated().getMessage(), "");
        Report report = finalReport.isEmpty()
                ? null
                : TerminationMessage.parse(finalReport).orElse(null);
        Instant created = Instant.parse(meta.getCreationTimestamp());
        Resize resize = Grant.parse(annotations.getOrDefault(PodMetadata.GRANT, ""))
                .filter(told -> told.number() > 0)
                .map(told -> new Resize(told.number(), told.sessions(), created))
                .orElse(null);
        return Optional.of(new PodFacts(
                meta.getName(),
                meta.getUid(),
                annotations.getOrDefault(PodMetadata.BUDGET, ""),
                new Holder(meta.getNamespace(), job, jobUid, attempt, sessions, resize),
                slot,
                state(pod, status, loader),
                created,
                meta.getDeletionTimestamp() == null ? null : Instant.parse(meta.getDeletionTimestamp()),
                PodTrouble.of(status, loader),
                report,
                TerminationMessage.isAbridged(finalReport) || (report == null && !finalReport.isEmpty()),
                Assignment.isOfAnotherVersion(annotations.getOrDefault(PodMetadata.ASSIGNMENT, "")),
                Eviction.of(status),
                sidecarsLinger(pod, status),
                meta.getResourceVersion()));
    }

    public int attempt() {
        return grant.attempt();
    }

    /** Its share of the sessions that the job has last been told to hold. */
    public int share() {
        return slot.shareOf(grant.target());
    }

    public boolean started() {
        return state == State.RUNNING || state == State.ENDED;
    }

    public PodFacts ended(String why) {
        return new PodFacts(
                name,
                uid,
                budget,
                grant,
                slot,
                State.ENDED,
                created,
                deleteBy,
                why,
                report,
                abridged,
                outdated,
                eviction,
                sidecarsLinger,
                version);
    }

    /** From when it can hold no session any more, if that is known. */
    public Optional<Instant> overAt() {
        return switch (state) {
            case GATED, PENDING, RUNNING -> Optional.ofNullable(deleteBy).map(time -> time.plus(LOST_AFTER));
            case ENDED -> Optional.of(Instant.MIN);
        };
    }

    public boolean over(Instant now) {
        return overAt().filter(time -> !now.isBefore(time)).isPresent();
    }

    private static int number(@Nullable String text) {
        return text != null && text.matches("[0-9]{1,9}") ? Integer.parseInt(text) : -1;
    }

    private static Slot slot(String text) {
        int slash = text.indexOf('/');
        int number = slash < 0 ? -1 : number(text.substring(0, slash));
        int count = number(text.substring(slash + 1));
        return number < 0 || count < 1 ? Slot.ONLY : new Slot(number, count);
    }

    private static boolean sidecarsLinger(Pod pod, PodStatus status) {
        return !Objects.equals(pod.getSpec().getActiveDeadlineSeconds(), 1L)
                && status.getContainerStatuses().stream()
                        .anyMatch(container -> !container.getName().equals(PodMetadata.CONTAINER)
                                && container.getState() != null
                                && container.getState().getTerminated() == null);
    }

    private static ContainerState loaderState(PodStatus status) {
        return status.getContainerStatuses().stream()
                .filter(container -> container.getName().equals(PodMetadata.CONTAINER))
                .map(ContainerStatus::getState)
                .filter(Objects::nonNull)
                .findAny()
                .orElseGet(ContainerState::new);
    }

    /** The container counts before the pod's phase, which comes later, or never if a sidecar was injected. */
    private static State state(Pod pod, PodStatus status, ContainerState loader) {
        if (pod.getSpec().getSchedulingGates().stream()
                .anyMatch(gate -> gate.getName().equals(PodMetadata.GATE))) {
            return State.GATED;
        }
        if (loader.getTerminated() != null
                || "Succeeded".equals(status.getPhase())
                || "Failed".equals(status.getPhase())) {
            return State.ENDED;
        }
        return loader.getRunning() != null ? State.RUNNING : State.PENDING;
    }
}
