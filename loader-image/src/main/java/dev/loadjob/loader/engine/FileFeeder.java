package dev.loadjob.loader.engine;

import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.executor.PendingParts;
import dev.loadjob.loader.executor.Pipeline;
import dev.loadjob.loader.executor.Sleep;
import dev.loadjob.loader.journal.FileEntries.Named;
import dev.loadjob.loader.journal.Journal;
import dev.loadjob.loader.plan.FileEntry;
import dev.loadjob.loader.plan.Intake;
import dev.loadjob.loader.reading.FileEnd;
import dev.loadjob.loader.reading.ReadAhead;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.report.ReportCollector;
import dev.loadjob.loader.source.SourceFile;
import dev.loadjob.loader.source.VolumeFile;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Goes through a table's files in order, and decides what follows when one is unfinished or bad. */
final class FileFeeder {
    /** The faults of one file, which say nothing of the next. */
    private static final Set<LoadReason> OF_ONE_FILE = EnumSet.of(
            LoadReason.SourceCorrupt,
            LoadReason.SourceDenied,
            LoadReason.InvalidFormat,
            LoadReason.LimitExceeded,
            LoadReason.UnknownField,
            LoadReason.MissingField,
            LoadReason.AmbiguousField,
            LoadReason.FileChanged,
            LoadReason.DuplicateFile,
            LoadReason.ErrorLimitExceeded);

    /** Those that a good file has while it is being uploaded. */
    private static final Set<LoadReason> OF_HALF_A_FILE =
            EnumSet.of(LoadReason.SourceCorrupt, LoadReason.InvalidFormat);

    private static final Duration POLL_INTERVAL = Duration.ofMillis(200);

    private final TableInput input;
    private final Intake intake;
    private final ReadAhead ahead;
    private final FileResumer resumer;
    private final Rotation rotation;
    private final Journal journal;
    private final Pipeline pipeline;
    private final ReportCollector collector;

    /** A file to be skipped, by its index. The pipeline can't be used after it. */
    record BadFile(int index, LoadException fault) {}

    FileFeeder(
            TableInput input,
            ReadAhead ahead,
            FileResumer resumer,
            Rotation rotation,
            Journal journal,
            Pipeline pipeline,
            ReportCollector collector) {
        this.input = input;
        this.intake = input.intake();
        this.ahead = ahead;
        this.resumer = resumer;
        this.rotation = rotation;
        this.journal = journal;
        this.pipeline = pipeline;
        this.collector = collector;
    }

    /** Loads the files up to the first that is to be skipped. */
    Optional<BadFile> run(List<SourceFile> files) {
        ahead.begin(journal.files().of(files, SourceFile::name, pipeline::borrow));
        PendingParts pending = pipeline.pending();
        // The index of each file that may have pending parts, by the number of its first.
        var indexes = new TreeMap<Long, Integer>();
        try {
            for (int index = 0; index < files.size(); index++) {
                if (index > 0 && input.mustYield().getAsBoolean()) {
                    pipeline.drain();
                    throw LoadException.stopped();
                }
                indexes.put(pending.submitted(), index);
                indexes.headMap(indexes.floorKey(pending.committed())).clear();
                feed(ahead.next());
            }
            pipeline.drain();
            return Optional.empty();
        } catch (LoadException fault) {
            if (intake.skipsBadFiles() && OF_ONE_FILE.contains(fault.reason())) {
                return Optional.of(
                        new BadFile(indexes.floorEntry(pending.committed()).getValue(), fault));
            }
            throw fault;
        }
    }

    private void feed(Named<SourceFile> named) {
        boolean decoded = ahead.isDecoded();
        // The files after one that is set aside are fed again, which leaves no trace only for a new and whole one.
        boolean repeatable =
                decoded && named.entry() == null && input.inspector().isIdle();
        if (intake.skipsBadFiles() && !repeatable) {
            pipeline.drain();
        }
        feed(named.file(), named.entry());
    }

    private void feed(SourceFile file, @Nullable FileEntry entry) {
        try {
            load(file, entry);
        } catch (LoadException fault) {
            // What was read before the fault still loads, so the outcome doesn't depend on how far reading ran ahead.
            pipeline.drain();
            boolean early = file instanceof VolumeFile && OF_HALF_A_FILE.contains(fault.reason());
            boolean changed = fault.reason() == LoadReason.SourceChanged || (early && !file.isUnchanged());
            if (intake.follows() && !intake.mode().ownsTable() && (changed || (early && !input.isQuiet(file)))) {
                // A version that has changed comes again by itself.
                if (!changed || file.isUnchanged()) {
                    leave(file, input.quietAt(file), file.name() + " is still being written.");
                }
            } else if (changed && early) {
                throw new LoadException(LoadReason.SourceChanged, file.name() + " is still being written.", fault);
            } else {
                throw fault;
            }
        }
    }

    private void load(SourceFile file, @Nullable FileEntry listedEntry) {
        if (!(file instanceof VolumeFile listed) || !intake.readsGrowing()) {
            resumer.load(file, listedEntry);
            return;
        }
        Rotation.Place place = rotation.placeOf(listed, listedEntry);
        if (place.isRotated()) {
            finish(listed, resumer.loadRotated(place));
            return;
        }
        boolean isLog = intake.isLog(FileResumer.hasGrown(listed, place.entry()));
        FileEnd end = resumer.load(isLog && !intake.settled() ? listed.growing(() -> false) : listed, place.entry());
        if (isLog) {
            input.leftovers().logs().add(listed);
        }
        if (isLog && end == FileEnd.UNFINISHED && input.isQuiet(listed)) {
            leave(
                    listed,
                    Instant.MAX,
                    "The last record of %s is unfinished, and waits for its line end; if it is whole, set source.minAge."
                            .formatted(listed.name()));
        } else {
            finish(listed, end);
        }
    }

    private void finish(VolumeFile file, FileEnd end) {
        if (end != FileEnd.WHOLE && !intake.follows()) {
            awaitWriter(file);
        } else if (end == FileEnd.UNFINISHED) {
            leave(file, input.quietAt(file), file.name() + " is still being written.");
        }
    }

    private void leave(SourceFile file, Instant due, String message) {
        input.leftovers().waiting().add(new Leftovers.Waiting(file, due, message));
    }

    /** A job that doesn't follow gives a writer some time to finish, and then leaves the rest to its next run. */
    private void awaitWriter(VolumeFile first) {
        Instant deadline = Instant.now().plus(MinAge.OPEN_LINE);
        VolumeFile file = first;
        FileEnd end = FileEnd.UNFINISHED;
        while (end != FileEnd.WHOLE) {
            pipeline.drain();
            collector.doing("Waiting for the rest of " + file.name() + ".");
            Sleep.pause(POLL_INTERVAL);
            boolean unchanged = file.isUnchanged();
            Optional<VolumeFile> current = unchanged ? Optional.of(file) : file.current();
            if (current.isEmpty() || (!unchanged && Instant.now().isAfter(deadline))) {
                collector.stillGrowing(file);
                return;
            }
            if (!unchanged || input.isQuiet(file)) {
                file = input.growing(current.get());
                Rotation.Place place = rotation.placeOf(file, rotation.entryOf(file.name()));
                end = place.isRotated() ? resumer.loadRotated(place) : resumer.load(file, place.entry());
            }
        }
    }
}
