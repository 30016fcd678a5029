package dev.loadjob.loader.cli;

import dev.loadjob.api.LoadJobSpec;
import dev.loadjob.api.LoadReason;
import dev.loadjob.api.Phase;
import dev.loadjob.api.Reason;
import dev.loadjob.api.SessionBudgetSpec;
import dev.loadjob.loader.engine.LoadEnvironment;
import dev.loadjob.loader.record.LoadException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Runs a manifest's LoadJobs here, without a cluster.",
        exitCodeListHeading = "Exit codes:%n",
        exitCodeList = {"0:loaded", "4:loaded, with rejects", "8:a fault in the job or its data", "12:another failure"})
final class RunCommand implements Callable<Integer> {
    private final Terminal terminal;
    private final StopSignal stop;

    @Parameters(paramLabel = "JOB.yaml", description = "A file with a LoadJob.")
    Path file = Path.of("");

    @Mixin
    JobOptions options = new JobOptions();

    @Mixin
    Runner runner;

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "A SessionBudget, for its default sleep and tenacity.")
    @Nullable
    Path config;

    @Option(names = "--exits", paramLabel = "DIR", description = "A folder of jars with user exits.")
    @Nullable
    Path exits;

    @Option(names = "--output", paramLabel = "FILE", description = "Write the records that pass the exits, as CSV.")
    @Nullable
    Path output;

    RunCommand(Terminal terminal, StopSignal stop) {
        this.terminal = terminal;
        this.stop = stop;
        this.runner = new Runner(terminal, stop);
    }

    @Override
    public Integer call() {
        List<LocalJob> jobs;
        try {
            jobs = jobs();
        } catch (LoadException fault) {
            return runner.show(LocalRun.Ending.of(fault), null);
        }
        if (jobs.size() > 1) {
            return runAll(jobs);
        }
        LoadJobSpec spec = jobs.get(0).spec();
        if (spec.suspendOrDefault() || !spec.dependsOnOrDefault().isEmpty()) {
            terminal.log("A job that is run by itself runs now, whatever its suspend and dependsOn say.");
        }
        return runner.show(run(jobs.get(0), () -> {}), null);
    }

    private List<LocalJob> jobs() {
        List<LocalJob> jobs = options.jobs(file, runner.dryRun);
        Manifests manifests = jobs.get(0).manifests();
        if (jobs.size() == 1) {
            return jobs;
        }
        if (output != null) {
            throw manifests.invalid("--output takes the records of one job, so choose one with --job");
        }
        if (jobs.stream()
                        .map(job -> job.spec().target())
                        .map(it -> Arrays.asList(it.secretName(), it.host(), it.port(), it.database()))
                        .distinct()
                        .count()
                > 1) {
            throw manifests.invalid(
                    "its jobs differ in target.secretName, host, port or database, and here all would load one database, so run each with --job");
        }
        return JobOrder.of(jobs);
    }

    private int runAll(List<LocalJob> jobs) {
        var failed = new ArrayList<LocalJob>();
        var exitCodes = new ArrayList<CompletableFuture<Integer>>();
        for (LocalJob job : jobs) {
            List<LocalJob> causes = JobOrder.dependenciesOf(job, failed);
            if (stop.isRequested()) {
                exitCodes.add(CompletableFuture.completedFuture(ExitCode.FAILED));
                break;
            }
            if (job.spec().suspendOrDefault()) {
                runner.showUnstarted(
                        job, Phase.Suspended, Reason.Suspended, "The job is suspended: to run it, use --job.");
            } else if (!causes.isEmpty()) {
                failed.add(job);
                runner.showUnstarted(
                        job,
                        Phase.Waiting,
                        Reason.DependencyFailed,
                        "The job was not run, since " + causes.get(0).name() + " has not loaded.");
            } else {
                CompletableFuture<Integer> code = runUntilLoaded(job);
                exitCodes.add(code);
                if (code.getNow(ExitCode.OK) > ExitCode.REJECTS) {
                    failed.add(job);
                }
            }
        }
        return exitCodes.stream().mapToInt(CompletableFuture::join).max().orElse(ExitCode.OK);
    }

    /** Returns once the job has ended, or has caught up and goes on following. */
    private CompletableFuture<Integer> runUntilLoaded(LocalJob job) {
        var caughtUp = new CompletableFuture<Boolean>();
        CompletableFuture<Integer> code = CompletableFuture.supplyAsync(
                () -> runner.show(run(job, () -> caughtUp.complete(true)), job.name()),
                task -> new Thread(task, job.name()).start());
        CompletableFuture.anyOf(caughtUp, code).join();
        return code;
    }

    private LocalRun.Ending run(LocalJob job, Runnable onCaughtUp) {
        try {
            SessionBudgetSpec budget = config == null ? null : budgetIn(config);
            if (exits != null && !Files.isDirectory(exits)) {
                throw new LoadException(
                        LoadReason.InvalidSpec, "--exits must name a folder, and " + exits + " is not one.");
            }
            var environment = new LoadEnvironment(
                    options.database.address(terminal, job.spec()), job.sourceAccess(), exits, output);
            if (output != null) {
                job.checkOutput(output);
            }
            return runner.run(job, environment, budget, onCaughtUp);
        } catch (LoadException fault) {
            return LocalRun.Ending.of(fault);
        }
    }

    private static SessionBudgetSpec budgetIn(Path file) {
        Manifests manifests = Manifests.read(file);
        return manifests.bind(manifests.specOf(manifests.resource("SessionBudget", null)), SessionBudgetSpec.class);
    }
}
