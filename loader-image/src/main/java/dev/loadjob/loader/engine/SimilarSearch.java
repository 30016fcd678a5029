package dev.loadjob.loader.engine;

import dev.loadjob.loader.executor.Pipeline;
import dev.loadjob.loader.journal.Journal;
import dev.loadjob.loader.journal.SimilarFiles;
import dev.loadjob.loader.reading.DecodedFile;
import dev.loadjob.loader.reading.FileRecords;
import dev.loadjob.loader.reading.ReadAhead;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the journal's entries for files that begin like the one in hand. Most files are like no other, which one
 * request shows for all that have been decoded ahead.
 */
final class SimilarSearch {
    private final Duplicates duplicates;
    private final Journal journal;
    private final Pipeline pipeline;
    private final ReadAhead ahead;

    /** For each key that the latest request asked about: whether an entry has it, or will once its pack commits. */
    private final Map<Long, Boolean> used = new HashMap<>();

    SimilarSearch(Duplicates duplicates, Journal journal, Pipeline pipeline, ReadAhead ahead) {
        this.duplicates = duplicates;
        this.journal = journal;
        this.pipeline = pipeline;
        this.ahead = ahead;
    }

    /** For a file that is about to be sent. */
    SimilarFiles find(FileRecords records, List<Long> heads) {
        List<Long> keys = Duplicates.keysOf(records.file(), heads);
        if (records instanceof DecodedFile && !used.keySet().containsAll(keys)) {
            lookUp(keys);
        }
        boolean unique = keys.stream().noneMatch(key -> used.getOrDefault(key, true));
        Long first = heads.get(0);
        used.replace(first, true);
        if (unique) {
            return SimilarFiles.none(keys);
        }
        if (pipeline.pending().firstHeads().contains(first)) {
            // A file that began with the same record must reach the journal, where it can be found.
            pipeline.drain();
        }
        return duplicates.similarTo(records.file(), heads);
    }

    private void lookUp(List<Long> own) {
        var keys = new LinkedHashSet<>(own);
        for (DecodedFile file : ahead.decoded()) {
            file.heads().ifPresent(heads -> keys.addAll(Duplicates.keysOf(file.file(), heads)));
        }
        // Before the request, or a pack that commits meanwhile would be in neither.
        Set<Long> pending = pipeline.pending().firstHeads();
        Set<Long> stored = pipeline.borrow(session -> journal.similar().usedAmong(session, List.copyOf(keys)));
        used.clear();
        keys.forEach(key -> used.put(key, pending.contains(key) || stored.contains(key)));
    }
}
