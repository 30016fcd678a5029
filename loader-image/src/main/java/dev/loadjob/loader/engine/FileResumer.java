package dev.loadjob.loader.engine;

import static java.util.Objects.requireNonNull;

import dev.loadjob.loader.engine.Duplicates.Original;
import dev.loadjob.loader.executor.Pipeline;
import dev.loadjob.loader.journal.Journal;
import dev.loadjob.loader.plan.FileEntry;
import dev.loadjob.loader.plan.FirstRecords;
import dev.loadjob.loader.plan.Intake;
import dev.loadjob.loader.plan.ResumeRules;
import dev.loadjob.loader.plan.Resumption;
import dev.loadjob.loader.postgres.Session;
import dev.loadjob.loader.reading.Bookmark;
import dev.loadjob.loader.reading.FileComparison;
import dev.loadjob.loader.reading.FileComparison.Match;
import dev.loadjob.loader.reading.FileCursor;
import dev.loadjob.loader.reading.FileEnd;
import dev.loadjob.loader.reading.FileOpener;
import dev.loadjob.loader.reading.FileRecords;
import dev.loadjob.loader.reading.ReadAhead;
import dev.loadjob.loader.record.RecordBatch;
import dev.loadjob.loader.report.ReportCollector;
import dev.loadjob.loader.source.SourceFile;
import dev.loadjob.loader.source.VolumeFile;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds where a file's load starts, and has the rest sent. */
final class FileResumer {
    /** How much of a file is compared before it is read on from a bookmark. */
    private static final int GUARDED = 4 << 10;

    /** The same in modes that take edits, where a file that is written anew may well be longer and end alike. */
    private static final int GUARDED_FOR_EDITS = 16 << 20;

    private final TableInput input;
    private final Intake intake;
    private final Rotation rotation;
    private final FileOpener opener;
    private final ReadAhead ahead;
    private final ResumeRules rules;
    private final RecordInspector inspector;
    private final Journal journal;
    private final Session session;
    private final Pipeline pipeline;
    private final ReportCollector collector;
    private final Duplicates duplicates;
    private final FileSender sender;
    private final RecordBatch scratch = new RecordBatch();

    /** Of the file in hand: whether it has been rotated, and how its load has ended. */
    private boolean rotated;

    private FileEnd end = FileEnd.WHOLE;

    FileResumer(
            FileOpener opener,
            ReadAhead ahead,
            FileSender sender,
            Journal journal,
            Pipeline pipeline,
            TableInput input,
            Rotation rotation,
            RunContext context) {
        this.input = input;
        this.intake = input.intake();
        this.rotation = rotation;
        this.opener = opener;
        this.ahead = ahead;
        this.rules = opener.plan().resume();
        this.inspector = input.inspector();
        this.journal = journal;
        this.session = context.session();
        this.pipeline = pipeline;
        this.collector = context.collector();
        this.duplicates = new Duplicates(opener, journal, pipeline::borrow);
        this.sender = sender;
    }

    /** Whether a file has been appended to, now or before. One that ends without a line end is written whole each time. */
    static boolean hasGrown(SourceFile file, @Nullable FileEntry entry) {
        return entry != null
                && (entry.growing()
                        || (file instanceof VolumeFile it
                                && it.hasGrownFrom(entry.identity())
                                && entry.extent().openLine() == null
                                && entry.skippedStamp() == null));
    }

    FileEnd load(SourceFile file, @Nullable FileEntry entry) {
        return load(file, entry, false);
    }

    FileEnd loadRotated(Rotation.Place place) {
        return load(place.file(), place.entry(), true);
    }

    private FileEnd load(SourceFile file, @Nullable FileEntry entry, boolean isRotated) {
        rotated = isRotated;
        end = FileEnd.WHOLE;
        act(rules.of(entry, file.stamp()), file, entry, false).ifPresent(original -> adopt(file, original));
        return end;
    }

    /** Returns the entry of another name or job that turns out to have more of the file's records. */
    private Optional<Original> act(Resumption resumption, SourceFile file, @Nullable FileEntry entry, boolean changed) {
        return switch (resumption) {
            case START -> start(file, entry, changed);
            case CONTINUE -> resume(file, requireNonNull(entry), entry.records());
            case SKIP -> {
                inspector.replay(opener, file, Long.MAX_VALUE);
                collector.settled(file, requireNonNull(entry));
                yield Optional.empty();
            }
        };
    }

    private Optional<Original> start(SourceFile file, @Nullable FileEntry entry, boolean changed) {
        try (FileRecords records = ahead.open(file)) {
            if (entry != null && entry.extent().position().records() > 0) {
                restart(entry, changed);
            }
            return send(
                    records, null, 0, entry != null, entry != null && entry.records() == 0 && hasGrown(file, entry));
        }
    }

    private Optional<Original> send(
            FileRecords records, @Nullable FileEntry resumed, long known, boolean hadOtherContent, boolean hasGrown) {
        Optional<Original> original = sender.send(records, resumed, known, hadOtherContent, hasGrown || rotated);
        end = records.end();
        if (original.isEmpty() && !records.firstRecords().isEmpty() && (intake.follows() || end != FileEnd.WHOLE)) {
            records.bookmark(rules.repeatable() ? GUARDED_FOR_EDITS : GUARDED)
                    .ifPresent(bookmark -> input.memory()
                            .remember(
                                    input.table(),
                                    records.file(),
                                    records.firstRecords().hashes().get(0),
                                    bookmark));
        }
        return original;
    }

