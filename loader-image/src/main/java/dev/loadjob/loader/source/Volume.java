package dev.loadjob.loader.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.record.LoadException;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A folder that no path can leave, whether by {@code ..} or by a link. */
final class Volume implements WritableStore {
    private final Path root;
    private final VerifiedFiles verified;

    /** The folder that this is a view of, and what the file system knew it by when the view was taken. */
    private final String viewed;

    private final @Nullable Object viewedKey;

    Volume(Path root) {
        this(root, new VerifiedFiles(), "");
    }

    private Volume(Path root, VerifiedFiles verified, String viewed) {
        try {
            this.root = root.toRealPath();
        } catch (IOException e) {
            throw LocalFile.fault(root.toString(), e);
        }
        this.verified = verified;
        this.viewed = viewed;
        this.viewedKey = keyOf(viewed);
    }

    /** A file with exactly that name comes before a pattern's meaning. */
    @Override
    public List<SourceFile> find(String pattern) {
        List<SourceFile> files = find(pattern, (folder, path) -> {}, file -> true);
        if (viewedKey != null && !viewedKey.equals(keyOf(viewed))) {
            throw SourceErrors.changed(viewed);
        }
        return files;
    }

    /** @param entering is told of each folder before its entries are read */
    List<SourceFile> find(String pattern, BiConsumer<String, Path> entering, Predicate<SourceFile> wanted) {
        // A folder on the way that may not be entered is not the same as no file.
        if (exists(pattern) || (Glob.isLiteral(pattern) && !Files.notExists(root.resolve(pattern)))) {
            SourceFile file = file(pattern);
            return wanted.test(file) ? List.of(file) : List.of();
        }
        var found = new PackedFiles(Glob.folderOf(pattern), this::unpack);
        if (!Glob.isLiteral(pattern)) {
            walk(pattern, entering, (name, entry, inLinkedFolder) -> {
                LocalFile file = match(name, entry);
                if (file != null && wanted.test(file)) {
                    found.add(name, pack(file, inLinkedFolder || !file.path().equals(entry)));
                }
            });
        }
        return found.inNameOrder();
    }

    Optional<SourceFile> fileIfAny(String name) {
        return SourceErrors.unlessNotFound(() -> Optional.of(file(name)), Optional.empty());
    }

    boolean isFolder(String name) {
        return Files.isDirectory(root.resolve(name));
    }

    @Override
    public List<String> folders(String pattern) {
        if (exists(pattern)) {
            return Files.isDirectory(resolve(pattern)) ? List.of(pattern) : List.of();
        }
        var found = new ArrayList<String>();
        walk(pattern, (folder, path) -> {}, (name, entry, inLinkedFolder) -> {
            if (Files.isDirectory(entry) && !name.equals("lost+found")) {
                found.add(name);
            }
        });
        return found;
    }

    /** The view fails once another folder has taken this one's place, as when a link to the newest is moved on. */
    @Override
    public Store within(String folder) {
        return new Volume(root, verified, folder);
    }

    @Override
    public RepeatedListing repeatedListing(String pattern) {
        return new VolumeListing(this, root, pattern);
    }

    @Override
    public Move move(SourceFile file, String name) {
        return new VolumeArchive(root).move((LocalFile) file, root.resolve(realName(name)));
    }

    @Override
    public boolean delete(SourceFile file) {
        return new VolumeArchive(root).delete((LocalFile) file);
    }

    @Override
    public String realName(String name) {
        String there =
                FileNames.foldersDownTo(name).stream().takeWhile(this::exists).reduce("", (upper, lower) -> lower);
        return FileNames.asFolder(root.relativize(resolve(there)).toString()) + name.substring(there.length());
    }

    /** What the file system knows a folder by, if it is there. */
    @Nullable
    Object keyOf(String folder) {
        try {
            return Files.readAttributes(root.resolve(folder), BasicFileAttributes.class)
                    .fileKey();
        } catch (IOException noneToCompare) {
            return null;
        }
    }

    private interface Visitor {
        void visit(String name, Path entry, boolean inLinkedFolder) throws IOException;
    }

    private void walk(String pattern, BiConsumer<String, Path> entering, Visitor matches) {
        var glob = new Glob(pattern);
        String folder = Glob.folderOf(pattern);
        if (Files.isDirectory(root.resolve(folder))) {
            collect(folder, glob, entering, matches);
        }
    }

