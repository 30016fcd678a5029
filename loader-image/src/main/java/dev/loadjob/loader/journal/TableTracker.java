package dev.loadjob.loader.journal;

import dev.loadjob.loader.plan.TableShape;
import dev.loadjob.loader.plan.TableStorage;
import dev.loadjob.loader.postgres.Catalog;
import dev.loadjob.loader.postgres.Session;
import dev.loadjob.loader.postgres.TableContents;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/**
 * Keeps the journal true to a table that others rename, truncate and re-create. It does so for every job on the table,
 * since the first to load into an emptied table hides that from the rest.
 */
record TableTracker(JournalSchema schema, JobKey key) {
    private static final String CRASHED =
            "unlogged AND NOT EXISTS (SELECT FROM @unlogged_targets u WHERE (u.job, u.target) = (j.job, j.target))";

    private static final String ROWS_LEFT = """
            SELECT coalesce(sum(r.inserted - r.deleted - r.pruned), 0) FROM @runs r JOIN @jobs j USING (job, target)
            WHERE target = ? AND j.left_rows AND coalesce(r.finished_at, 'infinity') > coalesce(j.emptied_at, '-infinity')""";

    /** What a job last knew of the table. */
    private record Known(
            String job,
            long commits,
            long run,
            boolean finished,
            boolean leftRows,
            boolean crashed,
            boolean outdated,
            TableStorage storage) {}

    TableStorage storage(Session session) {
        Request table = Request.of(
                "to_regclass(?)::oid AS table_oid, c.oid AS storage_oid, c.relfilenode AS storage_file,"
                        + " c.relpersistence = 'u' AS unlogged FROM (SELECT) one LEFT JOIN pg_class c ON c.oid = "
                        + Catalog.STORAGE,
                key.target(),
                key.target());
        return Request.joined("SELECT %s AS database_id, %s", schema.databaseId(), table)
                .query(session, TableTracker::storage)
                .get(0);
    }

    /** Moves what is stored under the table's former names to its present one, unless a job has rows under both. */
    void followRename(Session session, TableStorage now) {
        String sql = """
                SELECT job, target FROM @jobs j WHERE database_id = ? AND table_oid = ?::bigint::oid AND target <> ?
                  AND NOT EXISTS (SELECT FROM @jobs WHERE job = j.job AND target = ?) ORDER BY job FOR UPDATE""";
        List<JobKey> renamed = session.query(
                schema.sql(sql),
                row -> new JobKey(row.getString(1), row.getString(2)),
                now.databaseId(),
                now.table(),
                key.target(),
                key.target());
        for (JobKey old : renamed) {
            DeferredIndexes.followRename(session, schema, old, key.target());
            for (String table :
                    List.of("@jobs", "@journal", "@runs", "@rejects", "@deferred_indexes", "@unlogged_targets")) {
                session.update(
                        schema.sql("UPDATE " + table + " SET target = ? WHERE " + JobKey.MATCH),
                        key.target(),
                        old.job(),
                        old.target());
            }
        }
    }

    /** Notes, for each job, whether the table has been emptied since it left rows there. */
    void check(Session session, TableShape table, TableStorage now) {
        List<Known> jobs = Request.joined(
                        "SELECT *, %s AS outdated, %s",
                        storageColumns("IS DISTINCT FROM", now),
                        Request.of(schema.sql(CRASHED + " AS crashed FROM @jobs j WHERE target = ?"), key.target()))
                .query(session, TableTracker::known);
        boolean empty = jobs.stream().anyMatch(Known::leftRows) && new Catalog(session).isEmpty(table);
        List<Known> emptied = jobs.stream()
                .filter(job -> job.leftRows() && (empty || job.crashed() || wasEmptied(session, table, job, now)))
                .toList();
        for (Known job : jobs) {
            if ((emptied.contains(job) || job.crashed() || job.outdated()) && hold(session, job)) {
                if (emptied.contains(job)) {
                    markEmptied(session, job, now.since(job.storage()) != TableStorage.Change.NONE && !job.finished());
                }
                remember(session, job.job(), now);
            }
        }
    }

    /** For a table that has rows again. */
    private boolean wasEmptied(Session session, TableShape table, Known job, TableStorage now) {
        TableStorage.Change change = now.since(job.storage());
        if (change == TableStorage.Change.NONE) {
            return false;
        }
        if (!table.readable()) {
            return !job.finished();
        }
        var contents = new TableContents(session, table);
        TableContents.Origin origin = change == TableStorage.Change.NEW_FILE
                ? contents.originOfRows(now.relation())
                : TableContents.Origin.WITH_THE_FILE;
        return switch (origin) {
            case OLDER -> false;
            case NEWER -> true;
            case WITH_THE_FILE ->
                !contents.hasAtLeast(session.queryOne(schema.sql(ROWS_LEFT), row -> row.getLong(1), key.target()));
        };
    }

    /** Locks a job's row, unless that job has committed since it was read, and so knows better. */
    private boolean hold(Session session, Known job) {
        return session.holds(
                schema.sql("EXISTS (SELECT FROM @jobs WHERE " + JobKey.MATCH + " AND commits = ? FOR UPDATE)"),
                job.job(),
                key.target(),
                job.commits());
    }

    private void markEmptied(Session session, Known job, boolean midRun) {
        session.update(
                schema.sql("UPDATE @jobs SET left_rows = false, emptied_at = clock_timestamp() WHERE " + JobKey.MATCH),
                job.job(),
                key.target());
        if (job.crashed() || midRun) {
            session.update(
                    schema.sql("UPDATE @journal SET lost = true WHERE " + JobKey.MATCH
                            + " AND (? OR run = ?) AND NOT lost"),
                    job.job(),
                    key.target(),
                    job.crashed(),
                    job.run());
        }
    }

    /** Takes the table as it is now for the one that the job knows, as after its own hook. */
    void remember(Session session, String job, TableStorage now) {
        Request.joined(
                        "%s SET %s WHERE %s",
                        Request.of(schema.sql("UPDATE @jobs")),
                        storageColumns("=", now),
                        Request.of(JobKey.MATCH, job, key.target()))
                .update(session);
        if (now.unlogged()) {
            session.update(
                    schema.sql("INSERT INTO @unlogged_targets VALUES (?, ?) ON CONFLICT DO NOTHING"),
                    job,
                    key.target());
        }
    }

    /** SQL that compares or assigns the columns in which a job keeps the table's storage. */
    private static Request storageColumns(String operator, TableStorage storage) {
        return Request.of(
                "(database_id, table_oid, storage_oid, storage_file, unlogged) " + operator
                        + " (?, ?::bigint::oid, ?::bigint::oid, ?::bigint::oid, ?)",
                storage.databaseId(),
                storage.table(),
                storage.relation(),
                storage.file(),
                storage.unlogged());
    }

    private static Known known(ResultSet row) throws SQLException {
        return new Known(
                row.getString("job"),
                row.getLong("commits"),
                row.getLong("run"),
                row.getBoolean("finished"),
                row.getBoolean("left_rows"),
                row.getBoolean("crashed"),
                row.getBoolean("outdated"),
                storage(row));
    }

    private static TableStorage storage(ResultSet row) throws SQLException {
        return new TableStorage(
                row.getString("database_id"),
                row.getLong("table_oid"),
                row.getLong("storage_oid"),
                row.getLong("storage_file"),
                row.getBoolean("unlogged"));
    }
}
