package dev.loadjob.loader.journal;

import dev.loadjob.api.RejectSummary;
import dev.loadjob.loader.postgres.Session;
import dev.loadjob.loader.record.Flaw;
import dev.loadjob.loader.record.StoredReject;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One job's rows in the table {@code rejects}. */
public record Rejects(JournalSchema schema, JobKey key) {
    /** The driver makes several copies of a request. */
    private static final int MOST_PER_REQUEST = 2000;

    private static final String ADD = """
            INSERT INTO @rejects (job, target, run, file, header, line, kind, column_name, sqlstate, message, record)
            SELECT ?, ?, ?, ?, ?, * FROM unnest(?::bigint[], ?::text[], ?::text[], ?::text[], ?::text[], ?::bytea[])""";

    /** Once a file has been loaded again from its start, or forgotten, its earlier rejects are history. */
    private static final String CURRENT = """
            SELECT r.* FROM @rejects r JOIN @jobs j USING (job, target)
            LEFT JOIN @journal f USING (job, target, reload_token, file)
            WHERE job = ? AND target = ? AND r.run >= coalesce(f.first_run, j.run) ORDER BY file COLLATE "C", line, id""";

    /** Adds rejects of one file. */
    void add(Session session, long run, List<StoredReject> rejects) {
        for (int from = 0; from < rejects.size(); from += MOST_PER_REQUEST) {
            addAtOnce(session, run, rejects.subList(from, Math.min(rejects.size(), from + MOST_PER_REQUEST)));
        }
    }

    private void addAtOnce(Session session, long run, List<StoredReject> rejects) {
        session.update(
                schema.sql(ADD),
                key.job(),
                key.target(),
                run,
                rejects.get(0).file(),
                rejects.get(0).header(),
                rejects.stream().mapToLong(StoredReject::line).toArray(),
                texts(rejects, flaw -> flaw.kind().name()),
                texts(rejects, Flaw::column),
                texts(rejects, Flaw::sqlState),
                // A message may quote a value, and a value may hold the one character that text can't.
                texts(rejects, flaw -> flaw.message().replace("\0", "\\0")),
                rejects.stream().map(StoredReject::record).toArray(byte[][]::new));
    }

    private static String[] texts(List<StoredReject> rejects, Function<Flaw, @Nullable String> part) {
        return rejects.stream().map(StoredReject::flaw).map(part).toArray(String[]::new);
    }

    void delete(Session session, long run, Collection<String> files) {
        session.update(
                schema.sql("DELETE FROM @rejects WHERE " + JobKey.MATCH + " AND run = ? AND file = ANY (?)"),
                key.job(),
                key.target(),
                run,
                files.toArray(new String[0]));
    }

    public List<RejectSummary> firstOf(Session session, long run, int count) {
        return session.query(
                schema.sql("SELECT file, line, column_name, message FROM @rejects WHERE " + JobKey.MATCH
                        + " AND run = ? ORDER BY id LIMIT ?"),
                row -> new RejectSummary(row.getString(1), row.getLong(2), row.getString(3), row.getString(4)),
                key.job(),
                key.target(),
                run,
                count);
    }

    /** Hands over the rejects from the latest load of each file, in file and line order. */
    public void forEachCurrent(Session session, Consumer<StoredReject> consumer) {
        session.stream(schema.sql(CURRENT), row -> consumer.accept(stored(row)), key.job(), key.target());
    }

    private static StoredReject stored(ResultSet row) throws SQLException {
        var flaw = new Flaw(
                Flaw.Kind.valueOf(row.getString("kind")),
                row.getString("column_name"),
                row.getString("sqlstate"),
                row.getString("message"));
        return new StoredReject(
                row.getString("file"), row.getLong("line"), flaw, row.getBytes("record"), row.getBytes("header"));
    }
}
