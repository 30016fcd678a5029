package dev.loadjob.loader.engine;

import dev.loadjob.loader.reading.Bookmark;
import dev.loadjob.loader.source.SourceFile;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a loader keeps in mind about files from one run to the next. Forgetting any of it only costs time. */
final class FileMemory {
    private static final int MOST = 4096;

    private final Map<String, Bookmark> bookmarks = new LinkedHashMap<>();
    private final Map<String, Long> readSizes = new LinkedHashMap<>();
    private final Map<String, Instant> firstSeen = new LinkedHashMap<>();

    /** It is known by its first record, which no rotation changes. */
    @Nullable
    Bookmark bookmark(String table, long firstRecord) {
        return bookmarks.get(table + " " + firstRecord);
    }

    void remember(String table, SourceFile file, long firstRecord, Bookmark bookmark) {
        put(readSizes, file.name(), bookmark.offset());
        put(bookmarks, table + " " + firstRecord, bookmark);
    }

    /** About how much of a file is new. */
    long unreadBytes(SourceFile file) {
        long read = readSizes.getOrDefault(file.name(), 0L);
        return Math.max(0, read <= file.size() ? file.size() - read : file.size());
    }

    /** When a file will have been unchanged for so long. One from a clock that is ahead counts from when it was seen. */
    Instant agedAt(SourceFile file, Duration age) {
        Instant modified = file.modified();
        if (modified == null) {
            return Instant.MIN;
        }
        String version = file.name() + " " + modified;
        Instant now = Instant.now();
        if (modified.isAfter(now) && !firstSeen.containsKey(version)) {
            put(firstSeen, version, now);
        }
        return firstSeen.getOrDefault(version, modified).plus(age);
    }

    private static <T> void put(Map<String, T> map, String key, T value) {
        map.remove(key);
        map.put(key, value);
        if (map.size() > MOST) {
            map.remove(map.keySet().iterator().next());
        }
    }
}
