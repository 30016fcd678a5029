package dev.loadjob.operator.main;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class BacklogTest {
    @Test
    void wakesAFewAtATimeAndEachThatWaitsOnce() {
        List<String> woken = new ArrayList<>();
        var backlog = new Backlog<String>(2, Duration.ofDays(1), woken::add);
        List.of("a", "b", "c", "c", "d").forEach(backlog::add);
        backlog.passed("another");
        assertThat(woken).containsExactly("a", "b");

        List.of("a", "b", "c").forEach(backlog::passed);
        assertThat(woken).containsExactly("a", "b", "c", "d");
    }

    @Test
    void aPassThatNeverComesHoldsNoOneUp() throws InterruptedException {
        var woken = new LinkedBlockingQueue<String>();
        var backlog = new Backlog<String>(1, Duration.ofMillis(1), woken::add);
        List.of("deleted", "next").forEach(backlog::add);
        assertThat(List.of(woken.take(), woken.poll(1, TimeUnit.MINUTES))).containsExactlyInAnyOrder("deleted", "next");
    }
}
