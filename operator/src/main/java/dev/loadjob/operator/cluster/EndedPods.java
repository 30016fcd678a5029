package dev.loadjob.operator.cluster;

import dev.loadjob.operator.pod.PodFacts;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Pods that were deleted when they could hold no session, remembered for a minute. Any other pod that disappears may
 * have been force-deleted, and its process may linger.
 */
final class EndedPods {
    private static final Duration KEPT = Duration.ofMinutes(1);

    private record Entry(PodFacts pod, Instant deleted) {}

    private final Map<String, Entry> entries = new ConcurrentHashMap<>();

    void deleted(Pod pod, Instant now) {
        entries.values().removeIf(entry -> entry.deleted().plus(KEPT).isBefore(now));
        boolean neverScheduled = pod.getSpec().getNodeName() == null;
        PodFacts.of(pod)
                .map(facts -> neverScheduled && facts.state() == PodFacts.State.PENDING
                        ? facts.ended("deleted before it was scheduled")
                        : facts)
                .filter(facts -> facts.state() == PodFacts.State.ENDED)
                .ifPresent(facts -> entries.put(facts.grant().namespace() + "/" + facts.name(), new Entry(facts, now)));
    }

    Optional<PodFacts> get(String namespace, String name) {
        return Optional.ofNullable(entries.get(namespace + "/" + name)).map(Entry::pod);
    }
}
