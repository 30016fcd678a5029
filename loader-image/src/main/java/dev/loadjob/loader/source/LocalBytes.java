package dev.loadjob.loader.source;

import dev.loadjob.loader.record.BlockStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.StandardOpenOption;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** One reader's view of a local file, which never mixes two versions, on however many threads it is read. */
final class LocalBytes implements StoredFile.Bytes {
    /** The JDK reads through a native buffer as large as the request, and keeps one for each thread. */
    private static final int LARGEST_READ = 256 * 1024;

    /** How much of what was read last must still be there, for growth to count as appending. */
    private static final int OVERLAP = 256;

    private final LocalFile file;
    private final Queue<Range> ranges = new ConcurrentLinkedQueue<>();

    /** The file's ctime when it last had all that was read. */
    private volatile long changed;

    /** The end of what was read last. */
    private volatile Range latest = new Range(0);

    /** A stretch that has been read. */
    private static final class Range {
        final long start;
        final CRC32C checksum = new CRC32C();
        long end;

        Range(long start) {
            this.start = start;
            this.end = start;
        }

        int extend(FileChannel channel, byte[] into, int at, int length) throws IOException {
            int count = channel.read(ByteBuffer.wrap(into, at, Math.min(length, LARGEST_READ)), end);
            add(into, at, Math.max(count, 0));
            return count;
        }

        synchronized void add(byte[] bytes, int at, int count) {
            checksum.update(bytes, at, count);
            end += count;
        }

        synchronized boolean isStillIn(FileChannel channel, byte[] buffer) throws IOException {
            var again = new Range(start);
            while (again.end < end) {
                if (again.extend(channel, buffer, 0, (int) Math.min(buffer.length, end - again.end)) < 0) {
                    return false;
                }
            }
            return again.checksum.getValue() == checksum.getValue();
        }
    }

    LocalBytes(LocalFile file) {
        this.file = file;
        this.changed = file.status().changed();
    }

    @Override
    public InputStream from(long offset) throws IOException {
        FileChannel channel = file.unlinked() != null ? file.unlinked() : openChannel();
        var range = new Range(offset);
        ranges.add(range);
        return new BlockStream() {
            @Override
            public int read(byte[] into, int start, int length) throws IOException {
                int wanted = (int) Math.min(length, file.size() - range.end);
                // Another thread's check says nothing of bytes that are read meanwhile.
                long checked = changed;
                Range before = latest;
                int count = wanted <= 0 ? -1 : range.extend(channel, into, start, wanted);
                // After each read, so that no byte of a newer version, or of a half-written line, gets out.
                FileStatus now = statusNow();
                if (!(mayHaveGrown(now)
                        ? channel.size() >= file.size() && before.isStillIn(channel, new byte[OVERLAP])
                        : isUnchanged(now, checked, channel))) {
                    throw SourceErrors.changed(file.name());
                }
                if (count > 0) {
                    int overlap = Math.min(count, OVERLAP);
                    var end = new Range(range.end - overlap);
                    end.add(into, start + count - overlap, overlap);
                    latest = end;
                }
                return count;
            }

            @Override
            public void close() throws IOException {
                if (file.unlinked() == null) {
                    channel.close();
                }
            }
        };
    }

    private FileChannel openChannel() throws IOException {
        FileChannel channel;
        try {
            channel = FileChannel.open(file.path(), StandardOpenOption.READ, LinkOption.NOFOLLOW_LINKS);
        } catch (NoSuchFileException e) {
            throw SourceErrors.changed(file.name());
        } catch (IOException e) {
            throw LocalFile.fault(file.name(), e);
        }
        if (!isListedFile(statusNow())) {
            channel.close();
            throw SourceErrors.changed(file.name());
        }
        return channel;
    }

    private @Nullable FileStatus statusNow() throws IOException {
        try {
            return FileStatus.of(file.path());
        } catch (NoSuchFileException e) {
            return null;
        }
    }

    private boolean isListedFile(@Nullable FileStatus now) {
        return now != null && now.inode() == file.status().inode();
    }

    /** Of a file that has been renamed, the path tells nothing. */
    private boolean mayHaveGrown(@Nullable FileStatus now) {
        return file.finished() != null && (now == null || !isListedFile(now) || now.size() > file.size());
    }

    private boolean isUnchanged(@Nullable FileStatus now, long checked, FileChannel channel) throws IOException {
        // Only the bytes can tell a chmod from a copy that has put the modification time back.
        if (now == null || !now.isSameFileAs(file.status()) || (now.changed() != checked && !hasWhatWasRead(channel))) {
            return false;
        }
        changed = now.changed();
        return true;
    }

    private boolean hasWhatWasRead(FileChannel channel) throws IOException {
        byte[] buffer = new byte[LARGEST_READ];
        for (Range range : ranges) {
            if (!range.isStillIn(channel, buffer)) {
                return false;
            }
        }
        return true;
    }
}
