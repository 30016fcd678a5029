package dev.loadjob.plugin;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.loadjob.api.LoadJobSpec;
import dev.loadjob.api.Mode;
import dev.loadjob.loader.cli.LoadOptions;
import dev.loadjob.loader.cli.Terminal;
import dev.loadjob.loader.link.PluginEnd;
import dev.loadjob.loader.plan.TableSpecs;
import dev.loadjob.loader.source.GivenFiles;
import dev.loadjob.loader.source.Source;
import dev.loadjob.protocol.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Loads local files through a pod, under the budget. After a break, the same command goes on.",
        exitCodeListHeading = "Exit codes:%n",
        exitCodeList = {"0:loaded", "4:loaded, with rejects", "8:a fault in the job or its data", "12:another failure"})
final class UploadCommand implements Callable<Integer> {
    private final Kubectl kubectl;
    private final Terminal terminal;

    @Parameters(paramLabel = "FILE", arity = "1..*", description = "A path or a glob on this machine.")
    List<String> paths = new ArrayList<>();

    @Mixin
    LoadOptions options = new LoadOptions();

    @Mixin
    TargetOptions target = new TargetOptions();

    @Option(
            names = "--like",
            paramLabel = "JOB",
            description = "Take the database, budget, format and mapping of this job.")
    @Nullable
    String like;

    UploadCommand(Kubectl kubectl, Terminal terminal) {
        this.kubectl = kubectl;
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        if (like == null && target.secret == null) {
            throw new PluginException(
                    PluginException.Kind.MISTAKE, "Name the database with --secret NAME or --like JOB.");
        }
        if (paths.stream().anyMatch(path -> path.equals("-") || path.contains("://"))) {
            throw new PluginException(
                    PluginException.Kind.MISTAKE,
                    "Only files can be uploaded: save a pipe first, and give a URL to a LoadJob.");
        }
        try (Source files = GivenFiles.local(paths).listing().get();
                var pod = new TemporaryJob(kubectl, terminal, PluginEnd.uploading(files.files()))) {
            ObjectNode spec = like == null
                    ? Json.tree(Map.of())
                    : specLike(kubectl.job(like).typedSpec(), options.table());
            target.applyTo(spec);
            options.applyTo(spec);
            if (spec.path("parallelism").asInt() > 1) {
                throw new PluginException(
                        PluginException.Kind.MISTAKE, "An upload feeds one pod: leave out parallelism.");
            }
            return pod.upload(options.jobName(), spec);
        }
    }

    /** How a job reads and applies records. A file of corrections is no whole snapshot, so it deletes no row. */
    static ObjectNode specLike(LoadJobSpec job, String table) {
        LoadJobSpec ofTable = job.tables() == null
                ? job
                : TableSpecs.merge(
                        job,
                        job.tables().stream()
                                .filter(entry -> entry.table().equals(table))
                                .findFirst()
                                .orElseThrow(() -> new PluginException(
                                        PluginException.Kind.MISTAKE,
                                        "The --like job has no entry in tables for " + table + ".")));
        ObjectNode spec = Json.tree(ofTable)
                .retain(
                        "target",
                        "keyColumns",
                        "updateWhere",
                        "onDuplicate",
                        "onMissing",
                        "format",
                        "columns",
                        "where",
                        "exits",
                        "budgetName");
        if (job.pod() != null) {
            spec.set("pod", Json.tree(job.pod()));
        }
        spec.withObjectProperty("target").remove(List.of("deferIndexes", "create"));
        // Its trailer would count the records of the original file.
        spec.withObjectProperty("format").remove("trailer");
        Mode mode = switch (ofTable.modeOrDefault()) {
            case Replace -> Mode.Append;
            case Sync -> Mode.Upsert;
            default -> ofTable.modeOrDefault();
        };
        return spec.put("mode", mode.name());
    }
}
