package dev.loadjob.operator.pod;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import dev.loadjob.api.PodSpecOverrides;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.SecurityContext;
import io.fabric8.kubernetes.api.model.SecurityContextBuilder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;

/** The containers that the administrator has defined, by name, for jobs to run beside their loaders. */
public record Sidecars(Map<String, Container> defined) {
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public Sidecars {
        defined = Map.copyOf(defined);
    }

    Optional<String> firstUndefined(PodSpecOverrides pod) {
        return names(pod).stream().filter(name -> !defined.containsKey(name)).findFirst();
    }

    Optional<String> specProblem(PodSpecOverrides pod) {
        String known = defined.isEmpty() ? "none" : String.join(", ", new TreeSet<>(defined.keySet()));
        return firstUndefined(pod)
                .map(name -> "spec.pod.sidecars names " + name + ", but the operator's chart values define " + known
                        + ": correct it, or have it added to loader.sidecars.");
    }

    /** The pod's init containers. Kubernetes starts them before the loader, and stops them once it has ended. */
    List<Container> containers(PodSpecOverrides pod) {
        return names(pod).stream().map(this::container).toList();
    }

    private Container container(String name) {
        Container definition = requireNonNull(defined.get(name));
        return new ContainerBuilder(definition)
                .withName(name)
                .withRestartPolicy("Always")
                .withTerminationMessagePolicy(
                        requireNonNullElse(definition.getTerminationMessagePolicy(), "FallbackToLogsOnError"))
                .withSecurityContext(
                        restricted(requireNonNullElse(definition.getSecurityContext(), new SecurityContext())))
                .build();
    }

    private static SecurityContext restricted(SecurityContext given) {
        return new SecurityContextBuilder(given)
                .withAllowPrivilegeEscalation(false)
                .withReadOnlyRootFilesystem(requireNonNullElse(given.getReadOnlyRootFilesystem(), true))
                .editOrNewCapabilities()
                .withDrop("ALL")
                .endCapabilities()
                .build();
    }

    private static List<String> names(PodSpecOverrides pod) {
        return requireNonNullElse(pod.sidecars(), List.of());
    }
}
