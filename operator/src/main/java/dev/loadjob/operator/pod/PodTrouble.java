package dev.loadjob.operator.pod;

import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.PodStatus;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Why a pod does not start, or why it ended, in the words of Kubernetes. */
final class PodTrouble {
    private PodTrouble() {}

    static @Nullable String of(PodStatus status, ContainerState loader) {
        if (status.getReason() != null) {
            return describe(status.getReason(), status.getMessage());
        }
        ContainerStateTerminated ended = loader.getTerminated();
        if (ended != null) {
            return "OOMKilled".equals(ended.getReason())
                    ? "OOMKilled: raise the memory limit in spec.pod.resources"
                    : failure(ended);
        }
        return stuck(loader)
                .or(() -> unschedulable(status))
                .or(() -> loader.getRunning() == null ? ofSidecars(status) : Optional.empty())
                .orElse(null);
    }

    private static Optional<String> unschedulable(PodStatus status) {
        return status.getConditions().stream()
                .filter(condition -> "Unschedulable".equals(condition.getReason()))
                .map(condition -> describe(condition.getReason(), condition.getMessage()))
                .findAny();
    }

    /** Of a loader that a sidecar holds up, Kubernetes says only {@code PodInitializing}. */
    private static Optional<String> ofSidecars(PodStatus status) {
        return status.getInitContainerStatuses().stream()
                .filter(sidecar -> !Boolean.TRUE.equals(sidecar.getStarted()))
                .flatMap(sidecar ->
                        cause(sidecar).map(cause -> "container " + sidecar.getName() + ": " + cause).stream())
                .findFirst();
    }

    /** How it last failed says more than that it is backing off. */
    private static Optional<String> cause(ContainerStatus sidecar) {
        return Stream.of(sidecar.getState(), sidecar.getLastState())
                .filter(Objects::nonNull)
                .map(ContainerState::getTerminated)
                .filter(ended -> ended != null && !Objects.equals(ended.getExitCode(), 0))
                .findFirst()
                .map(PodTrouble::failure)
                .or(() -> stuck(sidecar.getState()));
    }

    private static Optional<String> stuck(@Nullable ContainerState container) {
        return Optional.ofNullable(container)
                .map(ContainerState::getWaiting)
                .filter(waiting -> !Arrays.asList(null, "ContainerCreating", "PodInitializing")
                        .contains(waiting.getReason()))
                .map(waiting -> describe(waiting.getReason(), waiting.getMessage()));
    }

    private static String failure(ContainerStateTerminated ended) {
        return describe(ended.getReason() + ", exit code " + ended.getExitCode(), ended.getMessage());
    }

    private static String describe(String reason, @Nullable String message) {
        return message == null || message.isBlank() ? reason : reason + ": " + message.strip();
    }
}
