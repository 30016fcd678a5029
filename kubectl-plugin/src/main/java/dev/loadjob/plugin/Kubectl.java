package dev.loadjob.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.loadjob.protocol.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The way to the cluster. Every call is the user's own kubectl, so it has the user's logon and no other right. */
final class Kubectl {
    static final String JOBS = "loadjobs.loadjob.dev";
    static final String BUDGETS = "sessionbudgets.loadjob.dev";

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NAME",
            scope = ScopeType.INHERIT,
            description = "As for kubectl.")
    @Nullable
    String namespace;

    @Option(names = "--context", paramLabel = "NAME", scope = ScopeType.INHERIT, description = "As for kubectl.")
    @Nullable
    String context;

    @Option(names = "--kubeconfig", paramLabel = "FILE", scope = ScopeType.INHERIT, description = "As for kubectl.")
    @Nullable
    String kubeconfig;

    @Option(names = "--as", paramLabel = "USER", scope = ScopeType.INHERIT, description = "As for kubectl.")
    @Nullable
    String user;

    private volatile Runnable cleanUp = () -> {};

    JobView job(String name) {
        return JobView.of(json("get", JOBS, "-o", "json", "--", name));
    }

    List<JobView> jobs(String... options) {
        return json(Stream.concat(Stream.of("get", JOBS, "-o", "json"), Stream.of(options))
                        .toArray(String[]::new))
                .path("items")
                .valueStream()
                .map(JobView::of)
                .toList();
    }

    /** Merges a patch into a job, and returns the job as it then is. */
    JobView patch(String name, Map<String, ?> patch) {
        return JobView.of(
                json("patch", JOBS, "--type", "merge", "--patch", Json.write(patch), "-o", "json", "--", name));
    }

    JsonNode json(String... arguments) {
        return Json.read(run("", arguments), JsonNode.class);
    }

    /** Returns what kubectl printed, or throws what it wrote to stderr. */
    String run(String input, String... arguments) {
        Process process = start(command(arguments));
        CompletableFuture<String> stderr = textOf(process.getErrorStream());
        CompletableFuture<String> output = textOf(process.getInputStream());
        try (OutputStream in = process.getOutputStream()) {
            in.write(input.getBytes(UTF_8));
        } catch (IOException endedEarly) {
            // Its stderr says why.
        }
        if (process.onExit().join().exitValue() != 0) {
            throw PluginException.ofKubectl(stderr.join());
        }
        return output.join();
    }

    ProcessBuilder command(String... arguments) {
        var command = new ArrayList<>(List.of("kubectl"));
        addOption(command, "--namespace", namespace);
        addOption(command, "--context", context);
        addOption(command, "--kubeconfig", kubeconfig);
        addOption(command, "--as", user);
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command);
    }

    private static void addOption(List<String> command, String name, @Nullable String value) {
        if (value != null) {
            command.add(name + "=" + value);
        }
    }

    static Process start(ProcessBuilder command) {
        try {
            return command.start();
        } catch (IOException e) {
            throw new PluginException(PluginException.Kind.MISTAKE, "kubectl must be on the PATH: " + e.getMessage());
        }
    }

    /** Reads a stream to its end, on a thread of its own. */
    static CompletableFuture<String> textOf(InputStream stream) {
        return CompletableFuture.supplyAsync(
                () -> {
                    try (stream) {
                        return new String(stream.readAllBytes(), UTF_8);
                    } catch (IOException processDestroyed) {
                        return "";
                    }
                },
                task -> new Thread(task, "kubectl").start());
    }

    /** Sets what must be undone in the cluster if a signal ends the command. */
    void onShutDown(Runnable undo) {
        cleanUp = undo;
    }

    void shutDown() {
        try {
            cleanUp.run();
        } finally {
            ProcessHandle.current().children().forEach(ProcessHandle::destroy);
        }
    }
}
