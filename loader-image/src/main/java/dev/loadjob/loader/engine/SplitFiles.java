package dev.loadjob.loader.engine;

import dev.loadjob.api.FormatSpec;
import dev.loadjob.api.Mode;
import dev.loadjob.loader.format.Formats;
import dev.loadjob.loader.journal.FileEntries;
import dev.loadjob.loader.journal.Journal;
import dev.loadjob.loader.journal.SimilarFiles;
import dev.loadjob.loader.journal.SplitEntries.Split;
import dev.loadjob.loader.plan.FileEntry;
import dev.loadjob.loader.plan.FirstRecords;
import dev.loadjob.loader.plan.Intake;
import dev.loadjob.loader.plan.Resumption;
import dev.loadjob.loader.plan.TablePlan;
import dev.loadjob.loader.postgres.Session;
import dev.loadjob.loader.reading.FileCursor;
import dev.loadjob.loader.reading.FileOpener;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.report.ReportCollector;
import dev.loadjob.loader.source.FilePart;
import dev.loadjob.loader.source.SourceFile;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Cuts a large Parquet file into runs of row groups, for several loaders to share. The journal keeps the cuts, so the
 * file and its copies load in the same parts from then on, also in a single loader.
 */
final class SplitFiles {
    private static final long SMALLEST_PART = 8 << 20;
    private static final int MOST_PARTS = 256;

    private final TablePlan plan;
    private final FileOpener opener;
    private final Journal journal;
    private final Session session;
    private final ReportCollector collector;
    private final Intake intake;
    private final Map<SourceFile, List<SourceFile>> unfinished = new LinkedHashMap<>();

    SplitFiles(FileOpener opener, Journal journal, Intake intake, RunContext context) {
        this.plan = opener.plan();
        this.opener = opener;
        this.journal = journal;
        this.intake = intake;
        this.session = context.session();
        this.collector = context.collector();
    }

    /** The files, with the parts in place of any that has been cut. */
    List<SourceFile> withParts(List<SourceFile> files) {
        return journal.mayHaveParts() && files.stream().anyMatch(this::suits)
                ? files.stream()
                        .flatMap(file -> partsOf(file, false).orElse(List.of(file)).stream())
                        .toList()
                : files;
    }

    /**
     * Empty for a file that loads whole. No other loader may hold it.
     *
     * @param worthCutting whether to cut it if the journal knows nothing like it
     */
    Optional<List<SourceFile>> partsOf(SourceFile file, boolean worthCutting) {
        if (!suits(file)) {
            return Optional.empty();
        }
        FileEntry entry = journal.files().find(session, file.name()).get(file.name());
        try {
            Optional<List<SourceFile>> parts = (entry == null ? cut(file, worthCutting) : earlierCut(file, entry))
                    .map(split -> FilePart.of(file, split.starts()));
            parts.ifPresent(all -> unfinished.put(file, all));
            return parts;
        } catch (LoadException fault) {
            // A file that doesn't fit the job fails in its turn, or is set aside.
            if (fault.isFinal()) {
                return Optional.empty();
            }
            throw fault;
        }
    }

    private boolean suits(SourceFile file) {
        return plan.mode() == Mode.Append
                && file.size() >= 2 * SMALLEST_PART
                && file.stamp() != null
                && plan.records().from() == null
                && plan.records().through() == null
                && !(file instanceof FilePart)
                && Formats.typeOf(file.name(), plan.format()) == FormatSpec.Type.Parquet;
    }

    /** A file that is altogether new under a finished one's name is judged whole, as any changed file is. */
    private Optional<Split> earlierCut(SourceFile file, FileEntry entry) {
        return journal.splits()
                .of(session, entry)
                .filter(split -> plan.resume().of(entry, file.stamp()) != Resumption.SKIP)
                .filter(split ->
                        !entry.extent().finished() || !entry.firstRecords().areAllGoneFrom(opener.firstRecords(file)));
    }

    private Optional<Split> cut(SourceFile file, boolean worthCutting) {
        List<Long> heads = opener.heads(file);
        if (heads.isEmpty()) {
            return Optional.empty();
        }
        List<SimilarFiles.Candidate> similar = new Duplicates(opener, journal, FileEntries.Lender.of(session))
                .similarTo(file, heads)
                .candidates();
        // A part would be set aside without the rest of its file.
        boolean may = worthCutting && similar.isEmpty() && !intake.skipsBadFiles();
        Optional<Split> split = may
                ? byRowGroups(file)
                : similar.stream()
                        .flatMap(other -> journal.splits().of(session, other.entry()).stream())
                        .findFirst();
        split.ifPresent(cuts -> {
            FirstRecords first = opener.firstRecords(file);
            journal.fenced(
                    session,
                    () -> journal.splits()
                            .add(
                                    session,
                                    file.name(),
                                    journal.run().number(),
                                    plan.resume().fingerprint().value(),
                                    heads.get(heads.size() - 1),
                                    first,
                                    cuts));
        });
        return split;
    }

    private Optional<Split> byRowGroups(SourceFile file) {
        List<Long> groups;
        try (FileCursor cursor = opener.open(file)) {
            groups = cursor.rowGroups();
        }
        long rows = groups.stream().mapToLong(Long::longValue).sum();
        long leastRows = rows / Math.min(MOST_PARTS, file.size() / SMALLEST_PART);
        var starts = new ArrayList<>(List.of(0L));
        long before = 0;
        for (long group : groups) {
            if (before - starts.get(starts.size() - 1) >= Math.max(1, leastRows)) {
                starts.add(before);
            }
            before += group;
        }
        return Optional.of(new Split(starts, rows)).filter(split -> starts.size() > 1);
    }

    /** Marks as loaded the files whose parts all are. */
    void finish() {
        unfinished.forEach((file, parts) -> {
            List<FileEntry> loaded =
                    journal.files().find(session, SourceFile.names(parts).toArray(new String[0])).values().stream()
                            .filter(entry -> plan.resume().of(entry, file.stamp()) == Resumption.SKIP)
                            .toList();
            if (loaded.size() == parts.size()) {
                journal.fenced(session, () -> journal.splits().finish(session, file.name(), file.identity(), loaded));
                collector.partsSettled(
                        loaded.stream().mapToLong(FileEntry::run).max().orElseThrow());
            }
        });
        unfinished.clear();
    }
}
