package dev.loadjob.loader.engine;

import dev.loadjob.loader.exits.ExitChain;
import dev.loadjob.loader.journal.FileEntries;
import dev.loadjob.loader.journal.FileEntries.Named;
import dev.loadjob.loader.journal.Journal;
import dev.loadjob.loader.plan.FileEntry;
import dev.loadjob.loader.plan.TablePlan;
import dev.loadjob.loader.plan.WriteStrategy;
import dev.loadjob.loader.postgres.Session;
import dev.loadjob.loader.reading.FileComparison;
import dev.loadjob.loader.reading.FileCursor;
import dev.loadjob.loader.reading.FileOpener;
import dev.loadjob.loader.record.RecordBatch;
import dev.loadjob.loader.source.SourceFile;
import dev.loadjob.loader.write.Bisector;
import dev.loadjob.loader.write.ExclusiveWrite;
import dev.loadjob.loader.write.KeyFilter;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes the last file by name win after one has come late, changed or grown. That file's records have been applied as
 * they came. Here the files after it are applied again, for its keys alone, so that no other row is touched.
 *
 * <p>The journal's times tell what is out of order, so a crash before this step loses nothing.
 */
final class LateFiles {
    private final TablePlan plan;
    private final FileOpener opener;
    private final Journal journal;
    private final Session session;
    private final RunContext context;
    private final RecordBatch scratch = new RecordBatch();
    private @Nullable KeyFilter keys;

    /** The files that were loaded before one that is ahead of them by name, as indexes in the listing. */
    private record Overwritten(int first, int last) {}

    LateFiles(FileOpener opener, Journal journal, RunContext context) {
        this.plan = opener.plan();
        this.opener = opener;
        this.journal = journal;
        this.session = context.session();
        this.context = context;
    }

    void putInOrder(List<SourceFile> files, Supplier<ExitChain> exits) {
        if (files.size() > 1) {
            findOverwritten(files)
                    .ifPresent(range -> journal.fenced(session, () -> {
                        context.collector()
                                .doing("Applying later files again, for the keys of a file that came out of order.");
                        try (ExitChain chain = exits.get()) {
                            replay(files, range, new Rereader(opener, session, chain));
                        }
                    }));
        }
    }

    private Optional<Overwritten> findOverwritten(List<SourceFile> files) {
        Overwritten found = null;
        long latestWrite = 0;
        int index = 0;
        for (Named<SourceFile> named : entries(files)) {
            FileEntry entry = named.entry();
            if (entry != null && entry.records() > 0) {
                if (entry.startedAt() < latestWrite) {
                    found = new Overwritten(found == null ? index : found.first(), index);
                }
                latestWrite = isNew(entry) ? Math.max(latestWrite, entry.loadedAt()) : latestWrite;
            }
            index++;
        }
        return Optional.ofNullable(found);
    }

    private void replay(List<SourceFile> files, Overwritten range, Rereader reader) {
        int index = 0;
        for (Named<SourceFile> named : entries(files)) {
            FileEntry entry = named.entry();
            boolean again = index >= range.first();
            if (entry != null && entry.records() > 0) {
                boolean late = index < range.last() && isNew(entry);
                if ((again || late) && isAsCommitted(named.file(), entry)) {
                    reader.read(named.file(), entry.records(), entry.run(), part -> apply(part, entry, again, late));
                }
            }
            index++;
        }
    }

    private Iterable<Named<SourceFile>> entries(List<SourceFile> files) {
        return journal.files().of(files, SourceFile::name, FileEntries.Lender.of(session));
    }

    /** Whether the file has had records applied since a run last succeeded. */
    private boolean isNew(FileEntry entry) {
        return entry.orderedBy(journal.run().orderedAt())
                < entry.extent().position().records();
    }

    /** After a fault, the files beyond it have not been looked at. */
    private boolean isAsCommitted(SourceFile file, FileEntry entry) {
        if (!plan.resume().fingerprint().matches(entry) || !plan.resume().isInTable(entry)) {
            return false;
        }
        if (file.stamp() != null && file.stamp().equals(entry.stamp())) {
            return true;
        }
        try (FileCursor cursor = opener.open(file)) {
            return new FileComparison(cursor, scratch)
                    .matches(List.of(entry)).stream().anyMatch(FileComparison.Whole.class::isInstance);
        }
    }

    private void apply(Rereader.Range range, FileEntry entry, boolean again, boolean late) {
        KeyFilter filter =
                keys == null ? new KeyFilter(range.path().table(), range.path().mapping()) : keys;
        keys = filter;
        if (late) {
            long firstNew = entry.orderedBy(journal.run().orderedAt()) - range.recordsBefore();
            filter.add(session, range.pack(), (int) Math.min(range.to(), Math.max(range.from(), firstNew)), range.to());
        }
        if (again) {
            filter.retain(session, range.pack(), range.from(), range.to());
            // What is refused here was refused, and counted, when the file was loaded.
            var write = new ExclusiveWrite(range.path().writer(), session, range.pack(), WriteStrategy.UPDATE);
            new Bisector().run(session, write, range.from(), range.to(), Long.MAX_VALUE);
        }
    }
}
