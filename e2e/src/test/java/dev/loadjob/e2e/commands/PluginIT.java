package dev.loadjob.e2e.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.loadjob.api.LoadJob;
import dev.loadjob.e2e.harness.Cluster;
import dev.loadjob.e2e.harness.ClusterTest;
import dev.loadjob.e2e.harness.Sandbox;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the guides don't show of the kubectl plugin: refusals, failures and interruptions. */
@ClusterTest
class PluginIT {
    @TempDir
    Path folder;

    @Test
    void aViewerIsRefusedTheRejectsAndAFailedRunHasItsExitCode(Sandbox sandbox) {
        sandbox.configMap("t", "t.csv", "id\n1\n");
        sandbox.job("t", "source: {configMap: {name: t, key: t.csv}}\ntarget: {secretName: database, table: missing}")
                .awaitFailed();

        Laptop.Result refused = new Laptop(sandbox, folder, "view").run("kubectl-loadjob rejects t");
        Laptop.Result failed = new Laptop(sandbox, folder, "edit")
                .run("kubectl-loadjob --context loadjob run t --wait -n " + sandbox.name());

        assertThat(refused.output()).contains("The role edit allows both, and view does not");
        assertThat(refused.exitCode()).isEqualTo(8);
        assertThat(failed.output()).contains("TableNotFound");
        assertThat(failed.exitCode()).isEqualTo(8);
        assertThat(sandbox.job("t").status().run().triggersOrDefault()).isEqualTo(2);
    }

    @Test
    void anUploadKeepsToTheBudgetLeavesNothingAfterCtrlCGoesOnAndIsForgotten(Sandbox sandbox) {
        sandbox.budget("maxSessions: 1");
        sandbox.database().execute("create table t (id int, total text)");
        var laptop = new Laptop(sandbox, folder, "edit");
        laptop.write("t.csv", GuidesIT.records(100_000, id -> "x".repeat(30)));
        String load = "exec kubectl-loadjob load t.csv --table t --secret database --budget " + sandbox.name();

        Process slow = laptop.start(load + " --set rowsPerSecond=500");
        await("rows").until(() -> !slow.isAlive() || sandbox.database().number("select count(*) from t") > 0);
        assertThat(sandbox.database().sessions())
                .as(() -> slow.isAlive() ? "sessions" : laptop.finish(slow).output())
                .isEqualTo(1);
        assertThat(sandbox.budget().require().getStatus().holders())
                .map(holder -> holder.name())
                .containsExactly("load-t");
        Cluster.run("bash", "-c", "kill -INT -- -" + slow.pid());
        assertThat(laptop.finish(slow).exitCode()).isNotZero();
        awaitOnly(sandbox);
        assertThat(sandbox.database().number("select count(*) from t")).isLessThan(100_000);

        assertThat(laptop.succeed(load)).contains("100000 inserted");
        assertThat(sandbox.database().rows("select count(*), count(distinct id) from t"))
                .containsExactly("100000|100000");

        assertThat(sandbox.database().number("select count(*) from loadjob.journal"))
                .isEqualTo(1);
        laptop.succeed("kubectl-loadjob forget --table t --secret database --budget " + sandbox.name());
        assertThat(sandbox.database().number("select count(*) from loadjob.journal"))
                .isZero();
        awaitOnly(sandbox);
    }

    /** Checks that the namespace has just these jobs, and waits until no other has a pod. */
    static void awaitOnly(Sandbox sandbox, String... jobs) {
        assertThat(Cluster.client()
                        .resources(LoadJob.class)
                        .inNamespace(sandbox.name())
                        .list()
                        .getItems())
                .map(job -> job.getMetadata().getName())
                .containsExactlyInAnyOrder(jobs);
        await("the other pods to go")
                .until(() -> sandbox.pods().stream()
                        .allMatch(pod -> List.of(jobs)
                                .contains(pod.getMetadata().getLabels().get("loadjob.dev/job"))));
    }
}
