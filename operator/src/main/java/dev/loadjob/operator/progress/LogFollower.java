package dev.loadjob.operator.progress;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadjob.operator.cluster.Caches;
import dev.loadjob.operator.pod.PodFacts;
import dev.loadjob.operator.pod.PodMetadata;
import dev.loadjob.protocol.Outcome;
import dev.loadjob.protocol.Report;
import dev.loadjob.protocol.ReportLog;
import dev.loadjob.protocol.ReportLogReader;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.LogWatch;
import io.fabric8.kubernetes.client.dsl.TimeTailPrettyLoggable;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Follows logs through the API server, a thread per running pod, so that a loader needs no token and no open port. */
public final class LogFollower implements Reports {
    private static final Logger LOG = LoggerFactory.getLogger(LogFollower.class);
    /** Bounds the longest line; the stream is opened again when it is used up. */
    private static final int BYTES_PER_STREAM = 2 << 20;

    private static final Duration RECONNECT = Duration.ofSeconds(2);
    /** A stream this quiet may have been cut without notice, as only an idle follower has nothing to report. */
    private static final Duration SILENCE = Duration.ofSeconds(25);

    private final KubernetesClient client;
    private final Caches caches;
    private final Clock clock;
    private final Consumer<PodFacts> onReport;
    private final Map<String, PodLog> logs = new ConcurrentHashMap<>();

    public LogFollower(KubernetesClient client, Caches caches, Clock clock, Consumer<PodFacts> onReport) {
        this.client = client;
        this.caches = caches;
        this.clock = clock;
        this.onReport = onReport;
    }

    @Override
    public Optional<Report> latest(PodFacts pod) {
        PodLog podLog = logs.computeIfAbsent(pod.uid(), uid -> start(pod));
        if (podLog.heardAt.plus(SILENCE).isBefore(clock.instant())) {
            podLog.disconnect();
        }
        return Optional.ofNullable(podLog.report);
    }

    @Override
    public Optional<Report> last(PodFacts pod) {
        try {
            return newest(pod, new ReportLogReader()).filter(report -> report.outcome() != Outcome.Running);
        } catch (KubernetesClientException e) {
            LOG.warn("Could not read the log of pod {}/{}: {}", pod.grant().namespace(), pod.name(), e.getMessage());
            return Optional.empty();
        }
    }

    private Optional<Report> newest(PodFacts pod, ReportLogReader reader) {
        return log(pod).tailingLines(ReportLog.TAIL_LINES)
                .withReadyWaitTimeout(0)
                .getLog()
                .lines()
                .flatMap(line -> reader.read(line).stream())
                .reduce((earlier, later) -> later);
    }

    private boolean stillRunning(PodFacts pod) {
        return caches.pod(pod.grant().namespace(), pod.name())
                .filter(now -> now.uid().equals(pod.uid()) && now.state() == PodFacts.State.RUNNING)
                .isPresent();
    }

    private TimeTailPrettyLoggable log(PodFacts pod) {
        return client.pods()
                .inNamespace(pod.grant().namespace())
                .withName(pod.name())
                .inContainer(PodMetadata.CONTAINER)
                .limitBytes(BYTES_PER_STREAM);
    }

    private PodLog start(PodFacts pod) {
        var podLog = new PodLog(pod);
        var thread = new Thread(podLog::run, "log-" + pod.name());
        thread.setDaemon(true);
        thread.start();
        return podLog;
    }

    private final class PodLog {
        private final PodFacts pod;
        private volatile @Nullable Report report;
        private volatile @Nullable LogWatch stream;
        private volatile Instant heardAt = clock.instant();

        PodLog(PodFacts pod) {
            this.pod = pod;
        }

        void run() {
            try {
                do {
                    readToEnd();
                    Thread.sleep(RECONNECT.toMillis());
                } while (stillRunning(pod));
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            } finally {
                logs.remove(pod.uid(), this);
            }
        }

        /** Begins with the newest report alone, as each older one would pass for news and cost a write. */
        private void readToEnd() {
            heardAt = clock.instant();
            try (LogWatch opened =
                            log(pod).tailingLines(1).withReadyWaitTimeout(0).watchLog();
                    var lines = new BufferedReader(new InputStreamReader(opened.getOutput(), UTF_8))) {
                stream = opened;
                var reader = new ReportLogReader();
                newest(pod, reader).ifPresent(this::heard);
                for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                    heardAt = clock.instant();
                    reader.read(line).ifPresent(this::heard);
                }
            } catch (IOException | KubernetesClientException e) {
                LOG.debug("The log of pod {} broke off", pod.name(), e);
            }
        }

        private void heard(Report latest) {
            if (latest.outcome() == Outcome.Running) {
                report = latest;
                onReport.accept(pod);
            }
        }

        void disconnect() {
            LogWatch open = stream;
            if (open != null) {
                open.close();
            }
        }
    }
}
