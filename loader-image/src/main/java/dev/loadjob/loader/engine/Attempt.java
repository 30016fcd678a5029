package dev.loadjob.loader.engine;

import dev.loadjob.api.LoadJobSpec;
import dev.loadjob.api.LoadReason;
import dev.loadjob.api.OnFileChanged;
import dev.loadjob.loader.executor.Sleep;
import dev.loadjob.loader.journal.DeferredIndexes;
import dev.loadjob.loader.journal.FileEntries;
import dev.loadjob.loader.journal.GroupMember;
import dev.loadjob.loader.journal.JobJournal;
import dev.loadjob.loader.journal.JobRecords;
import dev.loadjob.loader.journal.JournalSchema;
import dev.loadjob.loader.journal.Membership;
import dev.loadjob.loader.journal.RunRequest;
import dev.loadjob.loader.plan.CommitScope;
import dev.loadjob.loader.plan.SessionDemand;
import dev.loadjob.loader.plan.TableOrder;
import dev.loadjob.loader.plan.TablePlan;
import dev.loadjob.loader.plan.TableShape;
import dev.loadjob.loader.postgres.Backends;
import dev.loadjob.loader.postgres.Catalog;
import dev.loadjob.loader.postgres.Logon;
import dev.loadjob.loader.postgres.Replication;
import dev.loadjob.loader.postgres.ServerError;
import dev.loadjob.loader.postgres.Session;
import dev.loadjob.loader.postgres.SessionPool;
import dev.loadjob.loader.postgres.TableDefinitions;
import dev.loadjob.loader.reading.FileOpener;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.report.ReportCollector;
import dev.loadjob.loader.source.SourceFile;
import dev.loadjob.protocol.Assignment;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One attempt, from logon to the last commit. It throws whatever ends it early. */
final class Attempt {
    private final Assignment assignment;
    private final LoadJobSpec spec;
    private final CommitScope scope;
    private final RunHooks hooks;
    private final JournalSchema schema;
    private final LoadEnvironment environment;
    private final Logon logon;
    private final Backends backends;
    private final @Nullable GroupMember member;
    private final Membership membership;
    private final GrantedSessions granted;
    private final ReportCollector collector;

    Attempt(
            Assignment assignment,
            LoadEnvironment environment,
            Logon logon,
            Backends backends,
            @Nullable GroupMember member,
            GrantedSessions granted,
            ReportCollector collector) {
        this.granted = granted;
        this.assignment = assignment;
        this.spec = assignment.spec();
        this.scope = CommitScope.of(spec, environment.sources().isAllOrNothing());
        this.hooks = RunHooks.of(spec, scope);
        this.schema = new JournalSchema(spec.target().journalSchemaOrDefault());
        this.environment = environment;
        this.logon = logon;
        this.backends = backends;
        this.member = member;
        this.membership = member == null ? new Membership() : member;
        this.collector = collector;
    }

    void restoreIndexes() {
        logon.require(1);
        collector.loggedOn(1);
        collector.indexesPending(List.of());
        if (schema.exists(logon.first())) {
            DeferredIndexes indexes = new JobRecords(schema, Load.jobName(assignment)).deferredIndexes(logon.first());
            new IndexBuilders(indexes, new SessionPool(logon, 1), collector).restoreAll();
        }
    }

    void run(boolean cautious) {
        try (Inputs inputs = Inputs.open(spec, environment, collector);
                var archiver = new Archiver(spec, environment.sources())) {
            inputs.absence().ifPresent(absence -> allowOrThrow(absence, inputs));
            run(inputs, archiver, cautious);
            while (!archiver.catchUp()) {
                collector.doing("Waiting to archive files that were written a moment ago.");
                Sleep.pause(Duration.ofMillis(200));
            }
        }
    }

    /** A scheduled job that has loaded before may find no file, though not just part of a snapshot. */
    private void allowOrThrow(LoadException absence, Inputs inputs) {
        if (!assignment.scheduled() || (spec.ownsAnyTable() && !inputs.isEmpty())) {
            throw absence;
        }
        logon.require(1);
        if (!new JobRecords(schema, Load.jobName(assignment)).hasLoaded(logon.first())) {
            throw absence;
        }
    }

    void run(Inputs inputs, Archiver archiver, boolean cautious) {
        List<TableInput> tables = inputs.tables();
        archiver.check(tables);
        collector.listed(tables.stream().map(TableInput::files).toList());
        int allowed = granted.enter();
        if (allowed == 0) {
            throw LoadException.stopped();
        }
        var demand = new SessionDemand(spec, scope, allowed, collector.filesTotal(), collector.bytesTotal());
        Session session = logOn(demand);
        if (inputs.isEmpty()) {
            if (!spec.target().createOrDefault() && hooks.before() == null) {
                tables.forEach(table -> new Catalog(session).read(table.table()));
            }
            collector.loggedOn(1);
            collector.sourceIsEmpty();
            return;
        }
        Sharing sharing = member == null
                ? new Sharing()
                : new SharedRun(
                        member,
                        spec.parallelismOrDefault(),
                        logon,
                        backends,
                        collector,
                        tables.get(0).mustYield());
        sharing.takePart(() -> claimAndLoad(tables, archiver, demand, sharing, cautious));
    }

