package dev.loadjob.loader.source;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.LinkOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Keeps growing files open, so that their last lines can be read wherever a rotation takes them. */
final class OpenLogs implements AutoCloseable {
    private static final int MOST = 256;

    /** A writer goes on with the old file until it is told to open the new one. */
    private static final Duration LINGER = Duration.ofMinutes(1);

    /** By inode, the one that grew longest ago first. */
    private final Map<Long, Log> logs = new LinkedHashMap<>();

    private static final class Log {
        final FileChannel channel;
        LocalFile file;
        Instant lastActive = Instant.now();

        Log(FileChannel channel, LocalFile file) {
            this.channel = channel;
            this.file = file;
        }
    }

    void keep(LocalFile file) {
        if (file.isUnlinked()) {
            return;
        }
        try {
            Log log = logs.remove(file.status().inode());
            if (log == null) {
                log = new Log(FileChannel.open(file.path(), StandardOpenOption.READ, LinkOption.NOFOLLOW_LINKS), file);
                if (!hasItsName(file)) {
                    close(log);
                    return;
                }
            } else if (!log.file.name().equals(file.name())) {
                // The pattern finds it under its new name.
                log.channel.close();
                return;
            }
            log.file = file;
            logs.put(file.status().inode(), log);
            if (logs.size() > MOST) {
                Iterator<Log> oldestFirst = logs.values().iterator();
                oldestFirst.next().channel.close();
                oldestFirst.remove();
            }
        } catch (IOException gone) {
            // The load says so, if it matters.
        }
    }

    /** Those that have lost their name, and have more than when they were last seen. */
    List<SourceFile> unlinkedAndGrown() {
        var grown = new ArrayList<SourceFile>();
        Instant now = Instant.now();
        logs.values().removeIf(log -> {
            try {
                if (hasItsName(log.file)) {
                    log.lastActive = now;
                } else if (log.channel.size() > log.file.size()) {
                    log.file = log.file.unlinked(log.channel, now);
                    log.lastActive = now;
                    grown.add(log.file);
                } else if (log.lastActive.plus(LINGER).isBefore(now)) {
                    log.channel.close();
                }
                return !log.channel.isOpen();
            } catch (IOException stale) {
                close(log);
                return true;
            }
        });
        return grown;
    }

    private static boolean hasItsName(LocalFile file) {
        return file.current().filter(it -> it.isLaterVersionOf(file.identity())).isPresent();
    }

    private static void close(Log log) {
        try {
            log.channel.close();
        } catch (IOException nothingWasWritten) {
            // The descriptor is released all the same.
        }
    }

    @Override
    public void close() {
        logs.values().forEach(OpenLogs::close);
        logs.clear();
    }
}
