package dev.loadjob.e2e.packaging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.loadjob.e2e.harness.Cluster;
import dev.loadjob.e2e.harness.ClusterTest;
import dev.loadjob.e2e.harness.Project;
import dev.loadjob.e2e.harness.Sandbox;
import dev.loadjob.protocol.Json;
import io.fabric8.kubernetes.api.model.Pod;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.assertj.core.api.ThrowingConsumer;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@ClusterTest
class DistIT {
    private static final String MAIN_FROM_THE_ARCHIVE = "dev.loadjob.loader.cli.Main source: shared objects file";
    private static final String JOB = """
            source: {volume: {claimName: files, path: "*.csv"}}
            target: {secretName: database, table: t}
            """;

    /** The archive of an older JDK is valid only where it was made. */
    private final boolean archiveCanMove = Files.exists(Project.ROOT.resolve("dist/lib/loadjob.aot"));

    @Test
    void aCopyLoadsThroughALinkWithTheCheckoutGone(Sandbox sandbox, @TempDir Path folder) throws IOException {
        Path copy = Files.createDirectory(folder.resolve("some where"));
        Cluster.run("cp", "-r", "dist/bin", "dist/lib", "dist/runtime", copy.toString());
        Files.createSymbolicLink(folder.resolve("link"), Path.of("some where/bin/loadjob"));
        Files.writeString(folder.resolve("t.csv"), "id\n1\n2\n");
        Files.writeString(
                folder.resolve("job.yaml"),
                "apiVersion: loadjob.dev/v1alpha1\nkind: LoadJob\nmetadata: {name: t}\nspec:\n" + JOB.indent(2));
        sandbox.database().execute("create table t (id int)");

        String script = """
                cd "$1" && mount -t tmpfs hidden "$2" &&
                  PGDATABASE=$3 LOADJOB_JAVA_OPTS=-Xlog:class+load:file=classes.log exec ./link run job.yaml
                """;
        Cluster.run(
                "unshare",
                "--mount",
                "sh",
                "-c",
                script,
                "sh",
                folder.toString(),
                Project.ROOT.toString(),
                sandbox.name());

        assertThat(sandbox.database().rows("table t")).containsExactly("1", "2");
        if (archiveCanMove) {
            assertThat(Files.readString(folder.resolve("classes.log")).contains(MAIN_FROM_THE_ARCHIVE))
                    .as(MAIN_FROM_THE_ARCHIVE)
                    .isTrue();
        }
    }

    @Test
    void theImageOpensAFileWhoseNameIsNotAscii(Sandbox sandbox) {
        sandbox.database().execute("create table t (file text)");
        sandbox.file("données.csv", "file\nx\n");

        sandbox.job("t", JOB + "columns: [{name: file, expression: _file || file}]")
                .awaitSucceeded();

        assertThat(sandbox.database().rows("table t")).containsExactly("données.csvx");
    }

    @Test
    void theOperatorsSbomListsExactlyItsJars(@TempDir Path root) {
        withLibOf("operator", root, lib -> {
            try (Stream<Path> files = Files.list(lib)) {
                assertThat(files.map(file -> file.getFileName().toString()).filter(name -> name.matches(".*-.*\\.jar")))
                        .containsExactlyInAnyOrderElementsOf(jarsInSbom(lib));
            }
        });
    }

    @Test
    void theLoadersOneJarHasExactlyTheClassesOfThoseInItsSbom(@TempDir Path root) {
        withLibOf("loader", root, lib -> {
            var expected = new HashSet<String>();
            for (String name : jarsInSbom(lib)) {
                Path jar = Stream.of(".", "dependency/compile", "dependency/runtime")
                        .map(folder -> Project.ROOT.resolve("loader-image/target/" + folder + "/" + name))
                        .filter(Files::exists)
                        .findFirst()
                        .orElseThrow();
                expected.addAll(classesIn(jar));
            }
            Set<String> found = classesIn(lib.resolve("loadjob.jar"));

            assertThat(found.stream().filter(name -> !expected.contains(name))).isEmpty();
            assertThat(found.size()).isEqualTo(expected.size());
        });
    }

    private static void withLibOf(String program, Path root, ThrowingConsumer<Path> check) {
        String image = "localhost/loadjob-" + program + ":" + Project.version();
        Cluster.run("ctr", "images", "mount", image, root.toString());
        try {
            check.accept(root.resolve("opt/loadjob/lib"));
        } finally {
            Cluster.run("ctr", "images", "unmount", "--rm", root.toString());
        }
    }

    private static List<String> jarsInSbom(Path lib) throws IOException {
        JsonNode sbom = Json.read(Files.readString(lib.resolve("sbom.cdx.json")), JsonNode.class);
        return ((ArrayNode) sbom.get("components"))
                .add(sbom.at("/metadata/component"))
                .valueStream()
                .map(jar -> jar.get("name").asText() + "-" + jar.get("version").asText() + ".jar")
                .toList();
    }

    private static Set<String> classesIn(Path jar) throws IOException {
        try (var zip = new ZipFile(jar.toFile())) {
            return zip.stream()
                    .map(ZipEntry::getName)
                    .filter(name -> name.endsWith(".class") && !name.endsWith("module-info.class"))
                    .collect(Collectors.toSet());
        }
    }

    @Test
    void theImageStartsFromItsArchive(Sandbox sandbox) {
        assumeTrue(archiveCanMove);

        // With AOTMode on, the JVM refuses to start if it can't use the archive.
        sandbox.apply("""
                apiVersion: v1
                kind: Pod
                metadata: {name: help}
                spec:
                  restartPolicy: Never
                  securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
                  containers:
                    - name: loader
                      image: localhost/loadjob-loader:%s
                      args: [--help]
                      env: [{name: JAVA_TOOL_OPTIONS, value: "-XX:AOTMode=on"}]
                      securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
                """.formatted(Project.version()));

        Pod ended = Awaitility.await("the pod to end")
                .until(
                        () -> sandbox.pods().get(0),
                        pod -> pod.getStatus().getPhase().matches("Succeeded|Failed"));
        assertThat(ended.getStatus().getPhase()).isEqualTo("Succeeded");
    }
}
