package dev.loadjob.loader.source;

import static java.util.Objects.requireNonNull;

import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.record.Fault;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** A folder that no path can leave, whether by {@code ..} or by a link. */
final class Volume {
    private final Path root;

    Volume(Path root) {
        try {
            this.root = root.toRealPath();
        } catch (IOException e) {
            throw LocalFile.fault(root.toString(), e);
        }
    }

    /** The files that a path or a pattern names. A file with exactly that name comes before a pattern's meaning. */
    List<SourceFile> find(String path) {
        String pattern = normalize(path);
        if (Glob.isLiteral(pattern) || exists(pattern)) {
            return List.of(file(pattern));
        }
        var glob = new Glob(pattern);
        String prefix = Glob.prefixOf(pattern);
        String folder = prefix.substring(0, prefix.lastIndexOf('/') + 1);
        var found = new ArrayList<SourceFile>();
        if (Files.isDirectory(root.resolve(folder))) {
            collect(folder, glob, found);
        }
        if (found.isEmpty()) {
            throw notFound(pattern);
        }
        return found;
    }

    /** Whether {@link #find} would list that file if it were there. */
    boolean wouldFind(String path, Path file) throws IOException {
        Path absolute = file.toAbsolutePath();
        Path real = Files.exists(absolute)
                ? absolute.toRealPath()
                : absolute.resolveSibling(".").toRealPath().resolve(absolute.getFileName());
        var name = new StringJoiner("/");
        root.relativize(real).forEach(step -> name.add(step.toString()));
        String pattern = normalize(path);
        return exists(pattern) ? resolve(pattern).equals(real) : new Glob(pattern).matches(name.toString());
    }

    LocalFile file(String name) {
        if (Files.notExists(root.resolve(name))) {
            throw notFound(name);
        }
        Path real = resolve(name);
        if (!Files.isRegularFile(real)) {
            throw new Fault(
                    LoadReason.SourceNotFound,
                    "%s is not a file: to load a folder's files, use a pattern such as %s."
                            .formatted(root.resolve(name), name.isEmpty() ? "*.csv" : name + "/*.csv"));
        }
        return LocalFile.of(name, real);
    }

    private boolean exists(String name) {
        // Unlike Path, File takes wildcards on any system.
        return new File(root.toFile(), name).exists();
    }

    private void collect(String folder, Glob glob, List<SourceFile> found) {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(resolve(folder))) {
            for (Path entry : entries) {
                String name = folder + entry.getFileName();
                if (!Files.isDirectory(entry)) {
                    if (glob.matches(name)) {
                        found.add(file(name));
                    }
                } else if (glob.canMatchBelow(name) && isWorthEntering(name, entry, glob)) {
                    collect(name + "/", glob, found);
                }
            }
        } catch (IOException e) {
            throw LocalFile.fault(root.resolve(folder).toString(), e);
        } catch (DirectoryIteratorException e) {
            throw LocalFile.fault(root.resolve(folder).toString(), requireNonNull(e.getCause()));
        }
    }

    /** A file system keeps lost+found to itself, and under {@code **} a link would list files twice or for ever. */
    private static boolean isWorthEntering(String name, Path folder, Glob glob) {
        return !name.equals("lost+found") && !(glob.isRecursive() && Files.isSymbolicLink(folder));
    }

    private Path resolve(String name) {
        try {
            Path real = root.resolve(name).toRealPath();
            if (!real.startsWith(root)) {
                throw new Fault(
                        LoadReason.SourceDenied,
                        name + " is a link that leads out of the volume: put the file itself there.");
            }
            return real;
        } catch (IOException e) {
            throw LocalFile.fault(name, e);
        }
    }

    /** One spelling for each name, because the journal knows a file by it. */
    private static String normalize(String path) {
        var normal = new StringJoiner("/");
        for (String step : path.split("/", -1)) {
            if (step.equals("..") || path.startsWith("/")) {
                throw new Fault(
                        LoadReason.SourceDenied,
                        "The path " + path
                                + " leads out of the volume: write it from the volume's root, without '..'.");
            }
            if (!step.isEmpty() && !step.equals(".")) {
                normal.add(step);
            }
        }
        return normal.toString();
    }

    private Fault notFound(String pattern) {
        return new Fault(
                LoadReason.SourceNotFound,
                "No file matches %s under %s: put the file there, or correct spec.source.".formatted(pattern, root));
    }
}
