package dev.loadjob.loader.engine;

import dev.loadjob.api.LoadJobSpec;
import dev.loadjob.api.LoadReason;
import dev.loadjob.api.Mode;
import dev.loadjob.loader.journal.JobKey;
import dev.loadjob.loader.journal.Journal;
import dev.loadjob.loader.journal.JournalSchema;
import dev.loadjob.loader.plan.TableShape;
import dev.loadjob.loader.postgres.Catalog;
import dev.loadjob.loader.postgres.Hooks;
import dev.loadjob.loader.postgres.Session;
import dev.loadjob.loader.record.Fault;
import dev.loadjob.protocol.Assignment;

/** The table as an attempt finds it, and the job's journal, claimed and checked against that table. */
record Takeover(TableShape table, Journal journal) {

    static Takeover of(Assignment assignment, Session session) {
        LoadJobSpec spec = assignment.spec();
        var catalog = new Catalog(session);
        boolean mayCreateTable = spec.beforeLoad() != null
                && !spec.dryRunOrDefault()
                && catalog.resolve(spec.target().table()).isEmpty();
        Takeover takeover = mayCreateTable
                ? session.atomically(() -> claimAfterBeforeLoad(assignment, session))
                : claim(assignment, session);
        if (!assignment.scheduled() && takeover.journal.run().leftRows() && catalog.isEmpty(takeover.table)) {
            takeover.answerEmptiedTable(spec.modeOrDefault(), session);
        }
        return takeover;
    }

    private static Takeover claimAfterBeforeLoad(Assignment assignment, Session session) {
        Hooks.run(session, "beforeLoad", assignment.spec().beforeLoad());
        Takeover takeover = claim(assignment, session);
        takeover.journal.update(session, run -> run.asOpened(run.leftRows()));
        return takeover;
    }

    private static Takeover claim(Assignment assignment, Session session) {
        LoadJobSpec spec = assignment.spec();
        TableShape table = new Catalog(session).read(spec.target().table());
        var key = new JobKey(Load.jobName(assignment), table.name());
        var schema = new JournalSchema(spec.target().journalSchemaOrDefault());
        if (spec.dryRunOrDefault()) {
            schema = schema.temporaryCopy(session, key);
        } else {
            schema.prepare(session);
        }
        boolean appends = spec.modeOrDefault() == Mode.Append;
        return new Takeover(
                table, Journal.claim(session, schema, key, assignment.runId(), spec.reloadTokenOrDefault(), appends));
    }

    /** Someone has emptied the table since the job filled it. Only an append can't tell whether to fill it again. */
    private void answerEmptiedTable(Mode mode, Session session) {
        if (journal.run().finished() || mode == Mode.Update || mode == Mode.Delete) {
            return;
        }
        if (mode == Mode.Append) {
            throw new Fault(
                    LoadReason.TargetEmptied,
                    "%s is empty, though this job has loaded rows into it; change reloadToken to load every file again."
                            .formatted(table.name()));
        }
        journal.forget(session, journal.files());
    }
}
