package dev.loadjob.plugin;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.loadjob.loader.cli.ExportFile;
import dev.loadjob.loader.cli.HistoryQuery;
import dev.loadjob.loader.cli.JournalAccess;
import dev.loadjob.loader.cli.LoadOptions;
import dev.loadjob.loader.cli.SetOption;
import dev.loadjob.loader.cli.Terminal;
import dev.loadjob.loader.link.PluginEnd;
import dev.loadjob.protocol.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Reads the journal through a pod, which takes one session from the job's own budget. */
final class ClusterHistory implements JournalAccess {
    private final Kubectl kubectl;
    private final Terminal terminal;

    @Parameters(
            paramLabel = "JOB",
            arity = "0..1",
            description = "A LoadJob. With --secret, it need not exist any more.")
    @Nullable
    String name;

    @Option(
            names = "--table",
            paramLabel = "NAME",
            description = "Only this table of the job. With no JOB, the job that load uses for this table.")
    @Nullable
    String table;

    @Mixin
    TargetOptions target = new TargetOptions();

    @Mixin
    SetOption fields = new SetOption();

    ClusterHistory(Kubectl kubectl, Terminal terminal) {
        this.kubectl = kubectl;
        this.terminal = terminal;
    }

    @Override
    public @Nullable String wantedTable() {
        return name == null ? null : table;
    }

    @Override
    public int ask(HistoryQuery query, @Nullable Path output) {
        if (name == null && (table == null || target.secret == null)) {
            throw new PluginException(
                    PluginException.Kind.MISTAKE, "Name a JOB, or give the --table and --secret of a load.");
        }
        String job = name != null ? name : LoadOptions.jobFor(requireNonNull(table));
        ObjectNode spec = target.secret == null ? specFor(kubectl.job(job).spec()) : bareSpec();
        target.applyTo(spec);
        spec.put("backoffLimit", 0).putObject("sessions").put("max", 1);
        fields.applyTo(spec);
        return ExportFile.write(output, export -> {
            PluginEnd end = PluginEnd.asking(job, Json.write(query), export);
            try (var pod = new TemporaryJob(kubectl, terminal, end)) {
                return pod.ask(spec);
            }
        });
    }

    /**
     * What it takes to reach a job's database as the job does, and to write its rejects. A table's settings are valid
     * only in its mode.
     */
    static ObjectNode specFor(ObjectNode job) {
        ObjectNode spec = job.deepCopy().retain("target", "tables", "mode", "format", "budgetName", "priority", "pod");
        spec.withObjectProperty("target").remove(List.of("deferIndexes", "create"));
        return spec;
    }

    private ObjectNode bareSpec() {
        // A spec must have a table, though the journal is asked by the job's name alone.
        return Json.tree(Map.of("target", Map.of("table", requireNonNullElse(table, "-"))));
    }
}
