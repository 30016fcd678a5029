package dev.loadjob.loader.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.loadjob.api.LoadJobSpec;
import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.engine.JobHistory;
import dev.loadjob.loader.engine.Load;
import dev.loadjob.loader.engine.LoadEnvironment;
import dev.loadjob.loader.postgres.DatabaseAddress;
import dev.loadjob.loader.source.SourceAccess;
import dev.loadjob.protocol.Assignment;
import dev.loadjob.protocol.Outcome;
import dev.loadjob.protocol.Report;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import java.util.zip.GZIPOutputStream;

/**
 * A job that loads every file of a folder into the table {@code t}, through the real engine. Each run takes the YAML to
 * add to that minimal spec, such as {@code "mode: Upsert, pack: 2"}.
 */
public final class TestJob {
    private static final ObjectMapper YAML = new YAMLMapper();
    private static final Duration LEASE = Duration.ofMillis(900);
    private static final String MINIMAL =
            "{source: {volume: {claimName: c, path: '*'}}, target: {secretName: s, table: t}}";

    private final Path folder;
    private final String uri;
    private final String name;

    public TestJob(TestDatabase database, Path folder) {
        this(database.uri(), folder, "job");
    }

    public TestJob(String uri, Path folder, String name) {
        this.folder = folder;
        this.uri = uri;
        this.name = name;
    }

    /** Writes {@code t.csv}. */
    public TestJob csv(String content) {
        return file("t.csv", content);
    }

    public TestJob file(String file, String content) {
        return file(file, content.getBytes(UTF_8));
    }

    /** Writes a file that was finished a while ago, so that no load waits for more of it. */
    public TestJob file(String file, byte[] content) {
        try {
            Files.write(folder.resolve(file), content);
            Files.setLastModifiedTime(
                    folder.resolve(file), FileTime.from(Instant.now().minusSeconds(3600)));
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The same job under another name. */
    public TestJob named(String other) {
        return new TestJob(uri, folder, other);
    }

    public TestJob move(String file, String to) {
        try {
            Files.move(folder.resolve(file), folder.resolve(to), StandardCopyOption.REPLACE_EXISTING);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Moves a file to a name that no pattern finds. */
    public TestJob hide(String file) {
        return move(file, "." + file);
    }

    public static byte[] gzip(String text) {
        var bytes = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** One attempt at a new run, which must succeed. */
    public Report load(String settings) {
        Report report = attempt(settings);
        if (report.outcome() != Outcome.Succeeded) {
            throw new AssertionError("failed with " + report.reason() + ": " + report.message());
        }
        return report;
    }

    /** One attempt at a new run, which must fail for this reason. */
    public Report fail(LoadReason reason, String settings) {
        Report report = attempt(settings);
        if (report.reason() != reason) {
            throw new AssertionError("expected " + reason + " but got " + report.reason() + ": " + report.message());
        }
        return report;
    }

    public Report attempt(String settings) {
        return newRun(settings).attempt();
    }

    public Load newRun(String settings) {
        return newLoad(assignment(settings, UUID.randomUUID().toString()));
    }

    public Load newLoad(Assignment assignment) {
        return new Load(assignment, new LoadEnvironment(address(), SourceAccess.under(folder), null, null, LEASE));
    }

    public JobHistory history() {
        Assignment assignment = assignment("", "none");
        return new JobHistory(
                assignment.namespace() + "/" + assignment.name(),
                assignment.spec().target(),
                address());
    }

    public Assignment assignment(String settings, String runId) {
        LoadJobSpec spec = spec(settings);
        return new Assignment(
                Assignment.VERSION,
                "default",
                name,
                runId,
                spec.schedule() != null,
                spec.sessionsOrDefault().maxOrDefault(),
                spec,
                0,
                false,
                null);
    }

    public static LoadJobSpec spec(String settings) {
        try {
            JsonNode merged = YAML.readerForUpdating(YAML.readTree(MINIMAL)).readValue("{" + settings + "}");
            return YAML.treeToValue(merged, LoadJobSpec.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private DatabaseAddress address() {
        return DatabaseAddress.fromUri(uri, Map.of());
    }
}
