package dev.loadjob.loader.source;

import dev.loadjob.loader.pack.value.Bytes;
import dev.loadjob.loader.record.BlockStream;
import dev.loadjob.loader.record.LoadException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** A file on the machine of the kubectl plugin. It is asked for in blocks, ever further ahead while it is read in order. */
public final class UploadedFile implements StoredFile {
    public static final int BLOCK = 256 << 10;
    private static final int MOST_AHEAD = 16;

    /** Asks for bytes, and doesn't wait for them. */
    public interface Sender {
        Future<byte[]> ask(long offset, int length);
    }

    private final String name;
    private final long size;
    private final @Nullable String stamp;
    private final @Nullable String identity;
    private final Sender sender;
    private final VerifiedFiles verified = new VerifiedFiles();

    private UploadedFile(String name, long size, @Nullable String stamp, @Nullable String identity, Sender sender) {
        this.name = name;
        this.size = size;
        this.stamp = stamp;
        this.identity = identity;
        this.sender = sender;
    }

    public static SourceFile of(
            String name, long size, @Nullable String stamp, @Nullable String identity, Sender sender) {
        return new UploadedFile(name, size, stamp, identity, sender);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public @Nullable String stamp() {
        return stamp;
    }

    @Override
    public @Nullable String identity() {
        return identity;
    }

    /** The plugin hangs up rather than send a byte of another version. */
    @Override
    public boolean isUnchanged() {
        return true;
    }

    @Override
    public VerifiedFiles verified() {
        return verified;
    }

    @Override
    public Bytes bytes() {
        return BlockReader::new;
    }

    private final class BlockReader extends BlockStream {
        private final Queue<Future<byte[]>> asked = new ArrayDeque<>();
        private long nextOffset;
        private int ahead;
        private ByteBuffer block = ByteBuffer.allocate(0);

        BlockReader(long offset) {
            this.nextOffset = offset;
        }

        @Override
        public int read(byte[] into, int start, int length) throws IOException {
            if (!block.hasRemaining()) {
                askAhead();
                if (asked.isEmpty()) {
                    return -1;
                }
                block = ByteBuffer.wrap(arrived(asked.remove()));
            }
            int count = Math.min(length, block.remaining());
            block.get(into, start, count);
            return count;
        }

        private void askAhead() {
            ahead = Math.min(MOST_AHEAD, ahead + 1);
            for (; asked.size() < ahead && nextOffset < size; nextOffset += BLOCK) {
                asked.add(sender.ask(nextOffset, (int) Math.min(BLOCK, size - nextOffset)));
            }
        }

        private byte[] arrived(Future<byte[]> bytes) throws IOException {
            try {
                return bytes.get();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw LoadException.stopped();
            } catch (ExecutionException e) {
                throw new IOException("the link to kubectl loadjob has broken", e);
            }
        }
    }
}
