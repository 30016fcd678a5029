package dev.loadjob.loader.source;

import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.pack.value.Bytes;
import dev.loadjob.loader.record.BlockStream;
import dev.loadjob.loader.record.Content;
import dev.loadjob.loader.record.LoadException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A stream that comes only once, as a file that can be read again. A thread copies it to a temporary file, and
 * readers follow that copy as it grows.
 */
public final class Pipe implements AutoCloseable {
    private static final int BLOCK = 1 << 16;

    /** Copying further ahead would take the processor from the load, and fill the disk for one that fails early. */
    private static final long MOST_AHEAD = 16 << 20;

    private final Path folder;
    private final VerifiedFiles verified = new VerifiedFiles();

    /** Unlike a channel, it stays open when a reader is interrupted. */
    private final RandomAccessFile copy;

    private long copied;
    private long wanted;
    private boolean ended;
    private @Nullable LoadException failure;

    /**
     * Starts to read the stream, and keeps the copy in the folder under no name.
     *
     * @param checkEnd throws if the stream's end is not the end of the data
     */
    public static Pipe read(InputStream in, Path folder, Runnable checkEnd) {
        try {
            Path file = Files.createTempFile(folder, "loadjob-", ".pipe");
            var pipe = new Pipe(folder, new RandomAccessFile(file.toFile(), "rw"));
            var out = new FileOutputStream(file.toFile());
            Files.delete(file);
            var thread = new Thread(() -> pipe.copy(in, out, checkEnd), "pipe");
            thread.setDaemon(true);
            thread.start();
            return pipe;
        } catch (IOException e) {
            throw noCopy(folder, e);
        }
    }

    private Pipe(Path folder, RandomAccessFile copy) {
        this.folder = folder;
        this.copy = copy;
    }

    public SourceFile named(String name) {
        return new PipeFile(name);
    }

    private void copy(InputStream in, OutputStream out, Runnable checkEnd) {
        try (out) {
            byte[] block = new byte[BLOCK];
            for (int count = in.read(block); count >= 0; count = in.read(block)) {
                out.write(block, 0, count);
                grow(count);
            }
            checkEnd.run();
            end(null);
        } catch (IOException e) {
            end(noCopy(folder, e));
        } catch (LoadException fault) {
            end(fault);
        }
    }

    private synchronized void grow(int count) {
        copied += count;
        notifyAll();
        awaitUntil(() -> copied - wanted < MOST_AHEAD);
    }

    private synchronized void end(@Nullable LoadException fault) {
        ended = true;
        failure = fault;
        notifyAll();
    }

    private synchronized long awaitBytesAfter(long offset) {
        wanted = Math.max(wanted, offset);
        notifyAll();
        awaitUntil(() -> ended || copied > offset);
        return copied - offset;
    }

    private synchronized void awaitUntil(BooleanSupplier condition) {
        try {
            while (failure == null && !condition.getAsBoolean()) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw LoadException.stopped();
        }
        if (failure != null) {
            throw failure;
        }
    }

    private int readAt(long offset, byte[] into, int start, int length) throws IOException {
        long available = awaitBytesAfter(offset);
        synchronized (copy) {
            copy.seek(offset);
            return available <= 0 ? -1 : copy.read(into, start, (int) Math.min(length, available));
        }
    }

    private static LoadException noCopy(Path folder, IOException cause) {
        return new LoadException(
                LoadReason.SourceDenied,
                "The pipe can't be copied to %s (%s): set TMPDIR to a folder with room for all of it."
                        .formatted(folder, cause.getMessage()),
                cause);
    }

    @Override
    public void close() {
        end(LoadException.stopped());
        try {
            copy.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private final class PipeFile implements StoredFile {
        private final String name;

        PipeFile(String name) {
            this.name = name;
        }

        @Override
        public String name() {
            return name;
        }

        @Override
        public long size() {
            return -1;
        }

        @Override
        public String stamp() {
            return name;
        }

        @Override
        public boolean isUnchanged() {
            return true;
        }

        @Override
        public boolean hidesCut() {
            try (Content content = open()) {
                return !content.isCompressed();
            } catch (IOException e) {
                throw noCopy(folder, e);
            }
        }

        @Override
        public boolean isSeekable() {
            return false;
        }

        @Override
        public VerifiedFiles verified() {
            return verified;
        }

        @Override
        public Bytes bytes() {
            return from -> new BlockStream() {
                private long offset = from;

                @Override
                public int read(byte[] into, int start, int length) throws IOException {
                    int count = readAt(offset, into, start, length);
                    offset += Math.max(count, 0);
                    return count;
                }
            };
        }
    }
}
