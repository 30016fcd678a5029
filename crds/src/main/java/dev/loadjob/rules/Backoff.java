package dev.loadjob.rules;

import java.time.Duration;
import java.util.Optional;

/** Whether and when a run resumes after a transient fault. The operator and the command both ask here. */
public record Backoff(int limit) {
    public static final Duration LONGEST = Duration.ofMinutes(1);

    /** The {@link #delay}, or empty past the limit. */
    public Optional<Duration> after(int failures) {
        return failures > limit ? Optional.empty() : Optional.of(delay(failures));
    }

    /** The wait after the given failure, counted from 1: a second, doubling up to a minute. */
    public static Duration delay(int failures) {
        return doubling(failures, LONGEST);
    }

    static Duration doubling(int count, Duration longest) {
        Duration doubled = Duration.ofSeconds(1L << Math.min(count - 1, 30));
        return doubled.compareTo(longest) < 0 ? doubled : longest;
    }
}
