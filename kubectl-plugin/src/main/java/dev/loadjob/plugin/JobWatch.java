package dev.loadjob.plugin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.loadjob.loader.cli.ExitCode;
import java.io.IOException;
import java.time.Duration;
import java.util.Iterator;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Each state of one job, from the present one on. */
final class JobWatch implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();

    /** How often in a row a watch may end with nothing to show, as it does while the cluster is out of reach. */
    private static final int TRIES = 15;

    private static final Duration REST = Duration.ofSeconds(2);

    private final Kubectl kubectl;
    private final JobView job;
    private @Nullable Process process;
    private @Nullable Iterator<JsonNode> events;
    private CompletableFuture<String> stderr = new CompletableFuture<>();

    JobWatch(Kubectl kubectl, JobView job) {
        this.kubectl = kubectl;
        this.job = job;
    }

    /** Waits for the next state. The API server ends every watch in time, so another is then started. */
    JobView next() {
        for (int tries = 1; ; tries++) {
            Optional<JsonNode> event =
                    nextEvent().filter(it -> !it.path("type").asText().equals("ERROR"));
            if (event.isPresent()) {
                JobView now = JobView.of(event.get().path("object"));
                if (event.get().path("type").asText().equals("DELETED")
                        || !now.uid().equals(job.uid())) {
                    throw new PluginException(
                            PluginException.Kind.OTHER, "LoadJob " + job.fullName() + " was deleted.");
                }
                return now;
            }
            close();
            PluginException failure = PluginException.ofKubectl(stderr.join());
            if (tries == TRIES || failure.exitCode() != ExitCode.FAILED) {
                throw failure;
            }
            Pause.of(REST);
        }
    }

    private Optional<JsonNode> nextEvent() {
        try {
            if (events == null) {
                process = Kubectl.start(kubectl.command(
                        "get", Kubectl.JOBS, "--watch", "--output-watch-events", "-o", "json", "--", job.name()));
                stderr = Kubectl.textOf(process.getErrorStream());
                events = JSON.readerFor(JsonNode.class).readValues(process.getInputStream());
            }
            return events.hasNext() ? Optional.of(events.next()) : Optional.empty();
        } catch (PluginException noKubectl) {
            throw noKubectl;
        } catch (IOException | RuntimeException cutShort) {
            return Optional.empty();
        }
    }

    @Override
    public void close() {
        if (process != null) {
            // Unlike Process.destroy, this leaves its stderr to be read.
            process.toHandle().destroy();
        }
        events = null;
    }
}
