package dev.loadjob.loader.source;

import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.pack.value.Bytes;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.record.Workers;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A file on a volume, at its real path.
 *
 * @param finished set if it may grow while it is read
 * @param unlinked set if the path no longer leads to it
 */
record LocalFile(
        String name,
        Path path,
        FileStatus status,
        VerifiedFiles verified,
        @Nullable BooleanSupplier finished,
        @Nullable FileChannel unlinked)
        implements StoredFile, VolumeFile {
    LocalFile(String name, Path path, FileStatus status, VerifiedFiles verified) {
        this(name, path, status, verified, null, null);
    }

    @Override
    public long size() {
        return status.size();
    }

    @Override
    public String stamp() {
        return identity() + " " + status.changed();
    }

    @Override
    public String identity() {
        return status.size() + " " + status.modified() + " " + status.inode();
    }

    @Override
    public Instant modified() {
        return Instant.EPOCH.plusNanos(status.modified());
    }

    @Override
    public boolean isUnchanged() {
        try {
            return unlinked != null
                    ? unlinked.size() == size()
                    : FileStatus.of(path).isSameFileAs(status);
        } catch (NoSuchFileException e) {
            return false;
        } catch (IOException e) {
            throw fault(name, e);
        }
    }

    @Override
    public boolean isFinished() {
        return finished == null || finished.getAsBoolean();
    }

    @Override
    public VolumeFile growing(BooleanSupplier isFinished) {
        return new LocalFile(name, path, status, verified, isFinished, unlinked);
    }

    @Override
    public VolumeFile named(String other) {
        return new LocalFile(other, path, status, verified, finished, unlinked);
    }

    /** The version that an open channel shows, which tells no time. */
    LocalFile unlinked(FileChannel channel, Instant now) throws IOException {
        long nanos = Instant.EPOCH.until(now, ChronoUnit.NANOS);
        return new LocalFile(
                name,
                path,
                new FileStatus(true, channel.size(), nanos, status.inode(), nanos),
                verified,
                null,
                channel);
    }

    @Override
    public boolean isUnlinked() {
        return unlinked != null;
    }

    @Override
    public Optional<VolumeFile> current() {
        return at(name, path);
    }

    @Override
    public boolean mayGrow() {
        return finished != null;
    }

    @Override
    public Optional<VolumeFile> beside(String other) {
        return at(other, path.resolveSibling(FileNames.lastStepOf(other)));
    }

    @Override
    public List<VolumeFile> namesakes() {
        String own = String.valueOf(path.getFileName()).replaceFirst("(?<=.)\\.[^.]*$", "");
        try (Stream<Path> entries = Files.list(path.resolveSibling(""))) {
            return entries.filter(entry -> !entry.equals(path)
                            && entry.getFileName().toString().startsWith(own))
                    .flatMap(entry -> at(FileNames.folderOf(name) + entry.getFileName(), entry).stream())
                    .toList();
        } catch (IOException e) {
            throw fault(name, e);
        }
    }

    private Optional<VolumeFile> at(String otherName, Path otherPath) {
        try {
            FileStatus now = FileStatus.of(otherPath);
            return now.isRegular() ? Optional.of(new LocalFile(otherName, otherPath, now, verified)) : Optional.empty();
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw fault(otherName, e);
        }
    }

    @Override
    public boolean isLaterVersionOf(@Nullable String identity) {
        return identity != null && identity.endsWith(" " + status.inode());
    }

    @Override
    public boolean hasGrownFrom(@Nullable String identity) {
        return identity != null
                && isLaterVersionOf(identity)
                && Long.parseLong(identity.substring(0, identity.indexOf(' '))) < size();
    }

    static LoadException fault(String name, IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return new LoadException(
                    LoadReason.SourceNotFound, name + " does not exist: put it there, or correct the path.");
        }
        if (cause instanceof AccessDeniedException) {
            return new LoadException(
                    LoadReason.SourceDenied, name + " may not be read: make it readable to the loader's user.");
        }
        return SourceErrors.unavailable(name, cause);
    }

    @Override
    public Optional<RangedStream.Policy> rangePolicy() {
        return Workers.SHARERS > 1 ? Optional.of(RangedStream.Policy.LOCAL) : Optional.empty();
    }

    @Override
    public Bytes bytes() {
        return new LocalBytes(this);
    }
}
