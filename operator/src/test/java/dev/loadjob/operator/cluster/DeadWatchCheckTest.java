package dev.loadjob.operator.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodList;
import io.fabric8.kubernetes.api.model.PodListBuilder;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DeadWatchCheckTest {
    /** The versions on the API server, each on a page of its own. */
    private List<Integer> live = List.of();

    private final DeadWatchCheck check = new DeadWatchCheck(this::page);

    @Test
    void aQuietWatchIsHealthyForEver() {
        assertThat(keepsUp(0, 10, 10)).isTrue();
        assertThat(keepsUp(20, 10, 10)).isTrue();
        assertThat(keepsUp(9000, 10, 7)).isTrue();
    }

    @Test
    void aWatchThatMissesAChangeIsDeadAfterAMinuteAndUntilItMoves() {
        assertThat(keepsUp(0, 10, 10)).isTrue();
        assertThat(keepsUp(20, 10, 11)).isTrue();
        assertThat(keepsUp(79, 10, 7)).isTrue();
        assertThat(keepsUp(80, 10, 7)).isFalse();
        assertThat(keepsUp(100, 11, 11)).isTrue();
    }

    @Test
    void aChangeOnALaterPageIsFoundInItsTurn() {
        assertThat(IntStream.range(0, 7).mapToObj(look -> keepsUp(20 * look, 10, 8, 9, 11)))
                .containsExactly(true, true, true, true, true, true, false);
    }

    @Test
    void aBusyWatchMayAlwaysBeALittleBehind() {
        assertThat(IntStream.range(0, 20)).allMatch(look -> keepsUp(20 * look, look, look + 5));
    }

    private boolean keepsUp(int second, int heard, Integer... listed) {
        live = List.of(listed);
        check.heard(pod(heard));
        return check.keepsUp(Instant.ofEpochSecond(second));
    }

    private PodList page(String token) {
        int index = token == null ? 0 : Integer.parseInt(token);
        return new PodListBuilder()
                .withItems(pod(live.get(index)))
                .withNewMetadata()
                .withContinue(index + 1 < live.size() ? Integer.toString(index + 1) : "")
                .endMetadata()
                .build();
    }

    private static Pod pod(int version) {
        return new PodBuilder()
                .withNewMetadata()
                .withResourceVersion(Integer.toString(version))
                .endMetadata()
                .build();
    }
}
