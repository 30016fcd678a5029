package dev.loadjob.e2e.commands;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.e2e.harness.Cluster;
import dev.loadjob.e2e.harness.Project;
import dev.loadjob.e2e.harness.Sandbox;
import io.fabric8.kubernetes.api.model.authentication.TokenRequestBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** A user's folder and shell, with the commands on its PATH and one built-in role in the sandbox's namespace. */
final class Laptop {
    private static final Pattern SHELL_BLOCK = Pattern.compile("(?ms)^```sh\\n(.*?)^```$");

    private final Sandbox sandbox;
    private final Path folder;
    private final Path kubeconfig;

    record Result(int exitCode, String output) {}

    Laptop(Sandbox sandbox, Path folder, String role) {
        this.sandbox = sandbox;
        this.folder = folder;
        sandbox.apply("""
                apiVersion: v1
                kind: ServiceAccount
                metadata: {name: %1$s}
                ---
                apiVersion: rbac.authorization.k8s.io/v1
                kind: RoleBinding
                metadata: {name: %1$s}
                roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: %1$s}
                subjects: [{kind: ServiceAccount, name: %1$s, namespace: %2$s}]
                """.formatted(role, sandbox.name()));
        String token = Cluster.client()
                .serviceAccounts()
                .inNamespace(sandbox.name())
                .withName(role)
                .tokenRequest(new TokenRequestBuilder().withNewSpec().endSpec().build())
                .getStatus()
                .getToken();
        this.kubeconfig = write(
                role + ".kubeconfig",
                Project.read("hack/local/config/kubeconfig.yaml")
                        .replace("ADMIN_TOKEN", token)
                        .replace("namespace: default", "namespace: " + sandbox.name()));
    }

    Path write(String name, String content) {
        try {
            Files.createDirectories(folder.resolve(name).getParent());
            return Files.writeString(folder.resolve(name), content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Types a page's commands, and returns what they printed. Those that build and install are how the tests got here. */
    String follow(String page, Map<String, String> ownNames) {
        String script = SHELL_BLOCK
                .matcher(Project.read(page))
                .results()
                .map(block -> block.group(1))
                .filter(block -> block.lines().noneMatch(line -> line.matches("(make|helm) .*")))
                .collect(joining());
        assertThat(script).as(page).isNotEmpty();
        for (Map.Entry<String, String> name : ownNames.entrySet()) {
            script = script.replace(name.getKey(), name.getValue());
        }
        return succeed(script);
    }

    String succeed(String script) {
        Result result = run(script);
        assertThat(result.exitCode()).as("%s%n%s", script, result.output()).isZero();
        return result.output();
    }

    Result run(String script) {
        return finish(start(script));
    }

    /** In a process group of its own, as a terminal would start it. */
    Process start(String script) {
        var shell = new ProcessBuilder("setsid", "env", "--default-signal", "bash", "-euo", "pipefail", "-c", script)
                .directory(folder.toFile())
                .redirectErrorStream(true);
        shell.environment()
                .putAll(Map.of(
                        "PATH", Project.ROOT.resolve("dist/bin") + ":" + System.getenv("PATH"),
                        "KUBECONFIG", kubeconfig.toString(),
                        "PGHOST", Cluster.NODE_IP,
                        "PGDATABASE", sandbox.name(),
                        "PGUSER", sandbox.name(),
                        "PGPASSWORD", sandbox.database().password()));
        try {
            return shell.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A script that hangs is ended, so that its test fails with what it had printed. */
    Result finish(Process process) {
        process.onExit().orTimeout(6, TimeUnit.MINUTES).exceptionally(late -> {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.toHandle().destroyForcibly();
            return process;
        });
        try {
            process.getOutputStream().close();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Result(process.onExit().join().exitValue(), output);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
