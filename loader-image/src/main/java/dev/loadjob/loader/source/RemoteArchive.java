package dev.loadjob.loader.source;

import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.source.RemoteClient.Entry;
import dev.loadjob.loader.source.WritableStore.Move;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;

/**
 * Moves and deletes a remote store's files. A bucket does both on a condition. A file server can't, so there a file is
 * renamed first and checked after, when no upload can take its place.
 */
final class RemoteArchive {
    /** A file server's times count whole seconds. */
    private static final Duration TICK = Duration.ofSeconds(1);

    private final RemoteClient client;
    private boolean renameChangesTime;

    private interface Write {
        void send() throws IOException;
    }

    RemoteArchive(RemoteClient client) {
        this.client = client;
    }

    /** In a bucket, a crash between the copy and the delete leaves a copy, which is kept if it is known to be one. */
    Move move(Entry file, String name) {
        Optional<Entry> there = client.find(name);
        if (there.isPresent()
                && !(client.versionIsDigest() && there.get().stamp().equals(file.stamp()))) {
            return Move.TAKEN;
        }
        boolean moved = client.isFileSystem()
                ? renameIfUnchanged(file, name).isPresent()
                : (there.isPresent() || write(file, () -> client.renameOrCopy(file, name))) && delete(file);
        return moved ? Move.DONE : Move.CHANGED;
    }

    boolean delete(Entry file) {
        // Not every store that speaks a bucket's protocol obeys the condition.
        Optional<Entry> checked = client.isFileSystem()
                ? renameIfUnchanged(file, FileNames.hiddenBeside(file.name()))
                : Optional.of(file).filter(client::stillHas);
        return checked.filter(it -> write(it, () -> client.delete(it))).isPresent();
    }

    private Optional<Entry> renameIfUnchanged(Entry file, String name) {
        Optional<Entry> renamed = client.stillHas(file) ? rename(file, name) : Optional.empty();
        if (renamed.isEmpty() || isStill(file, renamed.get())) {
            return renamed;
        }
        try {
            rename(renamed.get(), file.name());
            return Optional.empty();
        } catch (LoadException fault) {
            throw new LoadException(
                    LoadReason.ArchiveFailed,
                    "%s changed as it was archived, and the version that is not loaded is now %s: move it back."
                            .formatted(client.urlOf(file.name()), name),
                    fault);
        }
    }

    /** A server in front of a bucket renames by copying, so there only the size can tell. */
    private boolean isStill(Entry file, Entry renamed) {
        if (renamed.size() != file.size()) {
            return false;
        }
        if (!renameChangesTime && !renamed.stamp().equals(file.stamp())) {
            Retry.pause(TICK);
            renameChangesTime = rename(renamed, FileNames.hiddenBeside(renamed.name()))
                    .flatMap(aside -> rename(aside, renamed.name()))
                    .filter(back -> back.size() == file.size() && !back.stamp().equals(renamed.stamp()))
                    .isPresent();
        }
        return renameChangesTime || renamed.stamp().equals(file.stamp());
    }

    /** Looks for the file even if it seemed gone, as it does when the answer to the first try was lost. */
    private Optional<Entry> rename(Entry file, String name) {
        write(file, () -> client.renameOrCopy(file, name));
        return client.find(name);
    }

    /** False if the file has changed or gone. */
    private boolean write(Entry file, Write request) {
        try {
            return Retry.of(client.urlOf(file.name()), () -> {
                request.send();
                return true;
            });
        } catch (LoadException fault) {
            return switch (fault.reason()) {
                case SourceChanged, SourceNotFound -> false;
                case SourceDenied ->
                    throw new LoadException(
                            LoadReason.ArchiveFailed, fault.getMessage() + " " + client.archivingNeeds(), fault);
                default -> throw fault;
            };
        }
    }
}
