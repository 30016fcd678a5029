package dev.loadjob.loader.engine;

import dev.loadjob.api.LoadJobSpec;
import dev.loadjob.loader.pack.Pack;
import dev.loadjob.loader.plan.FileEntry;
import dev.loadjob.loader.plan.Mapping;
import dev.loadjob.loader.plan.Resumption;
import dev.loadjob.loader.record.Fault;
import dev.loadjob.loader.record.RecordBatch;
import dev.loadjob.loader.source.SourceFile;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the files in order, and hands the pipeline every record that the journal doesn't have. */
final class Feed {
    private final LoadJobSpec spec;
    private final Reading reading;
    private final Inspection inspection;
    private final Destination destination;
    private final Pipeline pipeline;
    private final Scoreboard scoreboard;
    private final Set<String> reached = new HashSet<>();
    private final RecordBatch scratch = new RecordBatch();
    private boolean hasSentRecords;
    private @Nullable Route route;

    Feed(
            LoadJobSpec spec,
            Reading reading,
            Inspection inspection,
            Destination destination,
            Pipeline pipeline,
            Scoreboard scoreboard) {
        this.spec = spec;
        this.reading = reading;
        this.inspection = inspection;
        this.destination = destination;
        this.pipeline = pipeline;
        this.scoreboard = scoreboard;
    }

    void run(List<SourceFile> files) {
        try {
            files.forEach(this::load);
        } catch (Fault fault) {
            // What was read before the fault still loads, so the outcome doesn't depend on how far reading ran ahead.
            pipeline.drain();
            throw fault;
        }
        pipeline.drain();
    }

    private void load(SourceFile file) {
        reached.add(file.name());
        FileEntry entry = destination.journal().entry(file.name());
        Resumption resumption = reading.resumption(file, entry);
        if (entry != null && resumption == Resumption.CONTINUE) {
            if (continues(file, entry)) {
                return;
            }
            resumption = Resumption.ofChanged(entry, spec);
        }
        if (resumption == Resumption.SKIP) {
            inspection.replay(reading, file, Long.MAX_VALUE);
            scoreboard.settled(file);
            return;
        }
        try (FileCursor cursor = reading.open(file)) {
            forget(entry == null ? List.of() : List.of(file.name()));
            send(cursor);
        }
    }

    /** Loads the rest of a file, unless its committed records have changed. */
    private boolean continues(SourceFile file, FileEntry entry) {
        try (FileCursor cursor = reading.open(file)) {
            if (!cursor.reaches(entry.position(), scratch)) {
                return false;
            }
            if (!entry.mapping().equals(reading.fingerprint())) {
                scoreboard.mappingChanged(entry);
            }
            inspection.replay(reading, file, entry.position().records());
            send(cursor);
            return true;
        }
    }

    private void send(FileCursor cursor) {
        Mapping mapping = cursor.mapping();
        if (route == null || !route.mapping().equals(mapping)) {
            route = Route.of(spec, destination.written(), mapping, reading.fingerprint());
        }
        Route way = route;
        Slice slice;
        do {
            Pack pack = pipeline.emptyPack();
            slice = cursor.next(pack.batch(), pipeline.recordsPerPack(mapping), pipeline.bytesPerPack());
            if (slice.hasRecords()) {
                prepareFor(mapping);
                inspection.inspect(cursor, slice, pack.batch());
            }
            pipeline.submit(new Parcel(pack, slice, way));
        } while (!slice.endsFile());
    }

    private void prepareFor(Mapping mapping) {
        if (!destination.isOpenFor(mapping)) {
            pipeline.drain();
            destination.openFor(mapping);
        }
        if (!hasSentRecords && Resumption.reapplies(spec)) {
            // These records may overwrite what later files wrote, so those count as not loaded from here on.
            forget(destination.journal().files().stream()
                    .filter(file -> !reached.contains(file))
                    .toList());
        }
        hasSentRecords = true;
    }

    private void forget(List<String> files) {
        if (!files.isEmpty()) {
            pipeline.drain();
            destination.forget(files);
        }
    }
}
