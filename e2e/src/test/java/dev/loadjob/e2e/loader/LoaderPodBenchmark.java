package dev.loadjob.e2e.loader;

import static dev.loadjob.e2e.harness.Cluster.client;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.api.LoadJobStatus;
import dev.loadjob.api.Phase;
import dev.loadjob.e2e.harness.Cluster;
import dev.loadjob.e2e.harness.ClusterTest;
import dev.loadjob.e2e.harness.Project;
import dev.loadjob.e2e.harness.Sandbox;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** What a LoadJob costs beside a batch Job and beside the command, taking turns. It prints the medians. */
@ClusterTest
@Isolated
class LoaderPodBenchmark {
    private static final int RUNS = 9;
    private static final int SMALL = 1000;
    private static final int LARGE = 5_000_000;
    private static final String ROWS = """
            select n::bigint as id, n %% 1000 as store, (n %% 9999 * 0.01)::numeric(8, 2) as price, n / 7::float8 as weight,
              n %% 2 = 0 as paid, to_timestamp(1600000000 + n) as at, md5(n::text)::uuid as token, 'note ' || n as note
            from generate_series(1, %d) n""";

    private int jobs;

    @Test
    void aLoadJobBesideItsPeers(Sandbox sandbox) {
        Path volume = Cluster.STATE.resolve("volumes").resolve(sandbox.name());
        sandbox.file("empty", "");
        sandbox.database().execute("create table t as " + ROWS.formatted(0));
        for (int rows : new int[] {SMALL, LARGE}) {
            String copy = "\\copy (%s) to %s/%d.csv csv header".formatted(ROWS.formatted(rows), volume, rows);
            Cluster.run("psql", "-c", copy.replace('\n', ' '));
        }

        double[] small = medians(
                sandbox,
                SMALL,
                name -> seconds(() -> loadJob(sandbox, name, SMALL)),
                name -> seconds(() -> batchJob(sandbox, name)));
        double[] large = medians(
                sandbox,
                LARGE,
                name -> loadSeconds(loadJob(sandbox, name, LARGE)),
                name -> loadSeconds(command(sandbox, volume.resolve(name + ".yaml"))));

        System.out.printf("""
                | In a cluster | LoadJob | Peer | Ratio | Goal |
                |---|---|---|---|---|
                | 1,000 rows, from apply to the end, beside a batch Job | %.2f s | %.2f s | %.2f | 1.25 |
                | 5M rows, the loader's own time, beside loadjob run | %.2f s | %.2f s | %.2f | 1.10 |
                """, small[0], small[1], small[0] / small[1], large[0], large[1], large[0] / large[1]);
    }

    /** Each contender gets a job's name, whose manifest is on the volume, and gives its time. */
    @SafeVarargs
    private double[] medians(Sandbox sandbox, int rows, ToDoubleFunction<String>... contenders) {
        double[][] times = new double[contenders.length][RUNS];
        for (int run = 0; run < RUNS; run++) {
            for (int index = 0; index < contenders.length; index++) {
                String name = "job" + jobs++;
                sandbox.file(
                        name + ".yaml",
                        "apiVersion: loadjob.dev/v1alpha1\nkind: LoadJob\nmetadata: {name: " + name + "}\nspec:\n"
                                + spec(rows).indent(2));
                sandbox.database().execute("truncate t");
                Cluster.run("psql", "-c", "checkpoint");
                times[index][run] = contenders[index].applyAsDouble(name);
                assertThat(sandbox.database().number("select count(*) from t")).isEqualTo(rows);
            }
        }
        return Arrays.stream(times)
                .mapToDouble(each -> Arrays.stream(each).sorted().toArray()[RUNS / 2])
                .toArray();
    }

    private static String spec(int rows) {
        return "source: {volume: {claimName: files, path: " + rows
                + ".csv}}\ntarget: {secretName: database, table: t}\n";
    }

    private static LoadJobStatus loadJob(Sandbox sandbox, String name, int rows) {
        return sandbox.job(name, spec(rows))
                .resource()
                .waitUntilCondition(
                        job -> job.getStatus() != null && job.getStatus().phase() == Phase.Succeeded, 2, MINUTES)
                .getStatus();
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
