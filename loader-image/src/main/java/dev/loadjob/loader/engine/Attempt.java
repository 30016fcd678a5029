package dev.loadjob.loader.engine;

import dev.loadjob.api.LoadJobSpec;
import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.exits.ExitChain;
import dev.loadjob.loader.journal.Journal;
import dev.loadjob.loader.pack.spelling.Spellings;
import dev.loadjob.loader.plan.Mapper;
import dev.loadjob.loader.plan.SessionDemand;
import dev.loadjob.loader.plan.TableShape;
import dev.loadjob.loader.postgres.Backends;
import dev.loadjob.loader.postgres.Catalog;
import dev.loadjob.loader.postgres.Logon;
import dev.loadjob.loader.postgres.Replication;
import dev.loadjob.loader.postgres.ServerError;
import dev.loadjob.loader.postgres.Session;
import dev.loadjob.loader.record.Fault;
import dev.loadjob.loader.source.Source;
import dev.loadjob.loader.source.SourceFile;
import dev.loadjob.loader.source.Sources;
import dev.loadjob.protocol.Assignment;
import java.util.List;

/** One attempt, from logon to the last commit. It throws whatever ends it early. */
final class Attempt {
    private final Assignment assignment;
    private final LoadJobSpec spec;
    private final Surroundings surroundings;
    private final Logon logon;
    private final Backends backends;
    private final Scoreboard scoreboard;

    Attempt(Assignment assignment, Surroundings surroundings, Logon logon, Backends backends, Scoreboard scoreboard) {
        this.assignment = assignment;
        this.spec = assignment.spec();
        this.surroundings = surroundings;
        this.logon = logon;
        this.backends = backends;
        this.scoreboard = scoreboard;
    }

    void run() {
        Spellings.zone(spec.formatOrDefault());
        try (Source source = Sources.open(spec.source(), surroundings.sources());
                ExitChain exits = ExitChain.load(spec.exitsOrDefault(), surroundings.exits(), surroundings.output())) {
            List<SourceFile> files = source.files();
            scoreboard.listed(files);
            var demand = new SessionDemand(spec, assignment.sessions(), files.size(), scoreboard.bytesTotal());

            logon.require(1);
            Session session = logon.first();
            backends.takeOver(session);
            logon.require(demand.least());
            if (spec.maxReplicationLag() != null) {
                Replication.requireVisibleLag(session);
            }
            if (spec.dryRunOrDefault()) {
                // Never committed, so not even the journal's tables are left behind.
                session.begin();
            }
            Takeover takeover = logon.requestDuring(demand.most(), () -> Takeover.of(assignment, session));
            logon.keep(demand.most(takeover.table()));
            scoreboard.follow(takeover.journal(), session);
            scoreboard.loggedOn(logon.sessions().size());

            load(files, new Inspection(spec, exits, surroundings.output() != null), takeover);
        }
    }

    private void load(List<SourceFile> files, Inspection inspection, Takeover takeover) {
        Session session = logon.first();
        Journal journal = takeover.journal();
        TableShape table = takeover.table();
        var reading = new Reading(spec, new Mapper(spec, table, inspection.fieldsUsed()));
        boolean atomic = spec.modeOrDefault().isAtomic();

        if (journal.run().finished() || (atomic && reading.areAllAsLoaded(files, journal))) {
            for (SourceFile file : files) {
                inspection.replay(reading, file, Long.MAX_VALUE);
                scoreboard.settled(file);
            }
            if (!journal.run().finished()) {
                journal.update(session, run -> run.asFinished(0, run.leftRows()));
            }
        } else if (atomic) {
            loadAllOrNothing(files, inspection, takeover);
        } else {
            loadInPacks(
                    files, inspection, new Destination(spec, reading.mapper(), journal, logon, scoreboard), reading);
        }
        scoreboard.estimated(inspection.boundaries(session, table));
    }

    /** Packs commit as savepoints of one transaction, which ends with the connection unless it gets this far. */
    private void loadAllOrNothing(List<SourceFile> files, Inspection inspection, Takeover takeover) {
        Session session = logon.first();
        Journal journal = takeover.journal();
        session.begin();
        scoreboard.provisional(true);
        journal.forget(session, journal.files());
        scoreboard.follow(journal, session);
        TableShape table = Destination.runBeforeLoad(spec, takeover.table(), journal, session)
                ? new Catalog(session).read(spec.target().table())
                : takeover.table();
        var reading = new Reading(spec, new Mapper(spec, table, inspection.fieldsUsed()));
        var destination = new Destination(spec, reading.mapper(), journal, logon, scoreboard);
        feed(files, inspection, destination, reading);
        destination.finish();
        session.commit();
        scoreboard.provisional(false);
    }

    private void loadInPacks(List<SourceFile> files, Inspection inspection, Destination destination, Reading reading) {
        try {
            feed(files, inspection, destination, reading);
        } catch (Fault | ServerError failure) {
            LoadReason reason = failure instanceof ServerError error ? error.reason() : ((Fault) failure).reason();
            if (reason.kind() == LoadReason.Kind.JOB) {
                destination.abandon();
            }
            throw failure;
        }
        destination.finish();
    }

    private void feed(List<SourceFile> files, Inspection inspection, Destination destination, Reading reading) {
        try (var pipeline = new Pipeline(spec, logon, destination, scoreboard)) {
            new Feed(spec, reading, inspection, destination, pipeline, scoreboard).run(files);
        }
    }
}
