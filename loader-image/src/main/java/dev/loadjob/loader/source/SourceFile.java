package dev.loadjob.loader.source;

import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.record.Content;
import dev.loadjob.loader.record.LoadException;
import java.time.Instant;
import java.util.AbstractList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One version of one file. Reading it fails with {@code SourceChanged} once another has taken its place. */
public interface SourceFile {
    /** A view of the files' names, which takes no memory for each. */
    static List<String> names(List<SourceFile> files) {
        return new AbstractList<>() {
            @Override
            public String get(int index) {
                return files.get(index).name();
            }

            @Override
            public int size() {
                return files.size();
            }
        };
    }

    /** The journal's key: its path or key in the store, or its URL without the user and the query. */
    String name();

    /** The file that this is a {@linkplain FilePart part} of, or else itself. */
    default SourceFile whole() {
        return this;
    }

    /** The stored size in bytes, or -1 if it is unknown. */
    long size();

    /** Differs whenever the content does. Null when only reading can tell. */
    @Nullable
    String stamp();

    /**
     * Equal for the very same file under any name, link or root, until it is written to. Null where the store can't
     * tell. A writer that puts the modification time back goes unseen here, though not by the stamp.
     */
    default @Nullable String identity() {
        return null;
    }

    /** When it was last written, by the store's clock. Null if the store doesn't say. */
    default @Nullable Instant modified() {
        return null;
    }

    /** Whether a writer that has failed leaves it looking finished, as with a pipe that is not compressed. */
    default boolean hidesCut() {
        return false;
    }

    /** Asks the store whether this is still the version that was listed. True if it has no way to tell. */
    boolean isUnchanged();

    /**
     * Opens the file at its start. May be called again. A compressed file gives no byte until all its checksums have
     * been verified, which takes a pass of its own the first time.
     */
    Content open();

    /** A failure to read it, as a fault that names it. */
    default LoadException readFault(Exception failure) {
        if (!(failure instanceof LoadException fault)) {
            String message = "Could not read " + name() + ": " + failure.getMessage() + ".";
            return new LoadException(LoadReason.SourceUnavailable, message, failure);
        }
        return fault.getMessage().contains(name())
                ? fault
                : new LoadException(fault.reason(), name() + ": " + fault.getMessage(), fault)
                        .notBefore(fault.retryAfter());
    }
}
