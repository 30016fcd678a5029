package dev.loadjob.operator.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WatchLagTest {
    private final WatchLag lag = new WatchLag();

    @Test
    void aQuietWatchIsHealthyForEver() {
        assertThat(lag.keepsUp(10, 10, at(0))).isTrue();
        assertThat(lag.keepsUp(10, 7, at(9000))).isTrue();
    }

    @Test
    void aWatchThatMissesAChangeIsDeadAfterAMinuteAndUntilItMoves() {
        assertThat(lag.keepsUp(10, 11, at(0))).isTrue();
        assertThat(lag.keepsUp(10, 7, at(59))).isTrue();
        assertThat(lag.keepsUp(10, 7, at(60))).isFalse();
        assertThat(lag.keepsUp(11, 11, at(80))).isTrue();
    }

    @Test
    void aBusyWatchMayAlwaysBeALittleBehind() {
        assertThat(IntStream.range(0, 20)).allMatch(step -> lag.keepsUp(step, step + 5, at(20 * step)));
    }

    private static Instant at(int seconds) {
        return Instant.ofEpochSecond(seconds);
    }
}
