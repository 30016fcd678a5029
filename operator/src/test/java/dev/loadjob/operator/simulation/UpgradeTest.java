package dev.loadjob.operator.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.loadjob.api.LoadJob;
import dev.loadjob.api.LoadJobSpec;
import dev.loadjob.api.LoadJobStatus;
import dev.loadjob.api.LoadReason;
import dev.loadjob.api.PastRun;
import dev.loadjob.api.Phase;
import dev.loadjob.api.SessionBudgetStatus.Holder;
import dev.loadjob.operator.pod.PodFacts;
import dev.loadjob.operator.pod.PodMetadata;
import dev.loadjob.protocol.Outcome;
import dev.loadjob.protocol.Slot;
import dev.loadjob.protocol.TerminationMessage;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Jobs as release 0.1 stored them. Its own code made the digests, of a spec that sets every field that they cover. */
class UpgradeTest {
    private static final String FINGERPRINT = "4be0ae6393c29f607066";
    private static final String SETTINGS = "264553ecaae6e1c9cc6a";
    private static final String DEFERRING_FINGERPRINT = "1931a800e1705e7d40ea";
    private static final String POD = PodMetadata.podName("job", "old", 12, 0);
    private static final String STATUS = """
        observedGeneration: 1
        phase: %s
        reason: %s
        message: As it was.
        podName: %s
        sessions: 2
        startTime: '2030-01-01T08:00:00Z'
        admission: {attempts: 1, waitingSince: '2030-01-01T08:00:00Z', lastAttemptAt: '2030-01-01T08:00:00Z',
          deadline: '2030-01-01T12:00:00Z', sleep: {value: 6m, setBy: Default}, tenacity: {value: 4h, setBy: Default}}
        rows: {read: 5, inserted: 5}
        run: {number: 10, trigger: Scheduled, fingerprint: '%s'}
        attempt: {number: 12, failures: 0, podUid: pod, settings: '%s'}
        history:
          - {number: 9, phase: Failed, reason: SqlFailed, completionTime: '2030-01-01T07:00:00Z', read: 5}
          - {number: 8, phase: Failed, reason: SqlFailed, completionTime: '2030-01-01T06:00:00Z', read: 5}
          - {number: 2, phase: Succeeded, reason: Loaded, completionTime: '2030-01-01T05:00:00Z', read: 7}
        """;

    private final Scenario cluster = new Scenario("maxSessions: 4");

    @ParameterizedTest
    @CsvSource({"Succeeded, Loaded", "Failed, SqlFailed"})
    void aFinishedJobStartsNoRun(Phase phase, String reason) throws IOException {
        LoadJobStatus stored = store(everyField(), phase, reason, FINGERPRINT);
        cluster.outage("1h");
        assertThat(cluster.status("job").phase()).isEqualTo(phase);
        assertThat(cluster.status("job").run()).isEqualTo(stored.run());
        assertThat(cluster.world.pods.all()).isEmpty();
        assertThat(cluster.events()).isEmpty();
    }

    @Test
    void aRunningPodIsLeftToFinish() throws IOException {
        running();
        assertThat(cluster.status("job").podName()).isEqualTo(POD);
        LoadJobStatus done = cluster.end("job", TerminationMessage.parse("""
            {"outcome": "Succeeded", "message": "Loaded.", "sessions": 2, "progress": {}, "rows": {"read": 9},
             "files": {}, "rejects": [], "partitionBoundaries": [], "notices": []}
            """).orElseThrow());
        assertThat(done.phase()).isEqualTo(Phase.Succeeded);
        assertThat(done.run().number()).isEqualTo(10);
        assertThat(done.rows().read()).isEqualTo(9);
    }

    @ParameterizedTest
    @EnumSource(names = {"JournalTooNew", "DatabaseBusy"})
    void aPodThatTheNewJournalStopsIsReplacedWhateverTheBackoffLimit(LoadReason reason) throws IOException {
        running();
        assertThat(cluster.fail("job", reason).podName()).isNotEqualTo(POD);
        assertThat(cluster.assignment("job").runId()).isEqualTo("old-10");
        assertThat(cluster.fail("job", reason).phase())
                .as("a new pod has no such excuse")
                .isEqualTo(Phase.Failed);
    }

    @Test
    void theJournalsNumberReplacesThoseOfTheFailedTries() throws IOException {
        running();
        cluster.fail("job", LoadReason.JournalTooNew);
        assertThat(cluster.end("job", Manifests.report(Outcome.Succeeded, null, 1, 9, 3, null))
                        .history())
                .extracting(PastRun::number)
                .containsExactly(3L, 2L);
    }

    @Test
    void indexesThatAFailedJobMayHaveDroppedAreBuiltOnce() {
        store(
                Manifests.spec("target: {secretName: app, table: t, deferIndexes: true}"),
                Phase.Failed,
                "SqlFailed",
                DEFERRING_FINGERPRINT);
        cluster.restartOperator();
        assertThat(cluster.assignment("job").restoreOnly()).isTrue();
        LoadJobStatus after = cluster.succeed("job");
        assertThat(after.phase()).isEqualTo(Phase.Failed);
        assertThat(after.message()).isEqualTo("As it was.");
        assertThat(after.run().number()).isEqualTo(10);
    }

    private void running() throws IOException {
        store(everyField(), Phase.Running, "Loading", FINGERPRINT);
        var grant = new Holder("shop", "job", "old", 12, 2, null);
        cluster.world.pods.put(
                "shop/" + POD,
                new PodFacts(
                        POD,
                        "pod",
                        World.BUDGET,
                        grant,
                        Slot.ONLY,
                        PodFacts.State.RUNNING,
                        World.START,
                        null,
                        null,
                        null,
                        false,
                        true,
                        null,
                        false,
                        "1"));
        cluster.restartOperator();
    }

    private LoadJobStatus store(LoadJobSpec spec, Phase phase, String reason, String fingerprint) {
        LoadJob job = Manifests.job("shop", "job", "old", spec);
        job.setStatus(new KubernetesSerialization()
                .unmarshal(STATUS.formatted(phase, reason, POD, fingerprint, SETTINGS), LoadJobStatus.class));
        cluster.world.jobs.put("shop/job", job);
        return job.getStatus();
    }

    private static LoadJobSpec everyField() throws IOException {
        try (InputStream json = UpgradeTest.class.getResourceAsStream("/release-0.1/spec.json")) {
            return new ObjectMapper().readValue(json, LoadJobSpec.class);
        }
    }
}
