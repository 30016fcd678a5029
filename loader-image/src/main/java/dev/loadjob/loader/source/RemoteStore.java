package dev.loadjob.loader.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.pack.value.Bytes;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.source.RemoteClient.Entry;
import dev.loadjob.loader.source.RemoteClient.Page;
import dev.loadjob.loader.source.RemoteClient.Query;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Listing, ranges, retries and resuming, for every store that a {@link RemoteClient} speaks to. */
final class RemoteStore implements WritableStore {
    private static final long NO_TIME = Long.MIN_VALUE;
    private static final int USUAL_PAGE = 1000;

    private final RemoteClient client;
    private final int pageSize;
    private final RemoteArchive archive;
    private final VerifiedFiles verified = new VerifiedFiles();

    RemoteStore(RemoteClient client) {
        this(client, USUAL_PAGE);
    }

    private RemoteStore(RemoteClient client, int pageSize) {
        this.client = client;
        this.pageSize = pageSize;
        this.archive = new RemoteArchive(client);
    }

    RemoteStore inPagesOf(int names) {
        return new RemoteStore(client, names);
    }

    @Override
    public List<SourceFile> find(String pattern) {
        if (!Glob.isLiteral(pattern) || pattern.endsWith("/") || pattern.isEmpty()) {
            return matches(pattern, null, file -> true);
        }
        // One file needs no right to list.
        return client.find(pattern).<SourceFile>map(RemoteFile::new).stream().toList();
    }

    private List<SourceFile> matches(String pattern, @Nullable String after, Predicate<SourceFile> wanted) {
        var glob = new Glob(pattern);
        return files(
                new Query(Glob.prefixOf(pattern), glob, after, pageSize),
                pattern,
                file -> (glob.matches(file.name()) || pattern.equals(file.name())) && wanted.test(file));
    }

    /** A feed's new keys mostly sort after its old ones, and a listing can start there. */
    @Override
    public RepeatedListing repeatedListing(String pattern) {
        if (Glob.isLiteral(pattern) || !client.canListAfter()) {
            return WritableStore.super.repeatedListing(pattern);
        }
        return new RepeatedListing() {
            private @Nullable String last;

            @Override
            public List<SourceFile> all(Predicate<SourceFile> wanted) {
                last = null;
                return after(wanted);
            }

            @Override
            public Optional<List<SourceFile>> recent(Predicate<SourceFile> wanted) {
                return Optional.of(after(wanted));
            }

            private List<SourceFile> after(Predicate<SourceFile> wanted) {
                return matches(pattern, last, file -> {
                    last = file.name();
                    return wanted.test(file);
                });
            }
        };
    }

    @Override
    public List<String> folders(String pattern) {
        if (!client.isFileSystem()) {
            return within(Glob.folderOf(pattern)).folders(pattern);
        }
        var glob = new Glob(pattern);
        var found = new ArrayList<String>();
        list(new Query(Glob.prefixOf(pattern), glob, null, pageSize), pattern, entry -> {
            String name = entry.name().substring(0, entry.name().length() - 1);
            if (entry.isFolder() && (name.equals(pattern) || glob.matches(name))) {
                found.add(name);
            }
        });
        return found;
    }

    /** A bucket is listed once for all patterns. A file system is asked only about the folders that each one names. */
    @Override
    public Store within(String folder) {
        if (client.isFileSystem()) {
            return this;
        }
        var everything = new Query(folder, new Glob(Glob.escape(folder) + "**"), null, pageSize);
        return new ListedStore(files(everything, folder, file -> true), this::notFound);
    }

    @Override
    public Move move(SourceFile file, String name) {
        return archive.move(((RemoteFile) file).entry, name);
    }

    @Override
    public boolean delete(SourceFile file) {
        return archive.delete(((RemoteFile) file).entry);
    }

    @Override
    public LoadException notFound(String pattern) {
        return new LoadException(
                LoadReason.SourceNotFound,
                "No file matches %s: put one there, or correct the source's url.".formatted(client.urlOf(pattern)));
    }

    @Override
    public void close() {
        client.close();
    }

    private List<SourceFile> files(Query query, String pattern, Predicate<SourceFile> wanted) {
        var found = new PackedFiles(FileNames.folderOf(query.prefix()), this::unpack);
        list(query, pattern, entry -> {
            if (!entry.isFolder() && wanted.test(new RemoteFile(entry))) {
                found.add(entry.name(), pack(entry));
            }
        });
        return found.inNameOrder();
    }

    private void list(Query query, String pattern, Consumer<Entry> each) {
        Retry.Request<Page> request = () -> client.list(query);
        while (request != null) {
            Page page = Retry.of(client.urlOf(pattern), request);
            page.entries().forEach(each);
            request = page.next();
        }
    }

    private static byte[] pack(Entry entry) {
        byte[] version = entry.version().getBytes(UTF_8);
        return ByteBuffer.allocate(2 * Long.BYTES + version.length)
                .putLong(entry.size())
                .putLong(entry.modified() == null ? NO_TIME : entry.modified().toEpochMilli())
                .put(version)
                .array();
    }

    private SourceFile unpack(String name, ByteBuffer details) {
        long size = details.getLong();
        long millis = details.getLong();
        Instant modified = millis == NO_TIME ? null : Instant.ofEpochMilli(millis);
        return new RemoteFile(new Entry(name, size, UTF_8.decode(details).toString(), modified));
    }

    private final class RemoteFile implements StoredFile {
        private final Entry entry;

        RemoteFile(Entry entry) {
            this.entry = entry;
        }

        @Override
        public String name() {
            return entry.name();
        }

        @Override
        public long size() {
            return entry.size();
        }

        @Override
        public String stamp() {
            return entry.stamp();
        }

        @Override
        public @Nullable Instant modified() {
            return entry.modified();
        }

        @Override
        public boolean isUnchanged() {
            return client.stillHas(entry);
        }

        @Override
        public boolean isRemote() {
            return true;
        }

        @Override
        public VerifiedFiles verified() {
            return verified;
        }

        @Override
        public Bytes bytes() {
            return Download.of(this, true, range -> client.read(entry, range));
        }
    }
}
