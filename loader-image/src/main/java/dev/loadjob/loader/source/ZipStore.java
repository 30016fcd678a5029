package dev.loadjob.loader.source;

import static java.util.stream.Collectors.joining;

import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.pack.value.Bytes;
import dev.loadjob.loader.record.LoadException;
import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.time.Instant;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The files in a zip, each named {@code the.zip/member}. Its index is read once. */
final class ZipStore implements Store {
    private final StoredFile zip;
    private final StoredChannel stored;
    private final SeekableByteChannel channel;
    private final ListedStore members;

    /** Apart from the members' own, since a member may be compressed in its turn. */
    private final VerifiedFiles unzipped = new VerifiedFiles();

    private ZipStore(StoredFile zip, StoredChannel stored, SeekableByteChannel channel) throws IOException {
        this.zip = zip;
        this.stored = stored;
        this.channel = channel;
        if (!zip.isSeekable()) {
            stored.asStream().transferTo(Channels.newOutputStream(channel));
        }
        var byName = new TreeMap<String, SourceFile>(NameOrder::compare);
        for (ZippedFile zipped : ZippedFile.allIn(zip.name(), channel)) {
            String name = zip.name() + "/" + zipped.name().replaceFirst("^(\\.?/)+", "");
            if (byName.put(name, new Member(name, zipped)) != null) {
                throw new LoadException(
                        LoadReason.InvalidFormat, name + " is in the zip twice: zip the files again, each once.");
            }
        }
        this.members = new ListedStore(List.copyOf(byName.values()), this::notFound);
        stored.disconnect();
    }

    static Store open(StoredFile zip) {
        var stored = new StoredChannel(zip);
        SeekableByteChannel channel = stored;
        try {
            channel = zip.isSeekable() ? stored : Spool.newFile();
            return new ZipStore(zip, stored, channel);
        } catch (IOException | RuntimeException e) {
            close(zip, stored, channel);
            throw e instanceof RuntimeException fault ? fault : SourceErrors.unavailable(zip.name(), e);
        }
    }

    @Override
    public List<SourceFile> find(String pattern) {
        return members.find(pattern);
    }

    @Override
    public List<String> folders(String pattern) {
        return members.folders(pattern);
    }

    @Override
    public LoadException notFound(String pattern) {
        String some = members.files().stream()
                .limit(3)
                .map(file -> file.name().substring(zip.name().length() + 1))
                .collect(joining(", "));
        return new LoadException(
                LoadReason.SourceNotFound,
                "No file matches %s: correct the table's path. The zip holds %s."
                        .formatted(pattern, some.isEmpty() ? "no file" : "files such as " + some));
    }

    @Override
    public void close() {
        close(zip, stored, channel);
    }

    private static void close(StoredFile zip, Closeable stored, Closeable channel) {
        try (stored) {
            channel.close();
        } catch (IOException e) {
            throw SourceErrors.unavailable(zip.name(), e);
        }
    }

    private final class Member implements StoredFile {
        private final String name;
        private final ZippedFile zipped;

        Member(String name, ZippedFile zipped) {
            this.name = name;
            this.zipped = zipped;
        }

        @Override
        public String name() {
            return name;
        }

        @Override
        public long size() {
            return zipped.size();
        }

        @Override
        public @Nullable String stamp() {
            return zip.stamp();
        }

        @Override
        public @Nullable String identity() {
            return zip.identity() == null ? null : zip.identity() + " " + zipped.name();
        }

        @Override
        public @Nullable Instant modified() {
            return zip.modified();
        }

        @Override
        public boolean isUnchanged() {
            return zip.isUnchanged();
        }

        @Override
        public boolean isSeekable() {
            return false;
        }

        @Override
        public boolean isZipped() {
            return true;
        }

        @Override
        public VerifiedFiles verified() {
            return zip.verified();
        }

        @Override
        public Bytes bytes() {
            return this::from;
        }

        private InputStream from(long offset) throws IOException {
            zipped.requireReadable(name);
            var content =
                    new VerifiedStream(this, unzipped, () -> Decompressed.of(name, zipped), Spool.forContentOf(this));
            content.skipNBytes(offset);
            return new FilterInputStream(content) {
                @Override
                public void close() throws IOException {
                    content.close();
                    // The zip's reader holds this lock for each of its reads.
                    synchronized (channel) {
                        stored.disconnect();
                    }
                }
            };
        }
    }
}
