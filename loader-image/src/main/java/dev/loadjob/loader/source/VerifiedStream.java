package dev.loadjob.loader.source;

import dev.loadjob.loader.record.BlockStream;
import dev.loadjob.loader.record.LoadException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A compressed file's content, of which no byte is given until the checksums at the file's end have been verified. What
 * that pass decompresses is kept where there is room, and otherwise decompressed again.
 */
final class VerifiedStream extends BlockStream {
    /** Decompresses the file from its start. */
    interface Pass {
        InputStream begin() throws IOException;
    }

    private final StoredFile file;
    private final VerifiedFiles verified;
    private final Pass pass;
    private final Spool spool;
    private final AtomicLong given = new AtomicLong();
    private volatile long length;
    private @Nullable InputStream content;

    VerifiedStream(StoredFile file, VerifiedFiles verified, Pass pass, Spool spool) {
        this.verified = verified;
        this.file = file;
        this.pass = pass;
        this.spool = spool;
    }

    /** How much of the content has been read, from 0 to 1. Any thread may ask. */
    double progress() {
        return (double) given.get() / Math.max(1, length);
    }

    @Override
    public int read(byte[] into, int start, int wanted) throws IOException {
        if (content == null) {
            BlockChecksums known = verified.find(file);
            content = known == null ? verify() : again(known);
        }
        // The JDK reads a file through a native buffer as large as the request.
        int count = content.read(into, start, Math.min(wanted, BlockChecksums.BLOCK));
        given.addAndGet(Math.max(count, 0));
        return count;
    }

    private InputStream verify() throws IOException {
        var checksums = new BlockChecksums();
        try (InputStream first = pass.begin()) {
            byte[] block = new byte[BlockChecksums.BLOCK];
            int count = first.readNBytes(block, 0, block.length);
            if (count < block.length) {
                length = count;
                return new ByteArrayInputStream(block, 0, count);
            }
            readRest(first, block, checksums);
        }
        length = checksums.length();
        verified.add(file, checksums);
        InputStream kept = spool.read();
        return kept != null ? kept : again(checksums);
    }

    /** The load waits for this pass, so another thread keeps each block while the next is decompressed. */
    private void readRest(InputStream first, byte[] firstBlock, BlockChecksums checksums) throws IOException {
        ExecutorService keeper = Executors.newSingleThreadExecutor();
        try {
            byte[][] blocks = {firstBlock, new byte[firstBlock.length]};
            int count = firstBlock.length;
            for (int turn = 0; count > 0; turn ^= 1) {
                byte[] block = blocks[turn];
                int filled = count;
                Future<?> keeping = keeper.submit(() -> {
                    checksums.add(block, filled);
                    spool.append(block, filled);
                    return filled;
                });
                count = first.readNBytes(blocks[turn ^ 1], 0, block.length);
                keeping.get();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw LoadException.stopped();
        } catch (ExecutionException e) {
            throw new IOException(e.getCause());
        } finally {
            keeper.shutdown();
        }
    }

    private InputStream again(BlockChecksums checksums) throws IOException {
        length = checksums.length();
        return checksums.guard(file.name(), pass.begin());
    }

    @Override
    public void close() throws IOException {
        try (spool) {
            if (content != null) {
                content.close();
            }
        }
    }
}
