package dev.loadjob.loader.engine;

import dev.loadjob.loader.journal.FileEntries;
import dev.loadjob.loader.journal.Journal;
import dev.loadjob.loader.plan.FileEntry;
import dev.loadjob.loader.plan.ResumeRules;
import dev.loadjob.loader.plan.Resumption;
import dev.loadjob.loader.postgres.Session;
import dev.loadjob.loader.postgres.TableContents;
import dev.loadjob.loader.reading.FileComparison;
import dev.loadjob.loader.reading.FileCursor;
import dev.loadjob.loader.reading.FileOpener;
import dev.loadjob.loader.record.RecordBatch;
import dev.loadjob.loader.source.SourceFile;
import dev.loadjob.rules.Digest;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Proof that a table, or its slice, still equals the source that {@code Replace} or {@code Sync} last made it from. */
record Snapshot(FileOpener opener, List<SourceFile> files) {
    /** Empty where a change of the table would not show. */
    Optional<String> take(Session session) {
        return new TableContents(session, opener.plan().table())
                .digest(opener.plan().writes().slice())
                .map(this::withFiles);
    }

    /** The same for a table that holds just these rows of a frozen load. Were that wrong, it would only load again. */
    Optional<String> takeOfFrozen(Session session, long rows) {
        return new TableContents(session, opener.plan().table())
                .digestOfOwnRows(rows)
                .map(this::withFiles);
    }

    private String withFiles(String table) {
        String names = "";
        for (SourceFile file : files) {
            names = Digest.of(names + file.name());
        }
        return Digest.of(table + names);
    }

    boolean stillHolds(Session session, Journal journal) {
        for (var named : journal.files().of(files, SourceFile::name, FileEntries.Lender.of(session))) {
            if (!isAsLoaded(named.file(), named.entry())) {
                return false;
            }
        }
        String stored = journal.run().snapshot();
        return stored != null && take(session).filter(stored::equals).isPresent();
    }

    private boolean isAsLoaded(SourceFile file, @Nullable FileEntry entry) {
        ResumeRules rules = opener.plan().resume();
        Resumption resumption = rules.of(entry, file.stamp());
        if (entry == null || !rules.fingerprint().matches(entry) || resumption == Resumption.SKIP) {
            return resumption == Resumption.SKIP;
        }
        try (FileCursor cursor = opener.open(file)) {
            var scratch = new RecordBatch();
            if (entry.records() == 0) {
                return !cursor.lacksHeader() && !cursor.hasMoreRecords(scratch);
            }
            List<FileComparison.Match> matches = new FileComparison(cursor, scratch).matches(List.of(entry));
            return matches.isEmpty()
                    ? rules.ofChanged(entry) == Resumption.SKIP
                    : matches.get(0) instanceof FileComparison.Whole && !cursor.hasMoreRecords(scratch);
        }
    }
}
