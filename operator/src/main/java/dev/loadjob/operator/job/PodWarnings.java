package dev.loadjob.operator.job;

import dev.loadjob.operator.pod.PodFacts;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Spaces out the lists of a pod's events, as a starting pod brings many passes. */
final class PodWarnings {
    private static final Duration FRESH = Duration.ofSeconds(3);

    private record Answer(Optional<String> warning, Instant staleAt) {}

    private final Function<PodFacts, Optional<String>> ask;
    private final Map<String, Answer> answers = new ConcurrentHashMap<>();

    PodWarnings(Function<PodFacts, Optional<String>> ask) {
        this.ask = ask;
    }

    Optional<String> of(PodFacts pod, Instant now) {
        answers.values().removeIf(old -> !now.isBefore(old.staleAt()));
        Answer answer = answers.get(pod.uid());
        if (answer == null) {
            answer = new Answer(ask.apply(pod), now.plus(FRESH));
            answers.put(pod.uid(), answer);
        }
        return answer.warning();
    }
}
