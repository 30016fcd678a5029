package dev.loadjob.operator.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.api.Condition;
import dev.loadjob.api.FileCounts;
import dev.loadjob.api.FollowStatus;
import dev.loadjob.api.LoadJobStatus;
import dev.loadjob.api.Phase;
import dev.loadjob.api.SkippedFile;
import dev.loadjob.protocol.Notice;
import dev.loadjob.protocol.Outcome;
import dev.loadjob.protocol.Report;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The operator knows a follower by its reports. */
class FollowersTest {
    private final Scenario cluster = new Scenario("maxSessions: 4");

    @Test
    void aFollowerIsReadyOnceItHasCaughtUp() {
        cluster.apply("feed", "sessions: {max: 1}");
        cluster.apply("child", "dependsOn: [{name: feed}]");
        cluster.report(
                "feed",
                cluster.answerOf("feed")
                        .follow(new FollowStatus(false, true, 9, 900, 3))
                        .build());
        assertThat(holding("feed")).containsExactly("Admitted", "Reconciling");
        assertThat(cluster.status("child").phase()).isEqualTo(Phase.Waiting);

        assertThat(cluster.follow("feed", true).reason()).isEqualTo("Following");

        assertThat(holding("feed")).containsExactly("Admitted", "Ready");
        assertThat(cluster.status("child").phase()).isEqualTo(Phase.Running);
        assertThat(cluster.metrics())
                .contains(
                        "loadjob_follow_lag_seconds{name=\"feed\",namespace=\"shop\"} 7.0",
                        "loadjob_follow_backlog_files{name=\"feed\",namespace=\"shop\"} 2.0");
    }

    @Test
    void anIdleFollowerCostsNoWritesAndNoActiveTime() {
        cluster.apply("feed", "activeDeadline: 1m");
        cluster.follow("feed", false);
        int writes = cluster.writes();
        cluster.pass("1h");
        cluster.world.progress.clear();
        cluster.outage("1m");
        cluster.pass("1h");
        assertThat(cluster.writes()).isEqualTo(writes);
    }

    @Test
    void aDeadlineThatIsAddedLaterDoesNotCountAFollowersIdleTime() {
        cluster.apply("feed", "");
        cluster.follow("feed", false);
        cluster.pass("24h");
        cluster.follow("feed", true);

        assertThat(cluster.apply("feed", "activeDeadline: 1h").phase()).isEqualTo(Phase.Running);

        cluster.pass("61m");
        assertThat(cluster.status("feed").reason()).isEqualTo("DeadlineExceeded");
    }

    @ParameterizedTest
    @ValueSource(strings = {"maxSessions: 2", "maxSessions: 9, maxJobs: 1"})
    void anIdleFollowerGivesWayToAnyJobAndQueuesAgainInItsPod(String budget) {
        cluster.budget(budget);
        String pod =
                cluster.apply("feed", "priority: 9, sessions: {min: 2, max: 2}").podName();
        cluster.follow("feed", false);
        cluster.apply("batch", "sessions: {min: 2}");
        assertThat(cluster.follow("feed", false).sessions()).isZero();
        assertThat(cluster.status("batch").phase()).isEqualTo(Phase.Running);

        assertThat(cluster.follow("feed", true).reason()).isEqualTo("WaitingForSessions");
        cluster.succeed("batch");

        Report busy = cluster.answerOf("feed")
                .message("Loading b.csv.")
                .follow(cluster.status("feed").follow())
                .build();
        assertThat(cluster.report("feed", busy).sessions()).isEqualTo(2);
        assertThat(cluster.events()).containsOnlyOnce("Following");
        assertThat(cluster.status("feed").podName()).isEqualTo(pod);
    }

    @Test
    void eightBusyFollowersAndABatchJobAllGetTurnsOnFourSessions() {
        List<String> feeds = IntStream.range(0, 8).mapToObj(i -> "feed" + i).toList();
        feeds.forEach(name -> cluster.apply(name, ""));
        cluster.apply("batch", "");
        Map<String, Integer> secondsServed = new HashMap<>();
        for (int second = 0; second < 300; second++) {
            for (String name : feeds) {
                if (cluster.status(name).phase() == Phase.Running
                        && cluster.follow(name, true).sessions() > 0) {
                    secondsServed.merge(name, 1, Integer::sum);
                }
            }
            if (cluster.status("batch").phase() == Phase.Running) {
                cluster.succeed("batch");
            }
            assertThat(cluster.usedSessions()).isLessThanOrEqualTo(4);
            cluster.pass("1s");
        }
        assertThat(cluster.status("batch").phase()).isEqualTo(Phase.Succeeded);
        assertThat(secondsServed)
                .hasSize(8)
                .allSatisfy((name, seconds) -> assertThat(seconds).isBetween(120, 185));
    }

    @Test
    void aFollowersRowsAreCountedOnceOverItsRuns() {
        cluster.apply("feed", "");
        for (int run = 1; run <= 3; run++) {
            cluster.report(
                    "feed",
                    Manifests.report(Outcome.Running, null, 4, 10L * run, run, null)
                            .edit()
                            .follow(new FollowStatus(true, false, 0, 0, 0))
                            .build());
        }
        assertThat(cluster.metrics()).contains("loadjob_rows_total{namespace=\"shop\",result=\"inserted\"} 30.0");
    }

    @Test
    void aSkippedFileIsInStatusEventAndMetric() {
        var skipped = new SkippedFile("bad.csv", "InvalidFormat", "A quote is never closed.", 3);
        cluster.apply("feed", "");
        LoadJobStatus status = cluster.report(
                "feed",
                cluster.answerOf("feed")
                        .files(new FileCounts(2, 1, 0, 1))
                        .skippedFiles(List.of(skipped))
                        .notices(List.of(new Notice("FileSkipped", "bad.csv was set aside.")))
                        .build());

        assertThat(status.skippedFiles()).containsExactly(skipped);
        assertThat(cluster.events()).containsOnlyOnce("FileSkipped");
        assertThat(cluster.metrics()).contains("loadjob_skipped_files{name=\"feed\",namespace=\"shop\"} 1.0");
    }

    @Test
    void anOldFollowerThatCannotLogOnHasItsWholeTenacity() {
        cluster.apply("feed", "");
        cluster.follow("feed", false);
        cluster.pass("24h");
        assertThat(cluster.failLogon("feed").admission().deadline()).isEqualTo(Scenario.at("28h"));
    }

    private List<String> holding(String name) {
        return cluster.status(name).conditions().stream()
                .filter(condition -> condition.status().equals("True"))
                .map(Condition::type)
                .toList();
    }
}
