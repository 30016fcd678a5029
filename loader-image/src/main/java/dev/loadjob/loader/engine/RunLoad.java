package dev.loadjob.loader.engine;

import dev.loadjob.api.LoadJobSpec;
import dev.loadjob.loader.executor.Destination;
import dev.loadjob.loader.journal.JobJournal;
import dev.loadjob.loader.journal.Journal;
import dev.loadjob.loader.journal.Run;
import dev.loadjob.loader.plan.CommitScope;
import dev.loadjob.loader.plan.TablePlan;
import dev.loadjob.loader.postgres.ServerError;
import dev.loadjob.loader.postgres.Session;
import dev.loadjob.loader.reading.FileOpener;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.report.ReportCollector;
import dev.loadjob.loader.source.SourceFile;
import dev.loadjob.loader.write.TableOperations;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Takes a run from its claim to its end: skips what is up to date, writes parents first, and prunes children first. */
final class RunLoad {
    private final List<ClaimedTable> parentsFirst;
    private final List<String> deferredConstraints;
    private final LoadJobSpec job;
    private final RunContext context;
    private final JobJournal journal;
    private final Session session;
    private final ReportCollector collector;

    /** @param deferredConstraints the foreign keys that hold again only when every table is written */
    RunLoad(List<ClaimedTable> parentsFirst, List<String> deferredConstraints, LoadJobSpec job, RunContext context) {
        this.parentsFirst = parentsFirst;
        this.deferredConstraints = deferredConstraints;
        this.job = job;
        this.context = context;
        this.journal = context.journal();
        this.session = context.session();
        this.collector = context.collector();
    }

    void run() {
        if (journal.run().finished()) {
            parentsFirst.forEach(this::skip);
            new IndexBuilders(journal.deferredIndexes(), context.sessions(), collector).restoreAll();
            return;
        }
        parentsFirst.forEach(new SchemaChanges(session, collector)::addColumns);
        // The tables of Replace and Sync load together or not at all, since a change to one can reach the others.
        List<ClaimedTable> owned =
                parentsFirst.stream().filter(ClaimedTable::ownsTable).toList();
        boolean upToDate = owned.stream()
                .allMatch(table ->
                        new Snapshot(new FileOpener(table.plan()), table.files()).stillHolds(session, table.journal()));
        List<ClaimedTable> skipped = upToDate ? owned : List.of();
        skipped.forEach(this::skip);
        if (parentsFirst.get(0).scope() == CommitScope.EACH_PACK) {
            load(skipped);
            return;
        }
        collector.provisional(true);
        session.atomically(() -> {
            if (!upToDate) {
                startAnew(owned);
            }
            load(skipped);
        });
        collector.provisional(false);
    }

    private void skip(ClaimedTable table) {
        collector.workingOn(table.journal());
        var opener = new FileOpener(table.plan());
        for (var named : table.entries(session)) {
            table.input().inspector().replay(opener, named.file(), Long.MAX_VALUE);
            collector.settled(named.file(), named.entry());
        }
    }

    /** Runs beforeLoad at once, as a change that it makes to a table can't be kept while the attempt starts again. */
    private void startAnew(List<ClaimedTable> owned) {
        owned.forEach(table -> table.journal().restartAll(session, SourceFile.names(table.files())));
        collector.readRejects(session);
        if (!journal.run().opened()) {
            context.hooks().beforeLoad(session, () -> journal);
        }
    }

    private void load(List<ClaimedTable> skipped) {
        List<ClaimedTable> tables =
                parentsFirst.stream().filter(table -> !skipped.contains(table)).toList();
        List<TablePlan> plans = tables.stream().map(ClaimedTable::plan).toList();
        var operations = new TableOperations(session, plans, context.cautious());
        var destinations = new ArrayList<Destination>();
        var loads = new LinkedHashMap<Journal, TableLoad>();
        for (int index = 0; index < tables.size(); index++) {
            TablePlan plan = plans.get(index);
            ClaimedTable table = tables.get(index);
            destinations.add(new Destination(
                    plan, operations.written(plan), operations.of(plan), table.journal(), this::allowance));
            loads.put(table.journal(), new TableLoad(table.input(), destinations.get(index), context));
        }
        var setup = new TableSetup(destinations, deferredConstraints, operations, context);
        write(List.copyOf(loads.values()), setup);
        context.sharing()
                .finish(
                        setup::buildIndexes,
                        () -> session.atomically(() -> {
                            if (parentsFirst.get(0).scope().writes()) {
                                TableSetup.advanceSequences(session, journal);
                            }
                            finish(loads);
                        }));
    }

    private long allowance() {
        return Math.max(0, job.errorLimitOrDefault() - journal.rows().rejected());
    }

    private void write(List<TableLoad> loads, TableSetup setup) {
        var childrenFirst = new ArrayList<>(loads);
        Collections.reverse(childrenFirst);
        try {
            loads.stream().filter(load -> !load.deletes()).forEach(load -> load.load(setup));
            childrenFirst.stream().filter(TableLoad::deletes).forEach(load -> load.load(setup));
        } catch (LoadException | ServerError failure) {
            LoadException fault = Load.asLoadException(failure, job.tableNames());
            if (fault.isFinal() && parentsFirst.get(0).scope() == CommitScope.EACH_PACK) {
                context.sharing().stopOthers(fault);
                setup.buildIndexes();
            }
            throw fault;
        }
        childrenFirst.forEach(TableLoad::prune);
        setup.checkDeferredConstraints();
    }

    private void finish(Map<Journal, TableLoad> loads) {
        loads.keySet().forEach(table -> table.requireTableUnchanged(session));
        context.sessions().readValuesAs(job.formatOrDefault());
        boolean hooked = context.hooks().afterLoad(session, journal);
        for (Journal table : journal.tables()) {
            if (hooked) {
                table.rememberTable(session);
            }
            TableLoad load = loads.get(table);
            Run run = table.run();
            table.finish(
                    session,
                    load == null
                            ? new Journal.Ending(0, null, run.filledColumns(), run.snapshot())
                            : load.ending(hooked));
        }
    }
}
