package dev.loadjob.e2e.loader;

import static dev.loadjob.e2e.harness.Cluster.client;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.api.LoadJobStatus;
import dev.loadjob.e2e.harness.Cluster;
import dev.loadjob.e2e.harness.ClusterTest;
import dev.loadjob.e2e.harness.Job;
import dev.loadjob.e2e.harness.Processes;
import dev.loadjob.e2e.harness.Project;
import dev.loadjob.e2e.harness.Sandbox;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** What a LoadJob costs beside a batch Job and beside the command, taking turns. It prints the medians. */
@ClusterTest
@Isolated
class LoaderPodBenchmark {
    private static final int RUNS = 3;
    private static final int SMALL = 1000;
    private static final int LARGE = 3_000_000;
    private static final String ROWS = """
            select n::bigint as id, n %% 1000 as store, (n %% 9999 * 0.01)::numeric(8, 2) as price, n / 7::float8 as weight,
              n %% 2 = 0 as paid, to_timestamp(1600000000 + n) as at, md5(n::text)::uuid as token, 'note ' || n as note
            from generate_series(1, %d) n""";

    private static final String KEYED = "alter table t add primary key (id); insert into t ";

    private static final List<Work> WORKS = List.of(
            new Work("CSV", "csv", "", rows -> ""),
            new Work("gzip", "csv.gz", "", rows -> ""),
            new Work("JSON lines", "jsonl", "", rows -> ""),
            new Work(
                    "an expression", "csv", "columns: [{name: price, expression: 'price::numeric * 1.2'}]", rows -> ""),
            new Work("Upsert, half of it new", "csv", "mode: Upsert", rows -> KEYED + ROWS.formatted(rows / 2)),
            new Work("Sync, 1% of it new", "csv", "mode: Sync", rows -> KEYED + ROWS.formatted(rows - rows / 100)));

    private int jobs;
    private long peakMiB;

    /** @param setup SQL that readies the empty table for a file of so many rows */
    private record Work(String name, String extension, String settings, IntFunction<String> setup) {
        String spec(int rows) {
            return "source: {volume: {claimName: files, path: %d.%s}}\ntarget: {secretName: database, table: t}\n%s\n"
                    .formatted(rows, extension, settings);
        }
    }

    @Test
    void aLoadJobBesideItsPeers(Sandbox sandbox) {
        sandbox.file("empty", "");
        writeFiles(sandbox.volume(), SMALL);
        writeFiles(sandbox.volume(), LARGE);

        System.out.println("""
                | Work | 1,000 rows from apply to the end, s: LoadJob, batch Job | 3M rows by the loader's clock, s: LoadJob, loadjob run | Pod's RSS, MiB |
                |---|---|---|---|
                | goal | 1.25x | 1.10x | 256 |""");
        WORKS.forEach(work -> measure(sandbox, work));
    }

    private static void writeFiles(Path volume, int rows) {
        Path csv = volume.resolve(rows + ".csv");
        String query = ROWS.formatted(rows).replace('\n', ' ');
        Cluster.run("psql", "-c", "\\copy (%s) to %s csv header".formatted(query, csv));
        Cluster.run(
                "psql", "-c", "\\copy (select to_json(r) from (%s) r) to %s/%d.jsonl".formatted(query, volume, rows));
        Cluster.run("gzip", "--keep", "--fast", csv.toString());
    }

    private void measure(Sandbox sandbox, Work work) {
        peakMiB = 0;
        double[] small = medians(
                sandbox,
                work,
                SMALL,
                name -> seconds(() -> sandbox.job(name, work.spec(SMALL)).awaitSucceeded()),
                name -> seconds(() -> batchJob(sandbox, name)));
        double[] large = medians(
                sandbox,
                work,
                LARGE,
                name -> loadSeconds(watchingMemory(sandbox.job(name, work.spec(LARGE)))),
                name -> loadSeconds(command(sandbox, sandbox.volume().resolve(name + ".yaml"))));
        System.out.printf(
                "| %s | %.2f, %.2f | %.2f, %.2f | %d |%n",
                work.name(), small[0], small[1], large[0], large[1], peakMiB);
    }

    /** Each contender gets a job's name, whose manifest is on the volume, and gives its time. */
    @SafeVarargs
    private double[] medians(Sandbox sandbox, Work work, int rows, ToDoubleFunction<String>... contenders) {
        double[][] times = new double[contenders.length][RUNS];
        for (int run = 0; run < RUNS; run++) {
            for (int index = 0; index < contenders.length; index++) {
                String name = "job" + jobs++;
                sandbox.file(
                        name + ".yaml",
                        "apiVersion: loadjob.dev/v1alpha1\nkind: LoadJob\nmetadata: {name: " + name + "}\nspec:\n"
                                + work.spec(rows).indent(2));
                sandbox.database()
                        .execute(
                                "drop schema if exists loadjob cascade; drop table if exists t; create table t as %s; %s"
                                        .formatted(
                                                ROWS.formatted(0), work.setup().apply(rows)));
                sandbox.database().execute("vacuum analyze t");
                Cluster.run("psql", "-c", "checkpoint");
                times[index][run] = contenders[index].applyAsDouble(name);
                assertThat(sandbox.database().number("select count(*) from t")).isEqualTo(rows);
            }
        }
        return Arrays.stream(times)
                .mapToDouble(each -> Arrays.stream(each).sorted().toArray()[RUNS / 2])
                .toArray();
    }

    private LoadJobStatus watchingMemory(Job job) {
        CompletableFuture<LoadJobStatus> ending = CompletableFuture.supplyAsync(job::awaitSucceeded);
        peakMiB = Math.max(peakMiB, Processes.loadersPeakMiB(ending));
        return ending.join();
    }

    private static void batchJob(Sandbox sandbox, String name) {
        sandbox.apply("""
                apiVersion: batch/v1
                kind: Job
                metadata: {name: %1$s}
                spec:
                  template:
                    spec:
                      restartPolicy: Never
                      automountServiceAccountToken: false
                      securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
                      volumes: [{name: files, persistentVolumeClaim: {claimName: files, readOnly: true}}]
                      containers:
                        - name: loader
                          image: localhost/loadjob-loader:%2$s
                          args: [run, /files/%1$s.yaml, --database, "%3$s"]
                          volumeMounts: [{name: files, mountPath: /files}]
                          securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
                """.formatted(name, Project.version(), uri(sandbox)));
        client().batch()
                .v1()
                .jobs()
                .inNamespace(sandbox.name())
                .withName(name)
                .waitUntilCondition(job -> job.getStatus().getCompletionTime() != null, 2, MINUTES);
    }

    private static LoadJobStatus command(Sandbox sandbox, Path manifest) {
        String output =
                Cluster.run("dist/bin/loadjob", "run", manifest.toString(), "--database", uri(sandbox), "-o", "json");
        return client().getKubernetesSerialization()
                .unmarshal(output.lines().reduce("", (earlier, last) -> last), LoadJobStatus.class);
    }

    private static String uri(Sandbox sandbox) {
        return "postgresql://%1$s:%2$s@%3$s/%1$s"
                .formatted(sandbox.name(), sandbox.database().password(), Cluster.NODE_IP);
    }

    private static double loadSeconds(LoadJobStatus status) {
        return (double) status.rows().read() / status.progress().rowsPerSecond();
    }

    private static double seconds(Runnable work) {
        long started = System.nanoTime();
        work.run();
        return (System.nanoTime() - started) / 1e9;
    }
}
