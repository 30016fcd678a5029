package dev.loadjob.loader.source;

import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One protocol's requests, each sent once, from any thread. {@link RemoteStore} does the rest.
 *
 * <p>An IOException means that another try may succeed. A file that is missing is {@code SourceNotFound}, one that is no
 * longer the entry's version is {@code SourceChanged}, and a refusal is {@code SourceDenied}.
 */
interface RemoteClient extends AutoCloseable {
    /** One version of a file, or a folder if the name ends in a slash. */
    record Entry(
            String name,
            long size,
            String version,
            @Nullable Instant modified) {
        boolean isFolder() {
            return name.endsWith("/");
        }

        String stamp() {
            return size + " " + version;
        }
    }

    /** Some of a listing, and the request for more of it. */
    record Page(List<Entry> entries, Retry.@Nullable Request<Page> next) {}

    /**
     * What to list. A client may give more than this.
     *
     * @param prefix what every name starts with
     * @param glob tells a file system which folders to enter
     * @param after the name to start from, for a client that {@linkplain #canListAfter can}
     */
    record Query(String prefix, Glob glob, @Nullable String after, int pageSize) {}

    String urlOf(String name);

    Entry describe(String name) throws IOException;

    /** The same with retries, and empty if the file is missing. */
    default Optional<Entry> find(String name) {
        return SourceErrors.unlessNotFound(
                () -> Optional.of(Retry.of(urlOf(name), () -> describe(name))), Optional.empty());
    }

    default boolean stillHas(Entry file) {
        return find(file.name()).filter(now -> now.stamp().equals(file.stamp())).isPresent();
    }

    Page list(Query query) throws IOException;

    InputStream read(Entry file, ByteRange range) throws IOException;

    /** Gives the file a name that is free: a bucket copies this version, and a file system renames whichever it has. */
    void renameOrCopy(Entry file, String name) throws IOException;

    void delete(Entry file) throws IOException;

    /** A sentence on the rights that archiving needs. */
    String archivingNeeds();

    /** Whether it has real folders, each listed by a request of its own. A bucket has only names. */
    default boolean isFileSystem() {
        return false;
    }

    default boolean canListAfter() {
        return false;
    }

    /** Whether two files of one version have the same content. */
    default boolean versionIsDigest() {
        return false;
    }

    @Override
    default void close() {}
}
