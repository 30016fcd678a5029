package dev.loadjob.loader.source;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/** A temporary copy that only saves time, and so is given up when there is no room for it. */
final class Spool implements Closeable {
    /** A pod is evicted when it passes its limit of ephemeral storage, which it can't see, and which is often 1 GiB. */
    private static final long LARGEST = 512L << 20;

    private @Nullable FileChannel file;
    private long room;

    Spool(long room) {
        this.room = room;
    }

    /** With the usual room, or with none if the file is known to need more. */
    static Spool forContentOf(SourceFile file) {
        long room = usualRoom();
        return new Spool(file.size() < room ? room : 0);
    }

    static long usualRoom() {
        return Math.min(LARGEST, new File(System.getProperty("java.io.tmpdir")).getUsableSpace() / 4);
    }

    /** It is gone once it is closed, or the process is. */
    static FileChannel newFile() throws IOException {
        return FileChannel.open(Files.createTempFile("loadjob-", ".spool"), READ, WRITE, DELETE_ON_CLOSE);
    }

    synchronized void append(byte[] bytes, int count) throws IOException {
        room -= count;
        if (room < 0) {
            close();
            return;
        }
        try {
            file = file == null ? newFile() : file;
            Channels.newOutputStream(file).write(bytes, 0, count);
        } catch (IOException fullOrReadOnly) {
            close();
        }
    }

    /** False once the copy has been given up, or closed. */
    synchronized boolean isKept() {
        return room >= 0;
    }

    /** All that was appended, or null if the copy was given up. */
    @Nullable
    synchronized InputStream read() throws IOException {
        return file == null ? null : Channels.newInputStream(file.position(0));
    }

    @Override
    public synchronized void close() throws IOException {
        FileChannel closing = file;
        file = null;
        room = -1;
        if (closing != null) {
            closing.close();
        }
    }
}
