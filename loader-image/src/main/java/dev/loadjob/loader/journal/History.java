package dev.loadjob.loader.journal;

import static java.util.Objects.requireNonNull;

import dev.loadjob.api.Mode;
import dev.loadjob.api.Rows;
import dev.loadjob.loader.postgres.Cursor;
import dev.loadjob.loader.postgres.Session;
import dev.loadjob.loader.record.StoredReject;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A job's runs, files and rejects, as the commands list them. Rows are handed over one by one, table by table. */
public record History(JobRecords records, Filter filter, Session session) {
    private static final String RUNS = "SELECT * FROM @runs WHERE " + JobKey.MATCH + " ORDER BY run";

    private static final String FILES = """
            SELECT e.*, e.lost OR coalesce(e.started_at, '-infinity') < j.emptied_at AS emptied
            FROM @journal e JOIN @jobs j USING (job, target, reload_token)
            WHERE job = ? AND target = ? AND (e.position > 0 OR e.finished OR e.error IS NOT NULL)
            ORDER BY e.loaded_at NULLS FIRST, e.file COLLATE "C\"""";

    /** A run's rejects include those that a later load of their file has superseded. */
    private static final String REJECTS = " FROM @rejects WHERE " + JobKey.MATCH
            + " AND coalesce(run = ?::bigint, NOT superseded) AND coalesce(file = ? OR right(file, ?) = ?, true)"
            + " AND coalesce(line = ?::bigint, true)";

    /**
     * Which rows are wanted. The table applies to all lists, and the rest to rejects.
     *
     * @param table with or without its schema
     * @param file with or without its folders
     */
    public record Filter(
            @Nullable String table,
            @Nullable Long run,
            @Nullable String file,
            @Nullable Long line) {
        public static final Filter ALL = new Filter(null, null, null, null);

        public boolean takesTable(String name) {
            return table == null || name.equals(table) || name.endsWith("." + table);
        }
    }

    /** A run, as far as it concerns one table. */
    public record RunRow(
            String table,
            long run,
            @Nullable Mode mode,
            Instant startedAt,
            @Nullable Instant finishedAt,
            String outcome,
            @Nullable String reason,
            @Nullable String message,
            Rows rows) {}

    /** How far a file has loaded. */
    public enum FileState {
        Loaded,
        Partial,
        Skipped,
        Emptied
    }

    /**
     * A file in the journal.
     *
     * @param records how many are committed, by any run
     * @param rows what the run that last loaded from it did
     */
    public record FileRow(
            String table,
            String file,
            FileState state,
            long run,
            @Nullable Instant loadedAt,
            long records,
            Rows rows,
            @Nullable String error) {}

    /** A stored reject. */
    public record RejectRow(String table, long run, Instant rejectedAt, StoredReject reject) {}

    public void runs(Consumer<RunRow> consumer) {
        eachTable(
                key -> new Cursor(session).read(sql(RUNS), row -> consumer.accept(run(row)), key.job(), key.target()));
    }

    public void files(Consumer<FileRow> consumer) {
        eachTable(key ->
                new Cursor(session).read(sql(FILES), row -> consumer.accept(file(row)), key.job(), key.target()));
    }

    /** In the order of file and line. */
    public void rejects(Consumer<RejectRow> consumer) {
        eachTable(key -> new Cursor(session)
                .read(
                        sql("SELECT *" + REJECTS + " ORDER BY file COLLATE \"C\", line, id"),
                        row -> consumer.accept(new RejectRow(
                                key.target(),
                                row.getLong("run"),
                                requireNonNull(time(row, "rejected_at")),
                                Rejects.stored(row))),
                        rejectsOf(key)));
    }

    public long clearRejects() {
        var cleared = new AtomicLong();
        eachTable(key -> cleared.addAndGet(session.update(sql("DELETE" + REJECTS), rejectsOf(key))));
        return cleared.get();
    }

    private @Nullable Object[] rejectsOf(JobKey key) {
        String ending = filter.file() == null ? null : "/" + filter.file();
        int length = ending == null ? 0 : ending.codePointCount(0, ending.length());
        return new @Nullable Object[] {
            key.job(), key.target(), filter.run(), filter.file(), length, ending, filter.line()
        };
    }

    private void eachTable(Consumer<JobKey> work) {
        records.explained(session, () -> {
            records.keys(session).stream()
                    .filter(key -> filter.takesTable(key.target()))
                    .forEach(work);
            return true;
        });
    }

    private String sql(String template) {
        return records.schema().sql(template);
    }

    private static RunRow run(ResultSet row) throws SQLException {
        return new RunRow(
                row.getString("target"),
                row.getLong("run"),
                Columns.mode(row),
                requireNonNull(time(row, "started_at")),
                time(row, "finished_at"),
                row.getString("outcome"),
                row.getString("reason"),
                row.getString("message"),
                Columns.rows(row, row.getLong("pruned")));
    }

    private static FileRow file(ResultSet row) throws SQLException {
        return new FileRow(
                row.getString("target"),
                row.getString("file"),
                state(row),
                row.getLong("run"),
                time(row, "loaded_at"),
                row.getLong("position"),
                Columns.rows(row, 0),
                row.getString("error"));
    }

    private static FileState state(ResultSet row) throws SQLException {
        if (row.getString("error") != null) {
            return FileState.Skipped;
        }
        if (row.getBoolean("emptied")) {
            return FileState.Emptied;
        }
        return row.getBoolean("finished") ? FileState.Loaded : FileState.Partial;
    }

    private static @Nullable Instant time(ResultSet row, String column) throws SQLException {
        OffsetDateTime time = row.getObject(column, OffsetDateTime.class);
        return time == null ? null : time.toInstant().truncatedTo(ChronoUnit.MILLIS);
    }
}
