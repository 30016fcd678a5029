package dev.loadjob.images;

import com.google.cloud.tools.jib.api.JibContainerBuilder;
import com.google.cloud.tools.jib.api.buildplan.AbsoluteUnixPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What each image adds to a base that has {@code java} on its path. */
enum Program {
    LOADER("loadjob-loader", "loadjob.jar"),
    OPERATOR("loadjob-operator", "launch.jar");

    private static final String LIB = "/opt/loadjob/lib";
    private static final String AOT_CACHE = "loadjob.aot";
    /** The archive of a JDK before 25 is valid only in the folder where it was made. */
    private static final String UNMOVABLE_ARCHIVE = "loadjob.jsa";

    private final String repository;
    private final String jar;

    Program(String repository, String jar) {
        this.repository = repository;
        this.jar = jar;
    }

    String imageName(String registry, String version) {
        return registry + "/" + repository + ":" + version;
    }

    /**
     * Adds the files and says how to start them. An AOT cache is trained on this machine, so it is left out of an image
     * for another processor.
     *
     * @param lib a folder with the jars, the SBOM, {@code jvm.options} and perhaps that cache
     */
    JibContainerBuilder addTo(
            JibContainerBuilder base, Path lib, Architecture architecture, Layers layers, String version)
            throws IOException {
        var entrypoint = new ArrayList<>(List.of("java", "@" + LIB + "/jvm.options"));
        base.addFileEntriesLayer(layers.ofFiles(portableFiles(lib), LIB));
        if (architecture == Architecture.ofThisMachine() && Files.exists(lib.resolve(AOT_CACHE))) {
            base.addFileEntriesLayer(layers.ofFiles(List.of(lib.resolve(AOT_CACHE)), LIB));
            // The cache is valid only with the boot class path of the command, on which it was trained.
            entrypoint.addAll(
                    List.of("-XX:AOTCache=" + LIB + "/" + AOT_CACHE, "-Xbootclasspath/a:" + LIB + "/picocli.jar"));
        }
        entrypoint.addAll(List.of("-jar", LIB + "/" + jar));
        return base.setPlatforms(architecture.platforms())
                .setEntrypoint(entrypoint)
                .setUser("65532:65532")
                .setWorkingDirectory(AbsoluteUnixPath.get("/"))
                // Without a UTF-8 locale, Java can't open a file whose name is not ASCII.
                .addEnvironmentVariable("LANG", "C.UTF-8")
                .addEnvironmentVariable("LC_ALL", "C.UTF-8")
                .addLabel("org.opencontainers.image.title", repository)
                .addLabel("org.opencontainers.image.version", version);
    }

    private static List<Path> portableFiles(Path lib) throws IOException {
        try (Stream<Path> files = Files.list(lib)) {
            return files.filter(Files::isRegularFile)
                    .filter(file -> !file.endsWith(AOT_CACHE) && !file.endsWith(UNMOVABLE_ARCHIVE))
                    .toList();
        }
    }
}
