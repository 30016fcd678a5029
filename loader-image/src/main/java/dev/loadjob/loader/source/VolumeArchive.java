package dev.loadjob.loader.source;

import static java.util.Objects.requireNonNull;

import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.source.WritableStore.Move;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Moves and deletes a volume's files. No call does either on a condition, so a file is renamed first and checked after,
 * when no writer can put another in its place.
 */
record VolumeArchive(Path root) {
    Move move(LocalFile file, Path to) {
        try {
            Files.createDirectories(requireNonNull(to.getParent()));
            return Files.exists(to, LinkOption.NOFOLLOW_LINKS) ? Move.TAKEN : rename(file, to);
        } catch (IOException e) {
            throw refused(file, e);
        }
    }

    boolean delete(LocalFile file) {
        Path aside = root.resolve(FileNames.hiddenBeside(file.name()));
        try {
            return rename(file, aside) == Move.DONE && Files.deleteIfExists(aside);
        } catch (IOException e) {
            throw refused(file, e);
        }
    }

    private Move rename(LocalFile file, Path to) throws IOException {
        Path from = root.resolve(file.name());
        if (!file.current().map(SourceFile::stamp).equals(Optional.of(file.stamp()))) {
            return Move.CHANGED;
        }
        try {
            if (!Files.getAttribute(from, "unix:dev", LinkOption.NOFOLLOW_LINKS)
                    .equals(Files.getAttribute(requireNonNull(to.getParent()), "unix:dev"))) {
                throw new IOException(to.getParent() + " is on another file system");
            }
            Files.move(from, to);
        } catch (NoSuchFileException gone) {
            return Move.CHANGED;
        } catch (FileAlreadyExistsException taken) {
            return Move.TAKEN;
        }
        if (FileStatus.of(Files.isSymbolicLink(to) ? file.path() : to).isSameFileAs(file.status())) {
            return Move.DONE;
        }
        try {
            Files.move(to, from);
        } catch (FileAlreadyExistsException e) {
            throw new IOException(
                    "it was replaced twice meanwhile, and the version that is not loaded is now " + to, e);
        }
        return Move.CHANGED;
    }

    private static LoadException refused(LocalFile file, IOException cause) {
        return new LoadException(
                LoadReason.ArchiveFailed,
                "%s can't be archived (%s): let the loader's user write to its folder and to the archive's."
                        .formatted(
                                file.name(),
                                cause instanceof AccessDeniedException ? "permission denied" : cause.getMessage()),
                cause);
    }
}
