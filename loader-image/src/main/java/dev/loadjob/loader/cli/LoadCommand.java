package dev.loadjob.loader.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.loadjob.api.OnDuplicateFile;
import dev.loadjob.api.SourceSpec;
import dev.loadjob.loader.engine.LoadEnvironment;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.record.Yaml;
import dev.loadjob.loader.source.GivenFiles;
import dev.loadjob.loader.source.Pipe;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Loads files, URLs or a pipe into a table, with no manifest.",
        exitCodeListHeading = "Exit codes:%n",
        exitCodeList = {"0:loaded", "4:loaded, with rejects", "8:a fault in the job or its data", "12:another failure"})
final class LoadCommand implements Callable<Integer> {
    /** Ctrl-C ends the pipe's writer too, and the end of its output can reach us before the signal does. */
    private static final Duration SIGNAL_DELAY = Duration.ofMillis(200);

    private final Terminal terminal;
    private final StopSignal stop;

    @Parameters(paramLabel = "FILE", arity = "1..*", description = "A path, a glob or a URL, or - for standard input.")
    List<String> arguments = new ArrayList<>();

    @Mixin
    LoadOptions options = new LoadOptions();

    @Mixin
    DatabaseOption database = new DatabaseOption();

    @Option(names = "--print", description = "Print the LoadJob, and load nothing.")
    boolean print;

    @Mixin
    Runner runner;

    LoadCommand(Terminal terminal, StopSignal stop) {
        this.terminal = terminal;
        this.stop = stop;
        this.runner = new Runner(terminal, stop);
    }

    @Override
    public Integer call() {
        LocalRun.Ending ending;
        try {
            var files = new FileArguments(arguments);
            if (print) {
                return print(files);
            }
            ending = load(files);
        } catch (LoadException fault) {
            ending = LocalRun.Ending.of(fault);
        }
        int exitCode = runner.show(ending, null);
        LoadOptions.hintAfter(ending.report()).ifPresent(terminal::log);
        return exitCode;
    }

    private int print(FileArguments files) {
        Path root = files.root();
        ObjectNode manifest = manifest(files.sourceUnder(root), false);
        LocalJob job = LocalJob.in(Manifests.of(manifest), null, root, false);
        files.listed().forEach(job::checkInput);
        terminal.result(
                files.isLocal()
                        ? "# For `loadjob run --root " + root + "`. In a cluster, name your own claim and Secret."
                        : "# In a cluster, name your own Secret.");
        terminal.rawOut().append(Yaml.write(manifest)).flush();
        return ExitCode.OK;
    }

    private LocalRun.Ending load(FileArguments files) {
        Manifests manifests = Manifests.of(manifest(files.source(), files.isPipe()));
        LocalJob job = LocalJob.in(manifests, null, Path.of(""), runner.dryRun);
        SourceSpec source = job.spec().source();
        if (job.spec().follow() != null
                || job.spec().parallelismOrDefault() > 1
                || source.archive() != null
                || source.select() != null
                || source.marker() != null) {
            throw manifests.invalid(
                    "follow, parallelism and the source's archive, select and marker need a manifest: write one with --print");
        }
        if (!files.isPipe()) {
            return run(job, files.files(source, job.sourceAccess()));
        }
        Path folder = Path.of(terminal.environment().getOrDefault("TMPDIR", System.getProperty("java.io.tmpdir")));
        try (Pipe pipe = Pipe.read(files.openPipe(terminal), folder, this::requireNoSignal)) {
            return run(job, GivenFiles.of(List.of(pipe.named("stdin-" + System.currentTimeMillis())), true));
        }
    }

    private void requireNoSignal() {
        if (!stop.sleep(SIGNAL_DELAY)) {
            throw LoadException.stopped();
        }
    }

    private LocalRun.Ending run(LocalJob job, GivenFiles files) {
        var environment = new LoadEnvironment(
                database.address(terminal, job.spec()), job.sourceAccess().with(files), null, null);
        return runner.run(job, environment, null, () -> {});
    }

    private ObjectNode manifest(ObjectNode source, boolean isPipe) {
        ObjectNode job = Yaml.newJob("");
        job.withObjectProperty("metadata").put("name", options.jobName());
        ObjectNode spec = job.withObjectProperty("spec");
        spec.set("source", source);
        spec.putObject("target").put("secretName", "database");
        if (isPipe) {
            // Each pipe has a name of its own, so only its records can tell that it has come before.
            spec.put("onDuplicateFile", OnDuplicateFile.Skip.name());
        }
        options.applyTo(spec);
        return job;
    }
}
