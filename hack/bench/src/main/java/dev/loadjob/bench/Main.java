package dev.loadjob.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command behind {@code hack/bench/run}. It fails when a case can't be measured, not when a goal is missed. */
@Command(
        name = "hack/bench/run",
        description = "Times loadjob beside its peers, and prints Markdown.",
        showDefaultValues = true)
public final class Main implements Callable<Integer> {
    @Parameters(paramLabel = "CASE-OR-GROUP", description = "Such as append or upsert/new. All, if none is named.")
    List<String> selection = new ArrayList<>();

    @Option(names = "--rows", description = "Caps each case's rows, for a quick look. 0 is the full size.")
    long maxRows;

    @Option(names = "--runs", description = "Runs of each contender.")
    int runs = 3;

    @Option(names = "--list", description = "Lists the cases.")
    boolean list;

    @Option(names = "--saved", description = "Runs nothing, and reports the latest results.")
    boolean saved;

    @Option(names = "--chart", paramLabel = "FILE", description = "Draws the results as SVG.")
    @Nullable
    Path chart;

    @Option(
            names = "--baseline",
            paramLabel = "PATH",
            description = "Another build's loadjob command, to run beside this one, which may be at most 5%% slower.")
    @Nullable
    Path baseline;

    @Option(names = "--no-peers", description = "Leaves out the peers, as when two builds are compared.")
    boolean noPeers;

    @Option(names = "--dir", description = "For the server, the generated files (40 GB in all) and the results.")
    Path directory = Path.of("/var/tmp/loadjob-bench");

    @Option(names = "--loadjob", hidden = true)
    Path loadjob = Path.of("dist/bin/loadjob");

    @Option(names = "--exit-jar", hidden = true)
    Path exitJar = Path.of("bench.jar");

    @Option(names = "--help", usageHelp = true)
    boolean help;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Main()).execute(args));
    }

    @Override
    public Integer call() throws IOException {
        for (String word : selection) {
            if (Cases.all().stream().noneMatch(work -> work.isSelectedBy(word))) {
                System.err.println("There is no case or group " + word + "; see --list.");
                return CommandLine.ExitCode.USAGE;
            }
        }
        List<Case> cases = Cases.all().stream()
                .filter(work -> selection.isEmpty() || selection.stream().anyMatch(work::isSelectedBy))
                .map(work -> noPeers ? work.withoutPeers() : work)
                .map(work -> baseline == null ? work : Cases.withBaseline(work, baseline.toAbsolutePath()))
                .toList();
        if (list) {
            cases.forEach(work -> System.out.println(work.name()));
            return CommandLine.ExitCode.OK;
        }
        Path home = Files.createDirectories(directory).toRealPath();
        var store = new ResultStore(home.resolve(maxRows == 0 ? "results" : "results-" + maxRows));
        if (saved) {
            store.read(cases).forEach(entry -> System.out.println(entry.times()));
        } else {
            run(cases, home, store);
        }
        List<ResultStore.Entry> entries = store.read(cases);
        System.out.print("### Goals\n\n" + Markdown.GOALS_HEADER);
        entries.forEach(entry -> System.out.print(entry.goals()));
        if (chart != null) {
            Files.writeString(
                    chart,
                    Chart.svg(entries.stream()
                            .flatMap(entry -> Stream.ofNullable(entry.bar()))
                            .toList()));
        }
        return entries.size() == cases.size() ? CommandLine.ExitCode.OK : CommandLine.ExitCode.SOFTWARE;
    }

    private void run(List<Case> cases, Path home, ResultStore store) throws IOException {
        Path cache = Files.createDirectories(home.resolve("files"));
        Path scratch = home.resolve("work");
        Path exits = Files.createDirectories(scratch.resolve("exits"));
        Files.copy(exitJar, exits.resolve("pass-through.jar"), StandardCopyOption.REPLACE_EXISTING);

        var server = new Server(home);
        Runtime.getRuntime().addShutdownHook(new Thread(server::close));
        System.out.println(
                server.shell("postgres").run("echo \"$(postgres --version); $(nproc) cores, $(uname -m).\"") + "\n");
        try (var files = FileServer.near(cache);
                var farFiles = FileServer.far(cache)) {
            String javaOptions = Objects.requireNonNullElse(System.getenv("LOADJOB_JAVA_OPTS"), "");
            var runner = new CaseRunner(
                    server,
                    cache,
                    Map.of(
                            "LOADJOB",
                            loadjob,
                            "LOADJOB_JAVA_OPTS",
                            javaOptions,
                            "WORK",
                            scratch,
                            "FAR_SERVER",
                            farFiles.url(),
                            "FILE_SERVER",
                            files.url()));
            for (Case work : cases) {
                store.forget(work);
                long rows = maxRows == 0 ? work.data().distinct() : maxRows;
                try {
                    List<Result> results = runner.run(work, rows, runs);
                    System.out.println(
                            store.save(work, results, rows >= work.data().distinct())
                                    .times());
                } catch (IllegalStateException e) {
                    System.out.println("### " + work.name() + "\n\nFailed: " + e.getMessage() + "\n");
                }
            }
        }
    }
}
