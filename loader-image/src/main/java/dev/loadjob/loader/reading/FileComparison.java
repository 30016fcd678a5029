package dev.loadjob.loader.reading;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadjob.loader.plan.FileEntry;
import dev.loadjob.loader.record.Position;
import dev.loadjob.loader.record.RecordBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Reads a file as far as entries of the journal go, to see whether it still begins with their records. */
public final class FileComparison {
    private static final int LONGEST_SHOWN = 80;

    /** How a file compares with an entry that it has the records of. */
    public sealed interface Match {
        FileEntry entry();
    }

    /** It has them all. */
    public record Whole(FileEntry entry) implements Match {}

    /**
     * It has them all, and the last one has grown since it was committed.
     *
     * @param before where that record starts
     * @param description names the record, for a message
     */
    public record Cut(FileEntry entry, Position before, String description) implements Match {}

    private final FileCursor cursor;
    private final RecordBatch scratch;

    public FileComparison(FileCursor cursor, RecordBatch scratch) {
        this.cursor = cursor;
        this.scratch = scratch;
    }

    /** The entries that match, the shortest first. It reads once, and stops after the longest one's last record. */
    public List<Match> matches(List<FileEntry> entries) {
        if (entries.stream().anyMatch(entry -> entry.mode() == null)) {
            cursor.trackVersion1Positions();
        }
        var matches = new ArrayList<Match>();
        var byLength =
                entries.stream().collect(Collectors.groupingBy(FileEntry::records, TreeMap::new, Collectors.toList()));
        byLength.forEach((records, alike) -> {
            cursor.advanceTo(records - 1, scratch);
            Position before = cursor.position();
            cursor.advanceTo(records, scratch);
            if (cursor.records() == records) {
                alike.forEach(entry -> compare(entry, before).ifPresent(matches::add));
            }
        });
        return matches;
    }

    private Optional<Match> compare(FileEntry entry, Position before) {
        Position committed = entry.extent().filled();
        if (cursor.isAt(committed)) {
            return Optional.of(new Whole(entry));
        }
        int length = entry.extent().openLine() == null ? -1 : before.lengthLeadingTo(committed, scratch, 0);
        if (length < 0) {
            return Optional.empty();
        }
        int shown = Math.min(length, LONGEST_SHOWN);
        String ending = new String(scratch.bytes(), scratch.rawStart(0) + length - shown, shown, UTF_8);
        return Optional.of(new Cut(
                entry,
                before,
                "Line %d of %s was loaded while it was cut short, as \"%s\", and has grown since."
                        .formatted(scratch.line(0), entry.file(), (shown < length ? "…" : "") + ending)));
    }

    /** After a whole match: reads on over the empty rows that the entry ends with, and says whether they are there. */
    public boolean reachesEnd(FileEntry entry) {
        cursor.advanceTo(entry.extent().position().records(), scratch);
        return cursor.isAt(entry.extent().position());
    }
}
