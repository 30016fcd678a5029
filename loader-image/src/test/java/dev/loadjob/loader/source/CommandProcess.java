package dev.loadjob.loader.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadjob.api.SourceSpec;
import dev.loadjob.loader.cli.Workspace;
import dev.loadjob.loader.cli.Workspace.Result;
import dev.loadjob.protocol.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;

/**
 * The command in a process whose whole environment a test chooses, since the clouds' libraries read it themselves. The
 * process can look up no name but localhost, and asks for no instance metadata.
 */
final class CommandProcess implements AutoCloseable {
    private final Workspace here;
    private final Process process;

    CommandProcess(Workspace here, Map<String, String> environment) throws IOException {
        this.here = here;
        var builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-Xlog:disable",
                        "-Djdk.net.hosts.file=" + here.write("hosts", "127.0.0.1 localhost\n"),
                        "-Duser.home=" + here.folder(),
                        CommandProcess.class.getName(),
                        here.folder().toString())
                .redirectError(here.folder().resolve("err.txt").toFile());
        builder.environment().clear();
        builder.environment()
                .putAll(Map.of(
                        "CLASSPATH", System.getProperty("java.class.path"),
                        "HOME", here.folder().toString(),
                        "AWS_EC2_METADATA_DISABLED", "true",
                        "NO_GCE_CHECK", String.valueOf(!environment.containsKey("GCE_METADATA_HOST")),
                        "AZURE_TOKEN_CREDENTIALS", "WorkloadIdentityCredential"));
        builder.environment().putAll(environment);
        this.process = builder.start();
    }

    public static void main(String[] arguments) throws IOException {
        var orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line = orders.readLine(); line != null; line = orders.readLine()) {
            String[] words = line.split(" ", 2);
            Result result = switch (words[0]) {
                case "run" -> new Workspace(Path.of(arguments[0]), words[1]).run();
                case "load" -> Workspace.loadjob(line.split(" "));
                default -> new Result(0, readAsThePod(words[0], words[1]), "");
            };
            System.out.println(Json.write(result));
        }
    }

    /** No setting sends the pod's identity anywhere but to the cloud itself, so these go round the settings. */
    private static String readAsThePod(String cloud, String server) throws IOException {
        var none = new SourceSecret(Map.of());
        Location location = cloud.equals("gcs")
                ? GcsBucket.open(new SourceSpec.Gcs("gs://drop/a.csv", null), none, server)
                : AzureContainer.open(
                        AzureUrl.parse(server + "/acme/drop/a.csv"), none, AzureContainer.ambientIdentity());
        try (Store store = location.store()) {
            return Reading.text(store.find(location.path()).get(0));
        }
    }

    /** Replaces the table t, and gives up at the first failure. */
    Result load(String database, String source, String target) throws IOException {
        here.write("job.yaml", """
                apiVersion: loadjob.dev/v1alpha1
                kind: LoadJob
                metadata: {name: t}
                spec: {source: {%s}, target: {table: t, %s}, mode: Replace, reloadToken: "%s", backoffLimit: 0, tenacity: 0s}
                """.formatted(source, target, UUID.randomUUID()));
        return order("run " + database);
    }

    /** The text of a.csv in a stand-in for gcs or azure. */
    String readWithOwnIdentity(String cloud, String server) throws IOException {
        return order(cloud + " " + server).out();
    }

    /** Runs {@code load} with these arguments, none of which has a blank. */
    Result loadUrls(String... arguments) throws IOException {
        return order("load " + String.join(" ", arguments));
    }

    private Result order(String line) throws IOException {
        process.outputWriter(UTF_8).write(line + "\n");
        process.outputWriter(UTF_8).flush();
        String answer = process.inputReader(UTF_8).readLine();
        if (answer == null) {
            throw new IOException(here.read("err.txt"));
        }
        return Json.read(answer, Result.class);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
