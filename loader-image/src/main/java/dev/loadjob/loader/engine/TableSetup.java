package dev.loadjob.loader.engine;

import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.executor.Destination;
import dev.loadjob.loader.journal.JobJournal;
import dev.loadjob.loader.journal.Journal;
import dev.loadjob.loader.plan.CommitScope;
import dev.loadjob.loader.plan.Mapping;
import dev.loadjob.loader.plan.TablePlan;
import dev.loadjob.loader.plan.TableShape;
import dev.loadjob.loader.postgres.Catalog;
import dev.loadjob.loader.postgres.ServerError;
import dev.loadjob.loader.postgres.Session;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.write.Sequences;
import dev.loadjob.loader.write.TableOperations;
import java.util.List;

/** Readies a job's tables before the first record, and leaves them fit for use after the last. No pack may be under way. */
final class TableSetup {
    private final List<Destination> destinations;
    private final List<String> deferredConstraints;
    private final TableOperations operations;
    private final RunContext context;
    private final Session session;
    private boolean open;

    TableSetup(
            List<Destination> destinations,
            List<String> deferredConstraints,
            TableOperations operations,
            RunContext context) {
        this.deferredConstraints = deferredConstraints;
        this.destinations = destinations;
        this.operations = operations;
        this.context = context;
        this.session = context.session();
    }

    boolean isOpenFor(Destination destination, Mapping mapping) {
        return open
                && destination
                        .journal()
                        .run()
                        .numberedColumns()
                        .containsAll(sequences(destination).suppliedBy(mapping));
    }

    /** Gets ready for a table's records with this mapping. */
    void openFor(Destination destination, Mapping mapping) {
        TablePlan plan = destination.plan();
        if (plan.scope() == CommitScope.EACH_PACK && mapping.needsFileOrder(plan.table())) {
            context.sessions().limit(context.fewestSessions());
        }
        List<String> supplied = sequences(destination).suppliedBy(mapping);
        if (!supplied.isEmpty()) {
            sequences(destination).requireRights(session, supplied);
            context.sharing().exclusively(() -> destination.journal().addNumberedColumns(session, supplied));
        }
        open();
    }

    void open() {
        if (open) {
            return;
        }
        if (!context.journal().run().opened()) {
            context.sharing().exclusively(this::runBeforeLoad);
            destinations.forEach(TableSetup::requireAsPlanned);
        }
        destinations.stream()
                .filter(destination -> destination.plan().writes().deferIndexes())
                .forEach(destination -> context.sharing().exclusively(() -> deferIndexes(destination.journal())));
        if (!deferredConstraints.isEmpty()) {
            session.execute("SET CONSTRAINTS " + String.join(", ", deferredConstraints) + " DEFERRED");
        }
        operations.prepare(session, context.collector()::heldUpBy);
        if (!operations.canShareWork()) {
            context.sessions().limit(1);
        }
        destinations.stream()
                .filter(destination -> destination.plan().mode().ownsTable())
                .forEach(destination -> destination.journal().rememberTable(session));
        open = true;
    }

    /** Another loader may just have done so. */
    private void runBeforeLoad() {
        if (!context.journal().run().opened()) {
            context.hooks().beforeLoad(session, context::journal);
        }
    }

    private static void requireAsPlanned(Destination destination) {
        TableShape planned = destination.plan().table();
        if (destination.journal().hasDroppedEntries()
                || !destination.journal().table().isLike(planned)) {
            throw new LoadException(LoadReason.TableChanged, "beforeLoad has changed " + planned.name() + ".");
        }
    }

    private void deferIndexes(Journal journal) {
        if (new Catalog(session).isEmpty(journal.table())) {
            journal.fenced(
                    session,
                    () -> context.collector()
                            .indexesDeferred(journal.deferredIndexes().defer(session)));
        }
    }

    void checkDeferredConstraints() {
        try {
            if (!deferredConstraints.isEmpty()) {
                session.execute("SET CONSTRAINTS ALL IMMEDIATE");
            }
        } catch (ServerError error) {
            throw error.asLoadException("satisfy the foreign keys that form a cycle");
        }
    }

    /** This and the next are due whether or not the load got to its end. */
    void buildIndexes() {
        new IndexBuilders(context.journal().deferredIndexes(), context.sessions(), context.collector()).restoreAll();
    }

    static void advanceSequences(Session session, JobJournal journal) {
        for (Journal table : journal.tables()) {
            new Sequences(table.table()).advance(session, table.run().numberedColumns());
        }
    }

    private static Sequences sequences(Destination destination) {
        return new Sequences(destination.plan().table());
    }
}
