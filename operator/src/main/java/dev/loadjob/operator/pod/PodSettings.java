package dev.loadjob.operator.pod;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.loadjob.api.PodSpecOverrides;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.PodSecurityContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What the administrator has decided about loader pods.
 *
 * @param allowedImages the values that {@code spec.pod.image} may have; a trailing {@code *} matches any ending
 * @param env variables for the loader's container
 * @param caCertificates PEM certificates that loaders trust as well as the usual ones; empty for none
 */
public record PodSettings(
        @JsonProperty(required = true) String image,
        String pullPolicy,
        PodSpecOverrides defaults,
        PodSecurityContext securityContext,
        List<String> allowedImages,
        List<String> allowedServiceAccounts,
        Sidecars sidecars,
        List<EnvVar> env,
        String caCertificates) {

    public PodSettings {
        sidecars.firstUndefined(defaults).ifPresent(name -> {
            throw new IllegalArgumentException("loader.pod.sidecars names " + name + ", which loader.sidecars lacks");
        });
    }

    /** Why a job may not have these overrides, if it may not. */
    Optional<String> specProblem(PodSpecOverrides wanted) {
        if (!allows(allowedImages, image, wanted.image())) {
            return Optional.of(
                    "spec.pod.image " + wanted.image()
                            + " is not allowed: remove it, or have it added to the allowed images in the operator's chart values.");
        }
        if (!allows(allowedServiceAccounts, defaults.serviceAccountName(), wanted.serviceAccountName())) {
            return Optional.of(
                    "spec.pod.serviceAccountName " + wanted.serviceAccountName()
                            + " is not allowed: remove it, or have it added to the allowed service accounts in the operator's chart values.");
        }
        return sidecars.specProblem(wanted);
    }

    private static boolean allows(List<String> patterns, @Nullable String usual, @Nullable String wanted) {
        return wanted == null
                || wanted.equals(usual)
                || patterns.stream()
                        .anyMatch(pattern -> pattern.endsWith("*")
                                ? wanted.startsWith(pattern.substring(0, pattern.length() - 1))
                                : wanted.equals(pattern));
    }

    /** Maps and lists add to the defaults; anything else replaces its default whole. */
    PodSpecOverrides withDefaults(PodSpecOverrides job) {
        return new PodSpecOverrides(
                either(job.resources(), defaults.resources()),
                merged(defaults.nodeSelector(), job.nodeSelector()),
                joined(defaults.tolerations(), job.tolerations()),
                either(job.affinity(), defaults.affinity()),
                either(job.priorityClassName(), defaults.priorityClassName()),
                merged(defaults.labels(), job.labels()),
                merged(defaults.annotations(), job.annotations()),
                joined(defaults.imagePullSecrets(), job.imagePullSecrets()),
                either(job.image(), image),
                either(job.serviceAccountName(), defaults.serviceAccountName()),
                joined(defaults.sidecars(), job.sidecars()));
    }

    private static <T> @Nullable T either(@Nullable T first, @Nullable T second) {
        return first != null ? first : second;
    }

    private static Map<String, String> merged(
            @Nullable Map<String, String> below, @Nullable Map<String, String> above) {
        Map<String, String> all = new TreeMap<>(requireNonNullElse(below, Map.of()));
        all.putAll(requireNonNullElse(above, Map.of()));
        return all;
    }

    private static <T> List<T> joined(@Nullable List<T> first, @Nullable List<T> second) {
        List<T> all = new ArrayList<>(requireNonNullElse(first, List.of()));
        all.addAll(requireNonNullElse(second, List.of()));
        return all.stream().distinct().toList();
    }
}
