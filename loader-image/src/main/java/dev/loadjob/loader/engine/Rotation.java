package dev.loadjob.loader.engine;

import dev.loadjob.loader.executor.Pipeline;
import dev.loadjob.loader.journal.Journal;
import dev.loadjob.loader.plan.FileEntry;
import dev.loadjob.loader.plan.FirstRecords;
import dev.loadjob.loader.plan.Intake;
import dev.loadjob.loader.plan.RotatedName;
import dev.loadjob.loader.reading.FileOpener;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.source.FileLists;
import dev.loadjob.loader.source.NameOrder;
import dev.loadjob.loader.source.SourceFile;
import dev.loadjob.loader.source.VolumeFile;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the journal's entry for a rotated file. Each generation of a log has one entry, whichever names and copies it
 * goes through: under the log's name while it is the newest, and then under one made from its first record.
 */
final class Rotation {
    private final TableInput input;
    private final Intake intake;
    private final FileOpener opener;
    private final Journal journal;
    private final Pipeline pipeline;

    /** The logs whose entries have moved on since the listing's were looked up. */
    private final Set<String> written = new HashSet<>();

    private String lastNonLog = "";

    /** A file under the name that the journal knows it by. */
    record Place(VolumeFile file, @Nullable FileEntry entry, boolean isRotated) {}

    Rotation(TableInput input, FileOpener opener, Journal journal, Pipeline pipeline) {
        this.input = input;
        this.intake = input.intake();
        this.opener = opener;
        this.journal = journal;
        this.pipeline = pipeline;
    }

    /** Puts rotated files before the others, so that a follower applies a log's lines in the order they were written. */
    static List<SourceFile> oldestFirst(List<SourceFile> files) {
        var rotated = new ArrayList<VolumeFile>();
        List<SourceFile> others = FileLists.subset(files, file -> {
            boolean moves = file instanceof VolumeFile it
                    && (it.isUnlinked()
                            || RotatedName.withSuffix(it.name())
                                    .flatMap(it::beside)
                                    .isPresent());
            return !(moves && rotated.add((VolumeFile) file));
        });
        rotated.sort(Rotation::compareAges);
        return FileLists.joined(List.copyOf(rotated), others);
    }

    /** The oldest comes first. Of two with one time, that is the one with the higher number. */
    private static int compareAges(VolumeFile one, VolumeFile other) {
        int byTime = one.modified().compareTo(other.modified());
        return byTime != 0 ? byTime : NameOrder.compare(other.name(), one.name());
    }

    Place placeOf(VolumeFile file, @Nullable FileEntry listedEntry) {
        var own = new Place(file, written.contains(file.name()) ? entryOf(file.name()) : listedEntry, false);
        boolean isAsLoaded =
                own.entry() != null && file.stamp().equals(own.entry().stamp());
        if (!intake.knowsRotation() || (isAsLoaded && !file.isUnlinked())) {
            return own;
        }
        Optional<String> log = file.isUnlinked() ? Optional.of(file.name()) : RotatedName.withSuffix(file.name());
        if (log.isPresent()) {
            boolean isKnown = entryOf(log.get()) != null
                    || file.isUnlinked()
                    || (intake.follows() && file.beside(log.get()).isPresent());
            return isKnown
                    ? generationOf(file, log.get(), own.entry() == null || file.isUnlinked())
                            .orElse(own)
                    : own;
        }
        return RotatedName.withInfix(file.name())
                .filter(name -> intake.follows() && isLog(name, file))
                .flatMap(name -> generationOf(file, name, false))
                .orElse(own);
    }

    /** A name such as {@code orders-2.csv} is far more often a file of its own. */
    private boolean isLog(String name, VolumeFile rotated) {
        if (name.equals(lastNonLog)) {
            return false;
        }
        FileEntry entry = find(name);
        lastNonLog = entry == null ? name : lastNonLog;
        return entry != null
                && (entry.growing() || (!intake.loadsDuplicates() && rotated.isLaterVersionOf(entry.identity())));
    }

    /** @param orNew whether it is a generation even if the journal has none like it */
    private Optional<Place> generationOf(VolumeFile file, String log, boolean orNew) {
        FirstRecords first = opener.firstRecords(file.named(log));
        if (first.isEmpty()) {
            return Optional.empty();
        }
        written.add(log);
        FileEntry newest = heldEntryOf(log);
        if (newest != null && first.agreesWith(newest.firstRecords())) {
            return Optional.of(new Place(file.named(log), newest, true));
        }
        String earlier = first.earlierName(log);
        FileEntry entry = heldEntryOf(earlier);
        if (entry == null && !orNew) {
            return Optional.empty();
        }
        // Between the copy and the truncation, both have the same records.
        boolean isCopy = entry == null
                && file.beside(log)
                        .map(input::growing)
                        .map(this::readable)
                        .filter(first::agreesWith)
                        .isPresent();
        return Optional.of(
                isCopy ? new Place(file.named(log), newest, true) : new Place(file.named(earlier), entry, true));
    }

    /**
     * The files beside a log that hold what it had when an entry was written, and what it has had since, the oldest
     * first. They need not match the job's pattern.
     */
    List<VolumeFile> rotatedFrom(VolumeFile log, FileEntry entry) {
        var found = new ArrayList<VolumeFile>();
        List<VolumeFile> namesakes = intake.knowsRotation() ? log.namesakes() : List.of();
        for (VolumeFile namesake : namesakes.stream()
                .sorted((one, other) -> compareAges(other, one))
                .toList()) {
            VolumeFile file = input.growing(namesake);
            boolean numbered = RotatedName.withSuffix(file.name())
                    .filter(log.name()::equals)
                    .isPresent();
            boolean related =
                    file.name().startsWith(log.name()) || entry.growing() || file.isLaterVersionOf(entry.identity());
            FirstRecords first = related ? readable(file.named(log.name())) : FirstRecords.NONE;
            if (first.agreesWith(entry.firstRecords())) {
                found.add(0, file.named(log.name()));
                return found;
            }
            if (numbered && !first.isEmpty()) {
                found.add(0, file);
            }
        }
        return List.of();
    }

    /** A file beside a log may be anything, or half compressed. */
    private FirstRecords readable(VolumeFile file) {
        try {
            return opener.firstRecords(file);
        } catch (LoadException fault) {
            if (fault.isFinal()) {
                return FirstRecords.NONE;
            }
            throw fault;
        }
    }

    /** The entry once all that has been read is committed. */
    @Nullable
    FileEntry entryOf(String name) {
        pipeline.drain();
        return find(name);
    }

    /** Where loaders share the job, a rotated file is held under its own name, and written under another. */
    private @Nullable FileEntry heldEntryOf(String name) {
        pipeline.drain();
        return pipeline.borrow(session -> {
                    journal.membership().alsoHold(session, name);
                    return journal.files().find(session, name);
                })
                .get(name);
    }

    private @Nullable FileEntry find(String name) {
        return pipeline.borrow(session -> journal.files().find(session, name)).get(name);
    }
}
