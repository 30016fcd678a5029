package dev.loadjob.e2e.commands;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.e2e.harness.ClusterTest;
import dev.loadjob.e2e.harness.Processes;
import dev.loadjob.e2e.harness.Project;
import dev.loadjob.e2e.harness.Sandbox;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** The memory of a large upload at both ends, and the plugin's own time. */
@ClusterTest
@Isolated
class PluginBenchmark {
    private static final int RUNS = 5;

    /** Of 1,000 bytes each. */
    private static final int ROWS = Integer.parseInt(System.getenv().getOrDefault("UPLOAD_MB", "1000")) * 1000;

    @TempDir
    Path folder;

    @Test
    void anUploadAndAStatus(Sandbox sandbox) {
        var laptop = new Laptop(sandbox, folder, "edit");
        sandbox.database().execute("create table t (id int, note text)");
        laptop.succeed("{ echo id,note; seq -f '%%09.0f,%s' %d; } >t.csv".formatted("x".repeat(989), ROWS));

        long started = System.nanoTime();
        Process upload =
                laptop.start("exec kubectl-loadjob load t.csv --table t --secret database >upload.log 2>&1 --budget "
                        + sandbox.name());
        CompletableFuture<Long> ofPod = CompletableFuture.supplyAsync(() -> Processes.loadersPeakMiB(upload.onExit()));
        long plugin = Processes.peakMiB(() -> Stream.of(upload.toHandle()), upload.onExit());
        long pod = ofPod.join();
        double seconds = (System.nanoTime() - started) / 1e9;
        assertThat(sandbox.database().number("select count(*) from t"))
                .as(Project.read(folder.resolve("upload.log")))
                .isEqualTo(ROWS);

        System.out.printf("""
                | The kubectl plugin | Figure | Goal |
                |---|---|---|
                | an upload of %d MB, peak RSS of the plugin and of the pod | %d and %d MiB, in %.0f s | 256 MiB |
                | status, with a kubectl that answers at once | %.2f s | 1 s |
                """, ROWS / 1000, plugin, pod, seconds, statusSeconds(sandbox, laptop));
        assertThat(List.of(plugin, pod)).allSatisfy(peak -> assertThat(peak).isBetween(1L, 256L));
    }

    /** A script in kubectl's place replays the real answer, which leaves the plugin's own time. */
    private static double statusSeconds(Sandbox sandbox, Laptop laptop) {
        sandbox.configMap("t", "t.csv", "id,note\n0,x\n");
        sandbox.job("t", "source: {configMap: {name: t, key: t.csv}}\ntarget: {secretName: database, table: t}")
                .awaitSucceeded();
        laptop.write("replay/kubectl", "#!/bin/sh\ncat job.json\n");
        laptop.succeed("kubectl get loadjob t -o json >job.json; chmod +x replay/kubectl");
        double[] times = new double[RUNS];
        for (int run = 0; run < RUNS; run++) {
            long started = System.nanoTime();
            assertThat(laptop.succeed("PATH=$PWD/replay:$PATH kubectl-loadjob status t"))
                    .contains("Succeeded");
            times[run] = (System.nanoTime() - started) / 1e9;
        }
        return Arrays.stream(times).sorted().toArray()[RUNS / 2];
    }
}
