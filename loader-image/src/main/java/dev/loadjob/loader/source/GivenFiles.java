package dev.loadjob.loader.source;

import static java.util.Objects.requireNonNull;

import dev.loadjob.api.LoadReason;
import dev.loadjob.api.SourceSpec;
import dev.loadjob.loader.record.LoadException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Files that a command hands to a job, in place of those that its source names.
 *
 * @param listing asked once for each attempt
 * @param allOrNothing whether they must load whole or not at all, as they can't be had again to resume
 */
public record GivenFiles(Supplier<Source> listing, boolean allOrNothing) {
    /** Files and globs of this machine. Each is known by its absolute path, whichever folder the command runs in. */
    public static GivenFiles local(List<String> paths) {
        return new GivenFiles(() -> union(paths, GivenFiles::openLocal), false);
    }

    public static GivenFiles remote(List<SourceSpec> sources, SourceAccess access) {
        return new GivenFiles(() -> union(sources, source -> Sources.open(source, access)), false);
    }

    /** Files that are at hand, in name order. */
    public static GivenFiles of(List<SourceFile> files, boolean allOrNothing) {
        return new GivenFiles(() -> new Listing(files, () -> {}), allOrNothing);
    }

    /** A file or a glob as an absolute pattern. Only what the user wrote counts as a wildcard. */
    public static String absolutePattern(String path) {
        Path absolute = Path.of(path).toAbsolutePath();
        Path folder = absolute.getParent() == null ? absolute : absolute.getParent();
        while (!Files.isDirectory(folder)) {
            folder = requireNonNull(folder.getParent());
        }
        try {
            String real = FileNames.asFolder(folder.toRealPath().toString());
            String rest = absolute.toString()
                    .substring(FileNames.asFolder(folder.toString()).length());
            return (Files.exists(absolute) ? real : Glob.escape(real)) + rest;
        } catch (IOException e) {
            throw LocalFile.fault(path, e);
        }
    }

    private static Source openLocal(String path) {
        if (Files.isDirectory(Path.of(path))) {
            throw new LoadException(
                    LoadReason.SourceNotFound,
                    "%s is a folder: to load its files, give a glob such as '%s'."
                            .formatted(path, Path.of(path, "*.csv")));
        }
        List<SourceFile> files =
                new Volume(Path.of("/")).find(absolutePattern(path).substring(1));
        if (files.isEmpty()) {
            throw new LoadException(LoadReason.SourceNotFound, "No file matches " + path + ": correct the path.");
        }
        return new Listing(FileLists.mapped(files, file -> ((VolumeFile) file).named("/" + file.name())), () -> {});
    }

    /** All files of the parts in name order. One that is named twice loads once. */
    private static <T> Source union(List<T> parts, Function<T, Source> opener) {
        if (parts.size() == 1) {
            return opener.apply(parts.get(0));
        }
        var opened = new ArrayList<Source>();
        var files = new TreeMap<String, SourceFile>(NameOrder::compare);
        try {
            for (T part : new LinkedHashSet<>(parts)) {
                Source source = opener.apply(part);
                opened.add(source);
                source.files().forEach(file -> files.merge(file.name(), file, GivenFiles::requireSame));
            }
            return new Listing(List.copyOf(files.values()), () -> opened.forEach(Source::close));
        } catch (RuntimeException e) {
            opened.forEach(Source::close);
            throw e;
        }
    }

    /** Two stores may each have a file of the same name, size and time. */
    private static SourceFile requireSame(SourceFile one, SourceFile other) {
        if (one.identity() == null || !one.identity().equals(other.identity())) {
            throw new LoadException(
                    LoadReason.InvalidSpec,
                    "Two of the files are called %s, and the journal knows a file by its name: name a file once, or load each with a --job of its own."
                            .formatted(one.name()));
        }
        return one;
    }
}