    /** Whether {@link #find} would list that file if it were there. */
    boolean wouldFind(String path, Path file) throws IOException {
        Path absolute = file.toAbsolutePath();
        Path real = Files.exists(absolute)
                ? absolute.toRealPath()
                : absolute.resolveSibling(".").toRealPath().resolve(absolute.getFileName());
        var name = new StringJoiner("/");
        root.relativize(real).forEach(step -> name.add(step.toString()));
        String pattern = FileNames.normalize(path);
        return exists(pattern) ? resolve(pattern).equals(real) : new Glob(pattern).matches(name.toString());
    }

    private LocalFile file(String name) {
        if (Files.notExists(root.resolve(name))) {
            throw notFound(name);
        }
        Path real = resolve(name);
        if (!Files.isRegularFile(real) && !Files.isDirectory(real)) {
            throw new LoadException(
                    LoadReason.SourceNotFound,
                    root.resolve(name)
                            + " is a pipe or a device, which can't be read again to resume: save its data to a file.");
        }
        if (!Files.isRegularFile(real)) {
            throw new LoadException(
                    LoadReason.SourceNotFound,
                    "%s is not a file: to load a folder's files, use a pattern such as %s."
                            .formatted(root.resolve(name), name.isEmpty() ? "*.csv" : name + "/*.csv"));
        }
        try {
            return new LocalFile(name, real, FileStatus.of(real), verified);
        } catch (IOException e) {
            throw LocalFile.fault(name, e);
        }
    }

    private boolean exists(String name) {
        // Unlike Path, File takes wildcards on any system.
        return new File(root.toFile(), name).exists();
    }

    private void collect(String folder, Glob glob, BiConsumer<String, Path> entering, Visitor matches) {
        Path real = resolve(folder);
        entering.accept(folder, real);
        boolean linked = !real.equals(root.resolve(folder));
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(real)) {
            for (Path entry : entries) {
                String name = folder + entry.getFileName();
                if (glob.matches(name)) {
                    matches.visit(name, entry, linked);
                }
                if (glob.canMatchBelow(name) && Files.isDirectory(entry) && isWorthEntering(name, entry, glob)) {
                    requireReadableName(name, entry);
                    collect(name + "/", glob, entering, matches);
                }
            }
        } catch (IOException e) {
            throw LocalFile.fault(root.resolve(folder).toString(), e);
        } catch (DirectoryIteratorException e) {
            throw LocalFile.fault(root.resolve(folder).toString(), requireNonNull(e.getCause()));
        }
    }

    private @Nullable LocalFile match(String name, Path entry) throws IOException {
        FileStatus status;
        try {
            status = FileStatus.of(entry);
        } catch (NoSuchFileException movedAway) {
            return null;
        }
        if (status.isRegular()) {
            requireReadableName(name, entry);
            return new LocalFile(name, entry, status, verified);
        }
        return Files.isDirectory(entry) ? null : file(name);
    }

    private byte[] pack(LocalFile file, boolean isLinkedTo) {
        byte[] real = (isLinkedTo ? root.relativize(file.path()).toString() : "").getBytes(UTF_8);
        return file.status()
                .packInto(ByteBuffer.allocate(FileStatus.BYTES + real.length))
                .put(real)
                .array();
    }

    private LocalFile unpack(String name, ByteBuffer details) {
        FileStatus status = FileStatus.ofRegularFile(details);
        Path real = root.resolve(details.hasRemaining() ? UTF_8.decode(details).toString() : name);
        return new LocalFile(name, real, status, verified);
    }

    /** Java puts U+FFFD for the bytes of a name that it can't decode, and that name then leads nowhere. */
    private void requireReadableName(String name, Path entry) {
        if (entry.getFileName().toString().contains("\uFFFD") && !exists(name)) {
            throw new LoadException(LoadReason.SourceDenied, "The name of " + name + " is not UTF-8: rename it.");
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
                throw new LoadException(
                        LoadReason.SourceDenied,
                        name + " is a link that leads out of the volume: put the file itself there.");
            }
            return real;
        } catch (IOException e) {
            throw LocalFile.fault(name, e);
        }
    }

    @Override
    public LoadException notFound(String pattern) {
        return new LoadException(
                LoadReason.SourceNotFound,
                "No file matches %s under %s: put the file there, or correct spec.source.".formatted(pattern, root));
    }
}
