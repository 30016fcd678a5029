package dev.loadjob.loader.journal;

import dev.loadjob.api.LoadReason;
import dev.loadjob.api.Rows;
import dev.loadjob.loader.plan.FileEntry;
import dev.loadjob.loader.plan.TableShape;
import dev.loadjob.loader.postgres.Catalog;
import dev.loadjob.loader.postgres.ServerError;
import dev.loadjob.loader.postgres.Session;
import dev.loadjob.loader.record.Fault;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One loader's hold on a job's journal.
 *
 * <p>Nothing commits through it once another loader has claimed the job. One thread writes at a time; any may read.
 */
public final class Journal {
    private static final String CLAIM = """
            INSERT INTO @jobs AS j (job, target) VALUES (?, ?)
            ON CONFLICT (job, target) DO UPDATE SET epoch = j.epoch + 1 RETURNING *""";

    private static final String START_RUN = """
            UPDATE @jobs SET run = run + 1, run_id = ?, opened = false, finished = false, pruned = 0,
              left_rows = left_rows AND reload_token = ?, reload_token = ?
            WHERE job = ? AND target = ? RETURNING *""";

    /** A count of commits that differs from ours means that the server has lost one, as in a failover. */
    private static final String FENCE = """
            UPDATE @jobs SET commits = commits + 1, updated_at = now(), run_id = ?, opened = ?, finished = ?, pruned = ?,
              left_rows = ?, numbered_columns = ?
            WHERE job = ? AND target = ? AND epoch = ? AND commits = ? RETURNING\s""" + Catalog.SIGNATURE;

    private final JournalSchema schema;
    private final JobKey key;
    private final FileEntries files;
    private final Rejects rejects;
    private final Map<String, FileEntry> entries = new ConcurrentHashMap<>();
    private volatile Run run;
    private volatile Rows rows = Rows.NONE;

    private Journal(JournalSchema schema, JobKey key, Run run) {
        this.schema = schema;
        this.key = key;
        this.run = run;
        this.files = new FileEntries(schema, key, run.reloadToken());
        this.rejects = new Rejects(schema, key);
    }

    /**
     * Shuts every other loader out, and reads where the job stands. The update waits for a commit that is under way,
     * which a plain read would miss.
     *
     * @param tokensRemember whether going back to an earlier reloadToken finds its files still loaded
     */
    public static Journal claim(
            Session session, JournalSchema schema, JobKey key, String runId, String token, boolean tokensRemember) {
        try {
            return session.atomically(() -> {
                Run found = session.queryOne(schema.sql(CLAIM), Run::read, key.job(), key.target());
                Run run = found.continuesAs(runId, token)
                        ? found
                        : session.queryOne(
                                schema.sql(START_RUN), Run::read, runId, token, token, key.job(), key.target());
                var journal = new Journal(schema, key, run.withId(runId));
                if (!tokensRemember && !found.reloadToken().equals(token)) {
                    journal.files.deleteAll(session);
                }
                journal.files.read(session).forEach(entry -> journal.entries.put(entry.file(), entry));
                journal.recount();
                return journal;
            });
        } catch (ServerError error) {
            throw schema.explain(session, error);
        }
    }

    public Run run() {
        return run;
    }

    /** The run's counters, over all its attempts. */
    public Rows rows() {
        return rows.plus(new Rows(0, 0, 0, 0, 0, 0, 0, run.pruned()));
    }

    public @Nullable FileEntry entry(String file) {
        return entries.get(file);
    }

    public List<String> files() {
        return List.copyOf(entries.keySet());
    }

    public Rejects rejects() {
        return rejects;
    }

    public DeferredIndexes deferredIndexes() {
        return new DeferredIndexes(schema, key);
    }

    /**
     * Commits the caller's transaction, so that a pack's rows, position and rejects are stored together or not at all.
     *
     * @param table as it was when the rows were encoded. Binary COPY can't tell an int8 from a float8, so the types
     *     are checked here, under the lock that the rows took.
     */
    public void commitPack(Session session, Checkpoint checkpoint, TableShape table) {
        FileEntry entry = advanced(entries.get(checkpoint.file()), checkpoint);
        rejects.add(session, run.number(), checkpoint.rejects());
        Run next = run.after(checkpoint.rows());
        // Within an outer transaction only the last position can ever count, and each version of a row would slow the
        // next.
        boolean provisional = session.isNested();
        Request check = provisional ? Request.of("SELECT " + Catalog.SIGNATURE, key.target()) : fence(next);
        String signature =
                send(session, provisional && !checkpoint.finished() ? check : check.along(files.writing(entry)));
        if (!table.signature().equals(signature)) {
            throw new Fault(LoadReason.TableChanged, "The columns of " + table.name() + " changed during the load.");
        }
        session.commit();
        run = provisional ? next : next.committed();
        entries.put(entry.file(), entry);
        rows = rows.plus(checkpoint.rows());
    }

    /** Makes the files count as never loaded, and takes them out of this run's counters and rejects. */
    public void forget(Session session, Collection<String> forgotten) {
        update(session, same -> {
            files.delete(session, forgotten);
            rejects.delete(session, run.number(), forgotten);
            return same;
        });
        forgotten.forEach(entries::remove);
        recount();
    }

    /** Does some work, and stores the state of the run that it returns, in one transaction. */
    public void update(Session session, UnaryOperator<Run> work) {
        run = session.atomically(() -> {
            Run next = work.apply(run);
            send(session, fence(next));
            return next.committed();
        });
    }

    private FileEntry advanced(@Nullable FileEntry before, Checkpoint checkpoint) {
        long number = run.number();
        boolean carriesOn =
                before != null && (before.run() == number || before.position().equals(checkpoint.position()));
        return new FileEntry(
                checkpoint.file(),
                checkpoint.stamp(),
                checkpoint.mapping(),
                checkpoint.position(),
                Math.max(checkpoint.passedOver(), before == null ? 0 : before.passedOver()),
                checkpoint.finished(),
                before == null ? number : before.firstRun(),
                before != null && carriesOn ? before.run() : number,
                before != null && carriesOn ? before.rows().plus(checkpoint.rows()) : checkpoint.rows());
    }

    /** Writes the run's state unless another loader has the job, and gives the table's present signature. */
    private Request fence(Run next) {
        return Request.of(
                schema.sql(FENCE),
                next.id(),
                next.opened(),
                next.finished(),
                next.pruned(),
                next.leftRows(),
                next.numberedColumns().toArray(new String[0]),
                key.job(),
                key.target(),
                run.epoch(),
                run.commits(),
                key.target());
    }

    private static String send(Session session, Request fenced) {
        List<String> signature = session.query(
                fenced.sql(),
                row -> String.valueOf(row.getString(1)),
                fenced.parameters().toArray());
        if (signature.isEmpty()) {
            throw new Fault(
                    LoadReason.DatabaseBusy,
                    "The journal is not where this loader left it: another has taken over, or the server has failed over.");
        }
        return signature.get(0);
    }

    private void recount() {
        rows = entries.values().stream()
                .filter(entry -> entry.run() == run.number())
                .map(FileEntry::rows)
                .reduce(Rows.NONE, Rows::plus);
    }
}
