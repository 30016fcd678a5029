package dev.loadjob.e2e.loader;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.api.LoadJobStatus;
import dev.loadjob.api.Rows;
import dev.loadjob.e2e.harness.Cluster;
import dev.loadjob.e2e.harness.ClusterTest;
import dev.loadjob.e2e.harness.Job;
import dev.loadjob.e2e.harness.Project;
import dev.loadjob.e2e.harness.Sandbox;
import org.junit.jupiter.api.Test;

@ClusterTest
class ExitImageIT {
    @Test
    void theExampleRunsInItsOwnImage(Sandbox sandbox) {
        Cluster.run("ctr", "images", "import", "examples/exit/target/image.tar");
        sandbox.database().execute("create table payments (id int primary key, card text)");

        sandbox.apply(Project.read("examples/exit/job.yaml")
                .replace("\nspec:\n", "\nspec:\n  budgetName: " + sandbox.name() + "\n"));

        Job job = sandbox.job("payments");
        assertThat(job.awaitSucceeded().rows()).isEqualTo(new Rows(4, 2, 0, 0, 0, 1, 1, 0));
        assertThat(sandbox.database().rows("table payments order by id")).containsExactly("1|****4444", "4|null");

        job.patch("spec: {exits: [{name: mask}]}");

        LoadJobStatus failed = job.awaitFailed();
        assertThat(failed.reason()).isEqualTo("ExitNotFound");
        assertThat(failed.message()).contains("change-feed, mask-card");
    }
}
