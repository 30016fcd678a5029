package dev.loadjob.loader.cli;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.loadjob.api.LoadJobSpec;
import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.record.Yaml;
import dev.loadjob.protocol.Json;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Reads the journal from here, for the job of a manifest or of {@code load}. */
final class LocalHistory implements JournalAccess {
    private final Terminal terminal;

    @Parameters(paramLabel = "JOB.yaml", arity = "0..1", description = "A file with a LoadJob.")
    @Nullable
    Path file;

    @Option(
            names = "--table",
            paramLabel = "NAME",
            description = "Only this table of the job. With no manifest, the job that load uses for this table.")
    @Nullable
    String table;

    @Mixin
    JobOptions options = new JobOptions();

    @Mixin
    SetOption fields = new SetOption();

    LocalHistory(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public @Nullable String wantedTable() {
        return file == null && options.name == null ? null : table;
    }

    @Override
    public int ask(HistoryQuery query, @Nullable Path output) {
        HistoryAnswer answer = file == null ? aboutLoad(query) : about(options.job(file), query, output);
        return ExportFile.write(output, export -> {
            answer.give(terminal::result, terminal::log, export);
            return ExitCode.OK;
        });
    }

    private HistoryAnswer about(LocalJob job, HistoryQuery query, @Nullable Path output) {
        if (output != null) {
            job.checkOutput(output);
        }
        ObjectNode spec = Json.tree(job.spec());
        fields.applyTo(spec);
        return answer(job.namespace(), job.name(), job.manifests().bind(spec, LoadJobSpec.class), query);
    }

    /** Of such a job's spec, only what {@code --set} says is known. */
    private HistoryAnswer aboutLoad(HistoryQuery query) {
        if (table == null && options.name == null) {
            throw new LoadException(
                    LoadReason.InvalidSpec, "Name the job: give its manifest, or the --table of a load.");
        }
        String name = options.name != null ? options.name : LoadOptions.jobFor(requireNonNull(table));
        ObjectNode spec = Yaml.MAPPER.createObjectNode();
        spec.putObject("target");
        fields.applyTo(spec);
        spec.remove("tables");
        return answer(LocalJob.DEFAULT_NAMESPACE, name, Manifests.of(spec).bindPart(spec, LoadJobSpec.class), query);
    }

    private HistoryAnswer answer(String namespace, String name, LoadJobSpec spec, HistoryQuery query) {
        return new HistoryAnswer(namespace + "/" + name, spec, options.database.address(terminal, spec), query);
    }
}
