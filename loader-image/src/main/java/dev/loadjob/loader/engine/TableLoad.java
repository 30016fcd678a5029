package dev.loadjob.loader.engine;

import dev.loadjob.api.Mode;
import dev.loadjob.api.Rows;
import dev.loadjob.loader.executor.Destination;
import dev.loadjob.loader.executor.Pipeline;
import dev.loadjob.loader.journal.Journal;
import dev.loadjob.loader.plan.CommitScope;
import dev.loadjob.loader.plan.Intake;
import dev.loadjob.loader.plan.TablePlan;
import dev.loadjob.loader.postgres.Catalog;
import dev.loadjob.loader.postgres.ServerError;
import dev.loadjob.loader.postgres.Session;
import dev.loadjob.loader.reading.FileOpener;
import dev.loadjob.loader.reading.ReadAhead;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.source.FileLists;
import dev.loadjob.loader.source.SourceFile;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** One table's part of a run: its files, from the first record that the journal lacks. */
final class TableLoad {
    private final TableInput input;
    private final Destination destination;
    private final TablePlan plan;
    private final Journal journal;
    private final RunContext context;
    private final Session session;
    private final FileOpener opener;
    private final FileChecks checks;
    private final Set<String> skipped = new HashSet<>();
    private long pruned;

    TableLoad(TableInput input, Destination destination, RunContext context) {
        this.input = input;
        this.destination = destination;
        this.plan = destination.plan();
        this.journal = destination.journal();
        this.context = context;
        this.session = context.session();
        this.opener = new FileOpener(plan);
        this.checks = new FileChecks(plan, input.files().size(), journal.run().filledColumns(), context.collector());
    }

    /** Whether its records delete rows, which children must do before their parents. */
    boolean deletes() {
        return plan.mode() == Mode.Delete;
    }

    void load(TableSetup setup) {
        context.collector().workingOn(journal);
        context.sessions().readValuesAs(plan.format());
        Rows before = journal.rows();

        try {
            destination.operation().handover().ifPresent(handover -> {
                setup.open();
                Rereader.preview(handover, opener, input, context);
            });
            feed(setup);

        } catch (LoadException | ServerError failure) {
            LoadException fault = Load.asLoadException(failure, plan.table().name());
            if (fault.isFinal()
                    && plan.scope() == CommitScope.EACH_PACK
                    && !journal.rows().equals(before)) {
                putInOrderDespite(fault);
            }
            throw fault;
        }
        putInOrder();
        if (plan.mode().ownsTable()) {
            checks.requireRecords(journal.rows());
            setup.open();
            destination.operation().loaded(session);
        }
    }

    private void feed(TableSetup setup) {
        Intake intake = input.intake();
        List<SourceFile> files =
                intake.follows() && intake.knowsRotation() ? Rotation.oldestFirst(input.files()) : input.files();
        var splits = new SplitFiles(opener, journal, intake, context);
        Iterator<List<SourceFile>> batches = context.sharing().batches(files, destination, splits);
        List<SourceFile> rest = List.of();
        while (!rest.isEmpty() || batches.hasNext()) {
            rest = feed(rest.isEmpty() ? batches.next() : rest, batches, setup);
        }
        splits.finish();
    }

    /** Feeds batches up to a file that has to be set aside, and returns what is left of that one. */
    private List<SourceFile> feed(List<SourceFile> first, Iterator<List<SourceFile>> others, TableSetup setup) {
        List<SourceFile> batch = first;
        Optional<FileFeeder.BadFile> bad;
        try (var pipeline = new Pipeline(destination, context.sessions(), context.collector());
                var ahead = new ReadAhead(opener, pipeline)) {
            var sender =
                    new FileSender(opener, checks, setup, destination, pipeline, ahead, input.inspector(), context);
            var rotation = new Rotation(input, opener, journal, pipeline);
            var resumer = new FileResumer(opener, ahead, sender, journal, pipeline, input, rotation, context);
            var feeder = new FileFeeder(input, ahead, resumer, rotation, journal, pipeline, context.collector());
            bad = feeder.run(batch);
            while (bad.isEmpty() && others.hasNext()) {
                batch = others.next();
                bad = feeder.run(batch);
            }
        }
        if (bad.isEmpty()) {
            return List.of();
        }
        skip(batch.get(bad.get().index()), bad.get().fault());
        return batch.subList(bad.get().index() + 1, batch.size());
    }

    private void skip(SourceFile file, LoadException fault) {
        skipped.add(file.name());
        String error = fault.reason() + ": " + fault.getMessage();
        journal.fenced(
                session,
                () -> context.collector()
                        .skipped(file, fault, journal.files().skip(session, file.name(), file.stamp(), error)));
    }

    private void putInOrderDespite(LoadException fault) {
        try {
            putInOrder();
        } catch (LoadException later) {
            // A later file doesn't fit either. The next run puts them in order.
            fault.addSuppressed(later);
        }
    }

    /** A follower takes files in the order in which they arrive. */
    private void putInOrder() {

        if (!input.intake().follows()
                && plan.resume().repeatable()
                && !plan.mode().ownsTable()
                && plan.scope().writes()
                && journal.run().opened()) {
            new LateFiles(opener, journal, context)
                    .putInOrder(
                            FileLists.subset(input.files(), file -> !skipped.contains(file.name())),
                            input.freshExits());
        }
    }

    /** Removes the rows that the source lacks, if the mode does that. */
    void prune() {
        OptionalLong removed = destination.operation().finish(session);
        if (removed.isEmpty()) {
            context.collector().pruningSkipped();
        }
        pruned = removed.orElse(0);
    }

    /** What the journal is to keep, once afterLoad has had its turn. */
    Journal.Ending ending(boolean hooked) {
        boolean emptied = (hooked || plan.mode() != Mode.Append) && new Catalog(session).isEmpty(plan.table());
        if (emptied && !hooked) {
            // Only the lock that was just taken keeps a TRUNCATE from passing for the job's own work.
            journal.requireTableUnchanged(session);
        }
        boolean wrote = plan.mode().ownsTable()
                || (plan.scope().isOneTransaction() && journal.rows().inserted() > 0);
        // A reject may load once the table has been changed to take it.
        boolean complete = plan.mode().ownsTable()
                && journal.rows().rejected() == 0
                && plan.scope().writes();
        return new Journal.Ending(
                pruned,
                (emptied || wrote) ? Boolean.valueOf(!emptied) : null,
                checks.filledColumns(),
                complete ? snapshot(hooked).orElse(null) : null);
    }

    private Optional<String> snapshot(boolean hooked) {
        var snapshot = new Snapshot(opener, input.files());
        return hooked || destination.operation().frozenLoad().isEmpty()
                ? snapshot.take(session)
                : snapshot.takeOfFrozen(session, journal.rows().inserted());
    }
}