    /** Opens a file that has only grown where this loader stopped reading it, and any other at its start. */
    private FileCursor openToResume(SourceFile file, FileEntry entry) {
        boolean grown = file instanceof VolumeFile it
                && (rotated || it.hasGrownFrom(entry.identity()) || Objects.equals(it.stamp(), entry.stamp()));
        Bookmark bookmark = grown && !entry.firstRecords().isEmpty()
                ? input.memory()
                        .bookmark(input.table(), entry.firstRecords().hashes().get(0))
                : null;
        boolean fits = bookmark != null
                && (bookmark.position().equals(entry.extent().position())
                        || bookmark.position().records() < entry.records());
        return fits ? opener.open(file, requireNonNull(bookmark)) : opener.open(file);
    }

    /** @param known how many of the file's records this job's own entry accounts for */
    private Optional<Original> resume(SourceFile file, FileEntry entry, long known) {
        Match match;
        boolean shorter;
        try (FileCursor cursor = openToResume(file, entry)) {
            var comparison = new FileComparison(cursor, scratch);
            boolean isThere = cursor.position().equals(entry.extent().position()) && entry.records() > 0;
            match = isThere
                    ? new FileComparison.Whole(entry)
                    : comparison.matches(List.of(entry)).stream().findFirst().orElse(null);
            if (match instanceof FileComparison.Whole && comparison.reachesEnd(entry)) {
                if (!rules.fingerprint().matches(entry)) {
                    collector.mappingChanged(entry);
                }
                inspector.replay(opener, file, cursor.records());
                return send(cursor, entry, known, false, hasGrown(file, entry));
            }
            shorter = cursor.records() < entry.records();
            end = cursor.end();
        }
        if (match == null) {
            return changed(file, entry, shorter);
        }
        if (match instanceof FileComparison.Cut cut) {
            rules.requireConsentToComplete(entry, cut.description());
            collector.notice("RecordCompleted", cut.description() + " The whole record loads now.");
            FileEntry before = entry.upTo(cut.before());
            return before.records() == 0 ? fromStart(file, before, known) : resume(file, before, known);
        }
        // Records now stand where the file ended in empty rows.
        return resume(file, entry.upTo(entry.extent().filled()), known);
    }

    private Optional<Original> fromStart(SourceFile file, FileEntry entry, long known) {
        try (FileCursor cursor = opener.open(file)) {
            return send(cursor, entry, known, false, entry.growing());
        }
    }

    /** @param shorter whether it has fewer records than the entry */
    private Optional<Original> changed(SourceFile file, FileEntry entry, boolean shorter) {
        // The file that a link now points to may be the one before it.
        pipeline.drain();
        Optional<Original> original = rotated ? Optional.empty() : duplicates.underAnotherName(file);
        if (original.isPresent()) {
            restart(entry, true);
            return original;
        }
        FirstRecords first =
                intake.archives() || intake.knowsRotation() ? opener.firstRecords(file) : entry.firstRecords();
        if (entry.firstRecords().areAllGoneFrom(first) && hasPassedItsNameOn(file, entry)) {
            return first.isEmpty() ? leave(file) : startNextGeneration(file);
        }
        if (shorter && rotated) {
            // A copy that was taken before the last lines were loaded.
            end = FileEnd.WHOLE;
            return leave(file);
        }
        if (shorter && intake.readsGrowing() && (end != FileEnd.WHOLE || (intake.follows() && !input.isQuiet(file)))) {
            // It is being written anew, and may yet have all that it had.
            end = FileEnd.UNFINISHED;
            return Optional.empty();
        }
        return act(rules.ofChanged(entry), file, entry, true);
    }

    /** Whether the entry's file has been archived or rotated. What is left of a rotated one loads here. */
    private boolean hasPassedItsNameOn(SourceFile file, FileEntry entry) {
        if (intake.archives()) {
            return entry.extent().finished() || entry.skippedStamp() != null;
        }
        boolean wasRotated = rotated;
        FileEnd own = end;
        List<VolumeFile> generations =
                file instanceof VolumeFile log && !rotated ? rotation.rotatedFrom(log, entry) : List.of();
        for (VolumeFile generation : generations) {
            loadRotated(
                    generation.name().equals(file.name())
                            ? new Rotation.Place(generation, entry, true)
                            : rotation.placeOf(generation, null));
        }
        rotated = wasRotated;
        end = own;
        return !generations.isEmpty() || rotated || (file instanceof VolumeFile && intake.isLog(entry.growing()));
    }

    private Optional<Original> startNextGeneration(SourceFile file) {
        FileEntry last = requireNonNull(rotation.entryOf(file.name()));
        journal.fenced(
                session,
                () -> journal.files().retire(session, last, last.firstRecords().earlierName(file.name())));
        try (FileCursor cursor = opener.open(file)) {
            return send(cursor, null, 0, true, !intake.archives());
        }
    }

    /** For a file that has nothing to add to its entry. */
    private Optional<Original> leave(SourceFile file) {
        if (end == FileEnd.WHOLE) {
            collector.settled(file, null);
        }
        return Optional.empty();
    }

    /** @param changed whether the file has other records now, so that the old ones may come back under another name */
    private void restart(FileEntry entry, boolean changed) {
        pipeline.drain();
        journal.restart(session, entry, changed && !rules.repeatable());
        collector.readRejects(session);
    }

    private void adopt(SourceFile file, Original original) {
        pipeline.drain();
        FileEntry adopted = journal.adopt(session, original.entry(), file.name(), original.midRun());
        collector.recognized(file.name(), original.entry());
        load(file, adopted, rotated);
    }
}
