package dev.loadjob.operator.cluster;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Tells a dead watch from a quiet one: it is dead when it stands still although something newer is known to exist. */
final class WatchLag {
    static final Duration TOLERATED = Duration.ofMinutes(1);

    private long watchedVersion;
    private @Nullable Instant behindSince;

    /** A watch that has moved since the last look is alive, whatever else exists. */
    boolean standsAt(long watched) {
        return watched == watchedVersion;
    }

    boolean keepsUp(long watched, long newestKnown, Instant now) {
        if (watched != watchedVersion) {
            watchedVersion = watched;
            behindSince = null;
        }
        if (behindSince == null && newestKnown > watched) {
            behindSince = now;
        }
        return behindSince == null || now.isBefore(behindSince.plus(TOLERATED));
    }
}
