package dev.loadjob.loader.engine;

import dev.loadjob.api.LoadJobSpec;
import dev.loadjob.api.LoadReason;
import dev.loadjob.api.Mode;
import dev.loadjob.api.Rows;
import dev.loadjob.loader.journal.Journal;
import dev.loadjob.loader.plan.Mapper;
import dev.loadjob.loader.plan.Mapping;
import dev.loadjob.loader.plan.TableShape;
import dev.loadjob.loader.postgres.Catalog;
import dev.loadjob.loader.postgres.Hooks;
import dev.loadjob.loader.postgres.Logon;
import dev.loadjob.loader.postgres.Session;
import dev.loadjob.loader.record.Fault;
import dev.loadjob.loader.write.Pruning;
import dev.loadjob.loader.write.Rehearsal;
import dev.loadjob.loader.write.Removal;
import dev.loadjob.loader.write.Replacement;
import dev.loadjob.loader.write.Sequences;
import dev.loadjob.loader.write.WholeTable;
import java.util.Collection;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * The table and journal that a run writes to, and all that it does to them before its first record and after its last.
 * Those steps borrow the sessions, so no pack may be under way.
 */
final class Destination {
    private final LoadJobSpec spec;
    private final TableShape table;
    private final TableShape written;
    private final WholeTable wholeTable;
    private final Journal journal;
    private final Logon logon;
    private final Session session;
    private final Scoreboard scoreboard;
    private final Sequences sequences;
    private boolean open;

    Destination(LoadJobSpec spec, Mapper mapper, Journal journal, Logon logon, Scoreboard scoreboard) {
        this.spec = spec;
        this.table = mapper.table();
        this.journal = journal;
        this.logon = logon;
        this.session = logon.first();
        this.scoreboard = scoreboard;
        this.sequences = new Sequences(table);
        Removal removal = spec.dryRunOrDefault() ? Removal.COUNTED : Removal.REAL;
        WholeTable mode = switch (spec.modeOrDefault()) {
            case Replace -> new Replacement(table, removal);
            case Sync -> new Pruning(table, mapper.requiredKey(), removal);
            default -> WholeTable.NONE;
        };
        Rehearsal rehearsal = spec.dryRunOrDefault() ? new Rehearsal(session, spec, table, mode) : null;
        this.wholeTable = rehearsal == null ? mode : rehearsal;
        this.written = rehearsal == null ? table : rehearsal.understudy();
    }

    TableShape table() {
        return table;
    }

    /** Where rows go: the table or, in a dry run, its understudy. */
    TableShape written() {
        return written;
    }

    WholeTable wholeTable() {
        return wholeTable;
    }

    Journal journal() {
        return journal;
    }

    /** Runs the hook unless this run has, and says whether it did. */
    static boolean runBeforeLoad(LoadJobSpec spec, TableShape table, Journal journal, Session session) {
        if (journal.run().opened()) {
            return false;
        }
        String hook = spec.dryRunOrDefault() ? null : spec.beforeLoad();
        journal.update(session, run -> {
            Hooks.run(session, "beforeLoad", hook);
            return run.asOpened(run.leftRows() && (hook == null || !new Catalog(session).isEmpty(table)));
        });
        return hook != null;
    }

    boolean isOpenFor(Mapping mapping) {
        return open && journal.run().numberedColumns().containsAll(sequences.suppliedBy(mapping));
    }

    /** Gets ready for records with this mapping. */
    void openFor(Mapping mapping) {
        List<String> supplied = sequences.suppliedBy(mapping);
        if (!supplied.isEmpty()) {
            sequences.requireRights(session, supplied);
            journal.update(
                    session,
                    run -> run.withNumberedColumns(Stream.concat(run.numberedColumns().stream(), supplied.stream())
                            .distinct()
                            .toList()));
        }
        open();
    }

    private void open() {
        if (open) {
            return;
        }
        var catalog = new Catalog(session);
        if (runBeforeLoad(spec, table, journal, session)
                && !catalog.read(table.name()).equals(table)) {
            throw new Fault(LoadReason.TableChanged, "beforeLoad has changed " + table.name() + ".");
        }
        if (spec.target().deferIndexesOrDefault() && !spec.dryRunOrDefault() && catalog.isEmpty(table)) {
            journal.update(session, run -> {
                scoreboard.indexesDeferred(journal.deferredIndexes().defer(session));
                return run;
            });
        }
        wholeTable.prepare(session);
        open = true;
    }

    void forget(Collection<String> files) {
        journal.forget(session, files);
        scoreboard.follow(journal, session);
    }

    /** Ends a load that a fault in the job or its data has stopped, with what it has committed safely on disk. */
    void abandon() {
        tidyUp();
        journal.update(session, run -> run);
    }

    /** Leaves the table fit for use, whether or not the load got to its end. */
    private void tidyUp() {
        if (!spec.dryRunOrDefault()) {
            new IndexBuilders(journal.deferredIndexes(), logon.sessions(), scoreboard).restoreAll();
            sequences.advance(session, journal.run().numberedColumns());
        }
    }

    void finish() {
        if (spec.modeOrDefault().isAtomic()) {
            refuseToEmptyByAccident();
            open();
        }
        tidyUp();
        journal.update(session, run -> {
            OptionalLong pruned = wholeTable.finish(session);
            if (pruned.isEmpty()) {
                scoreboard.pruningSkipped();
            }
            String hook = run.opened() && !spec.dryRunOrDefault() ? spec.afterLoad() : null;
            Hooks.run(session, "afterLoad", hook);
            boolean mayBeEmpty = hook != null || spec.modeOrDefault() != Mode.Append;
            return run.asFinished(
                    pruned.orElse(0), run.leftRows() && !(mayBeEmpty && new Catalog(session).isEmpty(table)));
        });
    }

    private void refuseToEmptyByAccident() {
        Rows rows = journal.rows();
        if (rows.read() == rows.skipped() + rows.rejected() && !spec.allowEmptyOrDefault()) {
            throw new Fault(
                    LoadReason.SourceEmpty,
                    "The source has no records to load, so %s would empty %s; set allowEmpty: true if that is meant."
                            .formatted(spec.modeOrDefault(), table.name()));
        }
    }
}