    private void claimAndLoad(
            List<TableInput> tables, Archiver archiver, SessionDemand demand, Sharing sharing, boolean cautious) {
        Session session = logon.first();
        JobJournal journal = logon.requestDuring(
                demand.atFirst(), () -> membership.exclusively(session, () -> claim(session, tables)));
        collector.claimed(journal);
        sharing.claimed(journal);
        collector.readRejects(session);
        IndexBuilders.pending(journal.deferredIndexes(), session, collector);
        boolean compares =
                spec.ownsAnyTable() && !journal.run().finished() && spec.onFileChanged() != OnFileChanged.Skip;
        try {
            load(tables, journal, demand, sharing, cautious);
        } catch (LoadException | ServerError failure) {
            LoadException fault = Load.asLoadException(failure, spec.tableNames());
            if (fault.isFinal() && scope.writes()) {
                sharing.end(() -> fail(journal, fault));
            }
            throw fault;
        }
        if (scope.writes()) {
            // One loader at a time, or two would each move a copy.
            membership.exclusively(session, () -> {
                archiver.archive(tables, journal, session, compares);
                return true;
            });
        }
    }

    /** Packs of this attempt, or of an earlier one, may have left rows. */
    private void fail(JobJournal journal, LoadException fault) {
        Session session = logon.first();
        try {
            if (scope == CommitScope.EACH_PACK) {
                session.atomically(() -> TableSetup.advanceSequences(session, journal));
            }
        } catch (ServerError error) {
            // If the role has lost its rights, the fault says which to grant.
            if (!error.isDenied()) {
                throw error;
            }
        }
        journal.fail(session, fault);
    }

    private Session logOn(SessionDemand demand) {
        logon.require(1);
        Session session = logon.first();
        backends.takeOver(session);
        logon.require(demand.least());
        if (spec.maxReplicationLag() != null) {
            Replication.requireVisibleLag(session);
        }
        if (!scope.writes()) {
            // Never committed, so not even the journal's tables are left behind.
            session.begin();
        }
        return session;
    }

    private JobJournal claim(Session session, List<TableInput> tables) {
        var catalog = new Catalog(session);
        Supplier<JobJournal> claim = () -> {
            tables.forEach(new SchemaChanges(session, collector)::createIfMissing);
            var claims = new LinkedHashMap<String, JobJournal.Claim>();
            for (TableInput input : tables) {
                TableShape table = catalog.read(input.table());
                if (claims.put(table.name(), claimFor(session, input, table)) != null) {
                    throw new LoadException(
                            LoadReason.InvalidSpec,
                            "spec.tables has two entries for %s; give one entry a path that matches both, such as {a,b}.csv."
                                    .formatted(table.name()));
                }
            }
            return JobJournal.claim(
                    session,
                    scope.writes() ? schema.prepare(session) : schema.temporaryCopy(session, claims.keySet()),
                    Load.jobName(assignment),
                    membership,
                    List.copyOf(claims.values()));
        };
        catalog.blocker(tables.stream().map(TableInput::table).toList()).ifPresent(collector::heldUpBy);
        boolean mayCreateTable = hooks.before() != null
                && tables.stream()
                        .anyMatch(input -> catalog.resolve(input.table()).isEmpty());
        return mayCreateTable ? hooks.beforeLoad(session, claim) : claim.get();
    }

    private JobJournal.Claim claimFor(Session session, TableInput input, TableShape table) {
        var request = new RunRequest(
                assignment.runId(),
                assignment.run(),
                spec.reloadTokenOrDefault(),
                input.spec().modeOrDefault(),
                input.spec().mayRepeatRecords(),
                input.source(),
                SourceFile.names(input.files()));
        return new JobJournal.Claim(table, request, journal -> {
            TablePlan plan = new ClaimedTable(input, journal, scope, assignment.scheduled()).plan();
            return new Duplicates(new FileOpener(plan), journal, FileEntries.Lender.of(session))
                    .anyBelongsToRun(input.files());
        });
    }

    private void load(
            List<TableInput> inputs, JobJournal journal, SessionDemand demand, Sharing sharing, boolean cautious) {
        Session session = logon.first();
        List<String> names =
                journal.tables().stream().map(table -> table.table().name()).toList();
        TableOrder order = TableOrder.of(names, new TableDefinitions(session).referencesAmong(names));
        // A constraint can be deferred only to the end of a transaction.
        CommitScope needed = scope.writes() && !order.deferred().isEmpty() ? CommitScope.WHOLE_LOAD : scope;
        List<ClaimedTable> tables = order.tables().stream()
                .map(names::indexOf)
                .map(index -> new ClaimedTable(
                        inputs.get(index), journal.tables().get(index), needed, assignment.scheduled()))
                .toList();
        sharing.check(tables, environment.output() != null);
        int usable = tables.stream()
                .mapToInt(table -> demand.usable(table.journal().table()))
                .max()
                .orElseThrow();
        var sessions = new SessionPool(logon, needed == scope ? usable : 1);
        if (needed.isOneTransaction()) {
            sessions.keepWorkOnFirst();
        }
        granted.loggedOn(sessions);
        collector.loggedOn(sessions.size());
        var context = new RunContext(
                sessions, tables.size() == 1 ? demand.least() : usable, journal, sharing, hooks, collector, cautious);
        new RunLoad(tables, scope.writes() ? order.deferred() : List.of(), spec, context).run();
        ClaimedTable first = tables.get(0);
        collector.estimated(
                first.input().inspector().boundaries(session, first.journal().table(), spec.formatOrDefault()));
    }
}
