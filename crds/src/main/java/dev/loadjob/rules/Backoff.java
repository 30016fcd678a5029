package dev.loadjob.rules;

import java.time.Duration;

/** How long a run rests after a passing fault. */
public final class Backoff {
    public static final Duration FIRST = Duration.ofSeconds(1);
    public static final Duration LONGEST = Duration.ofMinutes(1);

    private Backoff() {}

    /** The rest after the given failure, counted from 1: a second, doubling up to a minute. */
    public static Duration after(int failures) {
        Duration doubled = FIRST.multipliedBy(1L << Math.min(Math.max(failures - 1, 0), 30));
        return doubled.compareTo(LONGEST) < 0 ? doubled : LONGEST;
    }
}
