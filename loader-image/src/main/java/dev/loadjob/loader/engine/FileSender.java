package dev.loadjob.loader.engine;

import dev.loadjob.loader.engine.Duplicates.Original;
import dev.loadjob.loader.executor.Destination;
import dev.loadjob.loader.executor.PackPart;
import dev.loadjob.loader.executor.Pipeline;
import dev.loadjob.loader.executor.Slice;
import dev.loadjob.loader.executor.WritePath;
import dev.loadjob.loader.journal.FileLoad;
import dev.loadjob.loader.journal.Rivals;
import dev.loadjob.loader.journal.SimilarFiles;
import dev.loadjob.loader.pack.Pack;
import dev.loadjob.loader.plan.FileEntry;
import dev.loadjob.loader.plan.FirstRecords;
import dev.loadjob.loader.plan.Mapping;
import dev.loadjob.loader.plan.TablePlan;
import dev.loadjob.loader.reading.FileOpener;
import dev.loadjob.loader.reading.FileRecords;
import dev.loadjob.loader.reading.ReadAhead;
import dev.loadjob.loader.source.SourceFile;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Hands the pipeline the rest of an open file, unless its records turn out to be in the table already. */
final class FileSender {
    private final TablePlan plan;
    private final FileOpener opener;
    private final FileChecks checks;
    private final TableSetup setup;
    private final Destination destination;
    private final Pipeline pipeline;
    private final Duplicates duplicates;
    private final SimilarSearch search;
    private final RecordInspector inspector;
    private final RunContext context;

    private @Nullable WritePath writePath;
    private @Nullable Pack unsent;

    FileSender(
            FileOpener opener,
            FileChecks checks,
            TableSetup setup,
            Destination destination,
            Pipeline pipeline,
            ReadAhead ahead,
            RecordInspector inspector,
            RunContext context) {
        this.inspector = inspector;
        this.plan = opener.plan();
        this.opener = opener;
        this.checks = checks;
        this.setup = setup;
        this.destination = destination;
        this.pipeline = pipeline;
        this.duplicates = new Duplicates(opener, destination.journal(), pipeline::borrow);
        this.search = new SimilarSearch(duplicates, destination.journal(), pipeline, ahead);
        this.context = context;
    }

    /**
     * Sends everything, or nothing if it returns an entry that has more of the file than this job's own.
     *
     * @param resumed this job's entry, at whose position the records begin
     * @param growing what the entry is to say of that
     */
    Optional<Original> send(
            FileRecords records, @Nullable FileEntry resumed, long known, boolean hadOtherContent, boolean growing) {
        SourceFile file = records.file();
        checks.requireHeader(records);
        Pack pack = unsent == null ? pipeline.emptyPack() : unsent;
        unsent = null;
        Slice slice = next(records, pack);
        List<Long> heads = records.heads().orElseGet(() -> opener.heads(file));
        Rivals rivals = null;
        if (!plan.mode().ownsTable() && slice.size() > 0) {
            SimilarFiles similar = search.find(records, heads);
            Optional<Original> original = duplicates.original(
                    file, similar, Math.max(known, slice.start().records()), hadOtherContent);
            if (original.isPresent()) {
                unsent = pack;
                return original;
            }
            rivals = duplicates.excludesRivals() ? similar.rivals() : null;
        }
        FirstRecords first = records.heads().isPresent() ? records.firstRecords() : opener.firstRecords(file);
        String mapping = plan.resume().fingerprint().value();
        var load = new FileLoad(
                file.name(), file.stamp(), file.identity(), mapping, plan.mode(), resumed, rivals, first, growing);
        submit(records, pack, new PackPart(slice, load, heads, 0));
        while (!records.isAtEnd()) {
            pack = pipeline.emptyPack();
            submit(records, pack, new PackPart(next(records, pack), load, heads, 0));
        }
        return Optional.empty();
    }

    private Slice next(FileRecords records, Pack pack) {
        Slice slice = records.next(pack.batch(), pipeline.recordsPerPack(records.mapping()), pipeline.bytesPerPack());
        if (plan.awaitsOpenLine() && slice.endsInOpenLine()) {
            checks.checkOpenLine(records.file());
            if (slice.hasRecords()) {
                MinAge.awaitOpenLine(records.file(), context.collector());
            }
        }
        return slice;
    }

    private void submit(FileRecords records, Pack pack, PackPart part) {
        if (part.slice().hasRecords()) {
            checks.checkFields(records);
            if (!setup.isOpenFor(destination, records.mapping())) {
                pipeline.drain();
                setup.openFor(destination, records.mapping());
            }
            inspector.inspect(records, part.slice(), pack.batch());
        }
        pipeline.submit(pack, pathFor(records.mapping()), part);
    }

    private WritePath pathFor(Mapping mapping) {
        if (writePath == null || !writePath.mapping().equals(mapping)) {
            writePath = WritePath.of(plan, destination.written(), mapping);
        }
        return writePath;
    }
}
