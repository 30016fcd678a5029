package dev.loadjob.e2e.operator;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.loadjob.api.LoadJob;
import dev.loadjob.api.LoadJobSpec;
import dev.loadjob.api.Reason;
import dev.loadjob.e2e.harness.Cluster;
import dev.loadjob.e2e.harness.ClusterTest;
import dev.loadjob.e2e.harness.Processes;
import dev.loadjob.e2e.harness.Sandbox;
import dev.loadjob.protocol.Outcome;
import dev.loadjob.protocol.Report;
import dev.loadjob.protocol.TerminationMessage;
import io.fabric8.kubernetes.api.model.ContainerStatusBuilder;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodStatusBuilder;
import io.fabric8.kubernetes.client.Watcher;
import io.fabric8.kubernetes.client.WatcherException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/**
 * The operator with a long queue, on the real API server. Queued jobs' pods find no node, and the benchmark ends each
 * in the kubelet's stead, so that the figures are the operator's alone. It prints them, and fails on a missed goal.
 * Deleting the queue takes minutes and would weigh on any other benchmark, so this one runs last.
 */
@ClusterTest
@Isolated
class OperatorBenchmark {
    private static final int ADMISSIONS = 100;
    private static final Duration QUIET = Duration.ofSeconds(15);
    private static final String PARKED =
            "source: {http: {url: 'https://example.invalid/t.csv'}}\ntarget: {secretName: database, table: t}\npod: {nodeSelector: {disk: none}}\nsleep: 1h\n";
    private static final String SUCCESS = TerminationMessage.of(
            Report.of(Outcome.Succeeded, "Loaded.").sessions(1).build());

    private record Created(Pod pod, long nanos) {}

    private record Admissions(double medianSeconds, double p95Seconds, double cpuMillis) {}

    private final BlockingQueue<Created> created = new LinkedBlockingQueue<>();
    private int jobs;

    @Test
    void aLongQueue(Sandbox sandbox) throws InterruptedException {
        long writesOfShortJob = writesOfShortJob(sandbox);
        sandbox.budget("maxSessions: 0");
        try (var unused = Cluster.client().pods().inNamespace(sandbox.name()).watch(new NewPods())) {
            fillQueue(sandbox, 200 + ADMISSIONS * 3 / 2);
            admit(sandbox);
            Admissions few = admit(sandbox);
            fillQueue(sandbox, 2000 + ADMISSIONS / 2);
            long before = writes();
            Thread.sleep(QUIET.toMillis());
            long idleWrites = writes() - before;
            Admissions many = admit(sandbox);
            long peakMebibytes = Processes.peakMiB(Leader.process());

            System.out.printf(
                    """
                | Operator | Measured | Goal |
                |---|---|---|
                | Peak RSS with 2,000 waiting jobs | %d MiB | 256 |
                | Writes in %d s between tries | %d | 0 |
                | Writes for a short job, events aside | %d | 12 |
                | Pod's end to next pod, 200 waiting: median, 95th percentile | %.3f s, %.3f s | 0.5 |
                | Pod's end to next pod, 2,000 waiting: median, 95th percentile | %.3f s, %.3f s | 0.5 |
                | Operator CPU per admission, 200 and 2,000 waiting | %.1f ms, %.1f ms | within 2x |
                """,
                    peakMebibytes,
                    QUIET.toSeconds(),
                    idleWrites,
                    writesOfShortJob,
                    few.medianSeconds(),
                    few.p95Seconds(),
                    many.medianSeconds(),
                    many.p95Seconds(),
                    few.cpuMillis(),
                    many.cpuMillis());
            assertThat(peakMebibytes).isBetween(1L, 256L);
            assertThat(idleWrites).isZero();
            assertThat(writesOfShortJob).isLessThanOrEqualTo(12);
            assertThat(many.p95Seconds()).isLessThanOrEqualTo(0.5);
            assertThat(many.cpuMillis()).isLessThanOrEqualTo(2 * few.cpuMillis());
        } finally {
            sandbox.deleteNamespace();
        }
    }

    private static long writesOfShortJob(Sandbox sandbox) {
        String spec = Loads.numbers(sandbox, "t", 1000);
        Loads.awaitUsedSessions(sandbox, 0);
        long before = writes();
        sandbox.job("short", spec).awaitSucceeded();
        Loads.awaitUsedSessions(sandbox, 0);
        return writes() - before;
    }

