package dev.loadjob.loader.cli;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Which of a manifest's jobs is meant, and where its files and its database are. */
final class JobOptions {
    @Mixin
    DatabaseOption database = new DatabaseOption();

    @Option(
            names = "--root",
            paramLabel = "DIR",
            description = "The folder that stands for the job's volume. Default: the manifest's.")
    @Nullable
    Path root;

    @Option(names = "--job", paramLabel = "NAME", description = "Only the job of this name.")
    @Nullable
    String name;

    /** The job that is named, or else the only one. */
    LocalJob job(Path manifest) {
        return LocalJob.in(Manifests.read(manifest), name, rootFor(manifest), false);
    }

    /** The job that is named, or else all. There is at least one. */
    List<LocalJob> jobs(Path manifest, boolean dryRun) {
        Manifests manifests = Manifests.read(manifest);
        List<String> names = manifests.namesOf("LoadJob");
        return name != null || names.isEmpty()
                ? List.of(LocalJob.in(manifests, name, rootFor(manifest), dryRun))
                : names.stream()
                        .map(each -> LocalJob.in(manifests, each, rootFor(manifest), dryRun))
                        .toList();
    }

    private Path rootFor(Path manifest) {
        return root != null ? root : manifest.toAbsolutePath().resolveSibling("");
    }
}
