package dev.loadjob.e2e.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.api.LoadJobStatus;
import dev.loadjob.e2e.harness.Cluster;
import dev.loadjob.e2e.harness.ClusterTest;
import dev.loadjob.e2e.harness.Project;
import dev.loadjob.e2e.harness.Sandbox;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** examples/reference-data, applied as Argo CD or Flux would. */
@ClusterTest
class GitOpsIT {
    private static final List<String> JOBS = List.of("currencies", "countries");
    private static final List<String> COUNTRIES = List.of("CH|Switzerland|CHF", "FR|France|EUR", "JP|Japan|JPY");

    private Sandbox sandbox;
    private Path tree;

    @BeforeEach
    void applyTheExample(Sandbox sandbox, @TempDir Path repository) {
        this.sandbox = sandbox;
        this.tree = repository.resolve("reference-data");
        Cluster.run("cp", "-r", "examples/reference-data", "examples/kustomize", repository.toString());
        sandbox.database().execute(Project.read(tree.resolve("schema.sql")));
        applyAndAwait();
        assertThat(countries()).isEqualTo(COUNTRIES);
    }

    @Test
    void anEditAndItsRevertReachTheTable(Sandbox sandbox) throws IOException {
        Path file = tree.resolve("countries.csv");
        String original = Files.readString(file);

        Files.writeString(file, "code,name,currency\nCH,Suisse,CHF\nFR,France,EUR\nIT,Italy,EUR\n");
        applyAndAwait();
        assertThat(countries()).containsExactly("CH|Suisse|CHF", "FR|France|EUR", "IT|Italy|EUR");
        assertThat(sandbox.job("countries").status().rows())
                .extracting("inserted", "updated", "unchanged", "pruned")
                .containsExactly(1L, 1L, 1L, 1L);

        Files.writeString(file, original);
        applyAndAwait();
        assertThat(countries()).isEqualTo(COUNTRIES);
    }

    @Test
    void applyingAgainDoesNothingAndRecreatingLoadsNothing(Sandbox sandbox) {
        List<String> pods = pods();
        List<String> versions = jobVersions();
        List<String> rowVersions = rowVersions();

        for (int round = 0; round < 10; round++) {
            apply();
        }
        assertThat(pods()).isEqualTo(pods);
        assertThat(jobVersions()).isEqualTo(versions);

        Cluster.run("kubectl", "delete", "-n", sandbox.name(), "-k", tree.toString());
        applyAndAwait();
        assertThat(rowVersions()).isEqualTo(rowVersions);
        for (String job : JOBS) {
            LoadJobStatus status = sandbox.job(job).status();
            assertThat(status.files().alreadyLoaded()).as(job).isEqualTo(1);
        }
    }

    private void apply() {
        Cluster.run("kubectl", "apply", "--server-side", "-n", sandbox.name(), "-k", tree.toString());
    }

    private void applyAndAwait() {
        apply();
        JOBS.forEach(job -> sandbox.job(job).awaitSucceeded());
    }

    private List<String> countries() {
        return sandbox.database().rows("select * from countries order by code");
    }

    private List<String> rowVersions() {
        return sandbox.database()
                .rows("select xmin::text from countries union all select xmin::text from currencies order by 1");
    }

    private List<String> pods() {
        return sandbox.pods().stream().map(pod -> pod.getMetadata().getUid()).toList();
    }

    private List<String> jobVersions() {
        Stream<HasMetadata> jobs =
                JOBS.stream().map(job -> sandbox.job(job).resource().require());
        return jobs.map(job -> job.getMetadata().getResourceVersion()).toList();
    }
}
