package dev.loadjob.loader.source;

import dev.loadjob.loader.record.BlockStream;
import dev.loadjob.loader.record.ByteRanges;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A stored file's bytes in any order. It keeps one stream open, and opens another only for a jump. */
final class StoredChannel implements SeekableByteChannel {
    /** Reading through a gap of this size is quicker than another request. */
    private static final int SHORT_JUMP = 256 * 1024;

    private final StoredFile file;
    private final StoredFile.Bytes bytes;
    private final Optional<RangedStream.Policy> policy;
    private final AtomicLong bytesRead = new AtomicLong();
    private @Nullable InputStream stream;
    private long streamPosition;
    private long position;
    private boolean open = true;

    StoredChannel(StoredFile file) {
        this(file, true);
    }

    /** @param fetchesAhead whether ranges may be read ahead, which takes memory */
    StoredChannel(StoredFile file, boolean fetchesAhead) {
        this.policy = fetchesAhead ? file.rangePolicy() : Optional.empty();
        this.file = file;
        this.bytes = file.bytes();
    }

    long bytesRead() {
        return file.size() < 0 ? bytesRead.get() : Math.min(bytesRead.get(), file.size());
    }

    /** Present if the file is remote and takes range requests. */
    Optional<ByteRanges> remoteRanges() {
        ByteRanges counted = (from, into, at, wanted) -> {
            int count = request(from, into, at, wanted);
            bytesRead.addAndGet(Math.max(count, 0));
            return count;
        };
        return file.isRemote() && policy.isPresent() ? Optional.of(counted) : Optional.empty();
    }

    /** Reads one range with a request of its own. Any thread may call this. */
    private int request(long from, byte[] into, int at, int wanted) {
        if (from >= file.size()) {
            return -1;
        }
        int length = (int) Math.min(wanted, file.size() - from);
        try (InputStream range = bytes.range(from, from + length)) {
            return range.readNBytes(into, at, length);
        } catch (IOException e) {
            throw SourceErrors.unavailable(file.name(), e);
        }
    }

    /** The bytes from the position on. */
    InputStream asStream() {
        return new BlockStream() {
            @Override
            public int read(byte[] into, int start, int length) {
                return StoredChannel.this.read(into, start, length);
            }
        };
    }

    @Override
    public int read(ByteBuffer into) {
        if (into.hasArray()) {
            int count = read(into.array(), into.arrayOffset() + into.position(), into.remaining());
            into.position(into.position() + Math.max(count, 0));
            return count;
        }
        byte[] piece = new byte[Math.min(into.remaining(), 64 * 1024)];
        int count = read(piece, 0, piece.length);
        into.put(piece, 0, Math.max(count, 0));
        return count;
    }

    /** Fails with a LoadException, which passes through a decompressor without being taken for a damaged archive. */
    private int read(byte[] into, int start, int length) {
        if (length == 0) {
            return 0;
        }
        if (file.size() >= 0 && position >= file.size() && position != streamPosition) {
            return -1;
        }
        try {
            int count = streamAtPosition().read(into, start, length);
            if (count > 0) {
                position += count;
                streamPosition = position;
                bytesRead.addAndGet(count);
            }
            return count;
        } catch (IOException e) {
            throw SourceErrors.unavailable(file.name(), e);
        }
    }

    private InputStream streamAtPosition() throws IOException {
        long gap = position - streamPosition;
        if (stream == null || gap < 0 || gap > SHORT_JUMP) {
            disconnect();
            InputStream single = bytes.from(position);
            stream = policy.isPresent()
                    ? new RangedStream(single, this::request, position, file.size(), policy.get())
                    : single;
        } else {
            stream.skipNBytes(gap);
        }
        streamPosition = position;
        return stream;
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public SeekableByteChannel position(long position) {
        this.position = position;
        return this;
    }

    @Override
    public long size() {
        return file.size();
    }

    @Override
    public int write(ByteBuffer from) {
        throw new NonWritableChannelException();
    }

    @Override
    public SeekableByteChannel truncate(long size) {
        throw new NonWritableChannelException();
    }

    @Override
    public boolean isOpen() {
        return open;
    }

    @Override
    public void close() throws IOException {
        open = false;
        disconnect();
    }

    /** Closes the stream. A later read opens another. */
    void disconnect() throws IOException {
        if (stream != null) {
            stream.close();
            stream = null;
        }
    }
}
