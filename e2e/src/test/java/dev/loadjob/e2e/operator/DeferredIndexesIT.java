package dev.loadjob.e2e.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.loadjob.api.LoadJob;
import dev.loadjob.api.Phase;
import dev.loadjob.api.Reason;
import dev.loadjob.e2e.harness.ClusterTest;
import dev.loadjob.e2e.harness.Database;
import dev.loadjob.e2e.harness.Job;
import dev.loadjob.e2e.harness.Sandbox;
import java.util.List;
import org.junit.jupiter.api.Test;

@ClusterTest
class DeferredIndexesIT {
    @Test
    void suspendingBuildsThem(Sandbox sandbox) {
        Job job = withoutItsSessions(sandbox);
        job.patch("spec: {suspend: true}");
        sandbox.budget("maxSessions: 1");
        assertThat(job.awaitReason(Reason.Suspended).deferredIndexes()).isNull();
        assertThat(indexes(sandbox)).containsExactly("t_id");
        await().until(() -> job.resource().require().getFinalizers().isEmpty());
    }

    @Test
    void deletingBuildsThem(Sandbox sandbox) {
        Job job = withoutItsSessions(sandbox);
        job.resource().delete();
        sandbox.budget("maxSessions: 1");
        await().until(() -> job.resource().get() == null);
        assertThat(indexes(sandbox)).containsExactly("t_id");
    }

    @Test
    void theNamespaceCanBeDeleted(Sandbox sandbox) {
        Job job = withoutItsSessions(sandbox);
        sandbox.deleteNamespace();
        await().until(() -> job.resource().get() == null);
    }

    /** A job that has dropped its index and lost its connection, so that its own loader could not build it. */
    private static Job withoutItsSessions(Sandbox sandbox) {
        String spec = Loads.numbers(sandbox, "t", 10_000).replace("table: t}", "table: t, deferIndexes: true}");
        sandbox.database().execute("create index t_id on t (id)");
        Job job = sandbox.job("t", spec + "rowsPerSecond: 20\npack: 10\nsessions: {max: 1}");
        job.await(
                "to drop its index",
                status -> status.deferredIndexes() != null
                        && !status.deferredIndexes().isEmpty());
        assertThat(job.resource().require().getFinalizers()).containsExactly(LoadJob.FINALIZER);

        sandbox.budget("maxSessions: 0");
        String role = sandbox.database().name();
        Database.administer("alter role " + role + " connection limit 0");
        Database.administer("select pg_terminate_backend(pid) from pg_stat_activity where usename = '" + role + "'");
        assertThat(job.await("to wait", status -> status.phase() == Phase.Waiting)
                        .message())
                .contains("t_id");
        Database.administer("alter role " + role + " connection limit -1");
        assertThat(indexes(sandbox)).isEmpty();
        return job;
    }

    private static List<String> indexes(Sandbox sandbox) {
        return sandbox.database().rows("select indexname from pg_indexes where tablename = 't'");
    }
}
