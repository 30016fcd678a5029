package dev.loadjob.operator.simulation;

import static dev.loadjob.operator.simulation.Scenario.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.api.LoadJob;
import dev.loadjob.api.LoadJobStatus;
import dev.loadjob.api.LoadReason;
import dev.loadjob.api.Phase;
import dev.loadjob.operator.pod.PodFacts;
import dev.loadjob.protocol.Outcome;
import org.junit.jupiter.api.Test;

class PodFaultsTest {
    private final Scenario cluster = new Scenario("maxSessions: 4");

    @Test
    void passingFaultsResumeWithBackOffUpToTheLimit() {
        cluster.apply("job", "backoffLimit: 2");
        assertThat(cluster.fail("job", LoadReason.DatabaseUnavailable).attempt().notBefore())
                .isEqualTo(at("1s"));
        assertThat(cluster.usedSessions()).isZero();
        cluster.pass("1s");
        assertThat(cluster.end("job", null).attempt().notBefore()).isEqualTo(at("3s"));
        cluster.pass("2s");

        LoadJobStatus failed = cluster.fail("job", LoadReason.DatabaseBusy);
        assertThat(failed.reason()).isEqualTo("BackoffLimitExceeded");
        assertThat(failed.message()).contains("DatabaseBusy", "The loader's message.", LoadJob.REQUESTED_AT);
        assertThat(cluster.world.pods.all()).containsExactly(cluster.pod("job"));
    }

    @Test
    void aFaultInTheJobFailsAtOnceAndKeepsTheCountersOfEarlierAttempts() {
        cluster.apply("job", "");
        cluster.report("job", Manifests.report(Outcome.Running, null, 4, 70));
        LoadJobStatus failed = cluster.fail("job", LoadReason.TableNotFound);
        assertThat(failed.phase()).isEqualTo(Phase.Failed);
        assertThat(failed.reason()).isEqualTo("TableNotFound");
        assertThat(failed.rows().read()).isEqualTo(70);
    }

    @Test
    void aPodThatNeverStartsShowsTheCauseAndGivesItsSessionsUp() {
        cluster.apply("job", "backoffLimit: 0");
        cluster.change(() -> cluster.world.move(cluster.pod("job"), PodFacts.State.PENDING, "ErrImagePull", null));
        assertThat(cluster.status("job").message()).contains("ErrImagePull");

        cluster.pass("5m");
        assertThat(cluster.status("job").message()).contains("did not start within 5m", "ErrImagePull");
        cluster.end("job", null);
        assertThat(cluster.usedSessions()).isZero();
    }

    @Test
    void aRefusedPodIsTriedAgainUnderTenacity() {
        cluster.world.podRefusal = "exceeded quota";
        assertThat(cluster.apply("job", "tenacity: 30m, backoffLimit: 0").reason())
                .isEqualTo("PodRefused");
        cluster.pass("29m45s");
        assertThat(cluster.status("job").phase()).isEqualTo(Phase.Waiting);
        cluster.pass("1m");
        assertThat(cluster.status("job").message()).contains("tenacity of 30m", "exceeded quota");
        assertThat(cluster.usedSessions()).isZero();
        assertThat(cluster.events()).containsExactly("WaitingForSessions", "PodRefused", "TenacityExceeded");
    }

    @Test
    void aForceDeletedPodKeepsItsSessionsWhileItsProcessMayLinger() {
        cluster.apply("job", "");
        PodFacts first = cluster.pod("job");
        cluster.change(() -> cluster.world.pods.put(World.key(first), null));
        cluster.pass("9s");
        assertThat(cluster.world.livePods()).isEmpty();
        assertThat(cluster.usedSessions()).isEqualTo(4);

        cluster.pass("1s");
        assertThat(cluster.pod("job").name()).isNotEqualTo(first.name());
    }

    @Test
    void aPodOnALostNodeIsGivenUpAndTheJobResumes() {
        cluster.apply("job", "");
        cluster.report("job", Manifests.report(Outcome.Running, null, 4, 1));
        PodFacts stuck = cluster.pod("job");
        cluster.change(() -> cluster.world.delete(stuck));
        cluster.pass("3m");
        assertThat(cluster.pod("job").name()).isNotEqualTo(stuck.name());
        assertThat(cluster.usedSessions()).isEqualTo(4);
    }

    @Test
    void sessionsThatTheLoaderWillNotUseGoToTheNextJob() {
        cluster.apply("job", "");
        cluster.apply("next", "");
        assertThat(cluster.report("job", Manifests.report(Outcome.Running, null, 0, 0))
                        .sessions())
                .isEqualTo(4);
        assertThat(cluster.report("job", Manifests.report(Outcome.Running, null, 1, 0))
                        .sessions())
                .isEqualTo(1);
        assertThat(cluster.status("next").sessions()).isEqualTo(3);
    }

    @Test
    void suspendingFreesTheSessionsOnlyOnceThePodHasStopped() {
        cluster.apply("job", "");
        assertThat(cluster.apply("job", "suspend: true").phase()).isEqualTo(Phase.Suspended);
        assertThat(cluster.usedSessions()).isEqualTo(4);
        assertThat(cluster.fail("job", LoadReason.Stopped).attempt().failures()).isZero();
        assertThat(cluster.usedSessions()).isZero();
    }

    @Test
    void loweringTheBudgetStopsNothing() {
        cluster.apply("job", "");
        cluster.budget("maxSessions: 0");
        assertThat(cluster.pod("job").deleteBy()).isNull();
        assertThat(cluster.usedSessions()).isEqualTo(4);
    }

    @Test
    void aRefusedPodGivesItsSessionsBackAtOnce() {
        cluster.world.podRefusal = "exceeded quota";
        assertThat(cluster.apply("job", "").reason()).isEqualTo("PodRefused");
        assertThat(cluster.usedSessions()).isZero();
    }

    @Test
    void anEmptyQuantityFailsTheJobAndHoldsNothing() {
        LoadJobStatus failed = cluster.apply("job", "pod: {resources: {limits: {memory: ''}}}");
        assertThat(failed.reason()).isEqualTo("InvalidSpec");
        assertThat(failed.message()).contains("spec.pod.resources");
        assertThat(cluster.usedSessions()).isZero();
    }

    @Test
    void anUnstartedPodThatOutlivesItsJobIsDeleted() {
        cluster.apply("job", "");
        cluster.change(() -> cluster.world.jobs.put("shop/job", null));
        PodFacts orphan = cluster.world.pods.all().get(0);
        assertThat(orphan.deleteBy()).isNotNull();

        cluster.change(() -> cluster.world.end(orphan, null));
        assertThat(cluster.usedSessions()).isZero();
    }
}