    /** By the API server's own count, refused writes included. Only the operator makes these here. */
    private static long writes() {
        return Cluster.client()
                .raw("/metrics")
                .lines()
                .filter(line -> line.startsWith("apiserver_request_total{")
                        && line.matches(".*verb=\"(POST|PUT|PATCH|DELETE)\".*"))
                .filter(
                        line -> line.matches(
                                ".*resource=\"(loadjobs|sessionbudgets)\".*subresource=\"status\".*|.*,resource=\"pods\".*subresource=\"\".*"))
                .mapToLong(line -> (long) Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }

    private void fillQueue(Sandbox sandbox, int length) {
        int missing = length - waiting(sandbox);
        LoadJobSpec spec = Cluster.client()
                .getKubernetesSerialization()
                .unmarshal(PARKED + "budgetName: " + sandbox.name(), LoadJobSpec.class);
        IntStream.range(jobs, jobs + missing).parallel().forEach(number -> create(sandbox, "job" + number, spec));
        jobs += missing;
        await().atMost(Duration.ofMinutes(10)).until(() -> waiting(sandbox) == length);
        // The operator records a job's event after its status, and has caught up once the last is there.
        await().atMost(Duration.ofMinutes(10))
                .until(() -> !Cluster.client()
                        .v1()
                        .events()
                        .inNamespace(sandbox.name())
                        .withField("involvedObject.name", "job" + (jobs - 1))
                        .list()
                        .getItems()
                        .isEmpty());
    }

    /** A plain creation costs the API server less than applying does. */
    private static void create(Sandbox sandbox, String name, LoadJobSpec spec) {
        var job = new LoadJob();
        job.setMetadata(new ObjectMetaBuilder()
                .withNamespace(sandbox.name())
                .withName(name)
                .build());
        job.setSpec(spec);
        Cluster.client().resource(job).create();
    }

    private static int waiting(Sandbox sandbox) {
        return sandbox.budget().require().getStatus().waitingJobs();
    }

    /** Passes one grant down the queue, and leaves it with the last job. */
    private Admissions admit(Sandbox sandbox) throws InterruptedException {
        sandbox.budget("maxSessions: 1");
        ProcessHandle operator = Leader.process();
        Duration cpuBefore = operator.info().totalCpuDuration().orElseThrow();
        double[] seconds = new double[ADMISSIONS];
        Created current = nextPod();
        for (int i = 0; i < ADMISSIONS; i++) {
            var pod = Cluster.client().pods().resource(current.pod());
            await().pollInterval(Duration.ofMillis(20))
                    .until(() -> pod.get().getSpec().getSchedulingGates().isEmpty());
            long ended = System.nanoTime();
            pod.subresource("status").patch(PatchContext.of(PatchType.JSON_MERGE), succeeded());
            current = nextPod();
            seconds[i] = (current.nanos() - ended) / 1e9;
        }
        created.add(current);
        Duration cpu = operator.info().totalCpuDuration().orElseThrow().minus(cpuBefore);
        sandbox.job(current.pod().getMetadata().getAnnotations().get("loadjob.dev/job"))
                .awaitReason(Reason.PodNotStarting);
        Arrays.sort(seconds);
        return new Admissions(
                seconds[ADMISSIONS / 2], seconds[ADMISSIONS * 95 / 100], (double) cpu.toMillis() / ADMISSIONS);
    }

    private Created nextPod() throws InterruptedException {
        return requireNonNull(created.poll(1, TimeUnit.MINUTES), "no pod was created");
    }

    private static String succeeded() {
        var loader = new ContainerStatusBuilder()
                .withName("loader")
                .withImage("loader")
                .withNewState()
                .withNewTerminated()
                .withExitCode(0)
                .withMessage(SUCCESS)
                .endTerminated()
                .endState()
                .build();
        return Cluster.client()
                .getKubernetesSerialization()
                .asJson(Map.of(
                        "status",
                        new PodStatusBuilder()
                                .withPhase("Succeeded")
                                .withContainerStatuses(loader)
                                .build()));
    }

    private final class NewPods implements Watcher<Pod> {
        @Override
        public void eventReceived(Action action, Pod pod) {
            if (action == Action.ADDED && pod.getMetadata().getName().startsWith("job")) {
                created.add(new Created(pod, System.nanoTime()));
            }
        }

        @Override
        public void onClose(WatcherException cause) {
            System.err.println("The watch on pods ended: " + cause);
        }
    }
}
