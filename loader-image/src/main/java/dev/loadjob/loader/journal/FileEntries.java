package dev.loadjob.loader.journal;

import dev.loadjob.api.Rows;
import dev.loadjob.loader.plan.FileEntry;
import dev.loadjob.loader.postgres.Session;
import dev.loadjob.loader.record.Position;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;

/** The rows of the table {@code journal} that belong to one job under one reloadToken. */
record FileEntries(JournalSchema schema, JobKey key, String token) {
    private static final String MINE = " FROM @journal WHERE " + JobKey.MATCH + " AND reload_token = ?";

    private static final String WRITE = """
            INSERT INTO @journal VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
            ON CONFLICT (job, target, reload_token, file) DO UPDATE SET
              (stamp, mapping, position, hash, passed_over, finished, run,
               inserted, updated, unchanged, deleted, skipped, rejected) =
              (excluded.stamp, excluded.mapping, excluded.position, excluded.hash, excluded.passed_over,
               excluded.finished, excluded.run, excluded.inserted, excluded.updated, excluded.unchanged,
               excluded.deleted, excluded.skipped, excluded.rejected)""";

    List<FileEntry> read(Session session) {
        return session.query(
                schema.sql("SELECT *, inserted + updated + unchanged + deleted + skipped + rejected AS read" + MINE),
                FileEntries::entry,
                key.job(),
                key.target(),
                token);
    }

    Request writing(FileEntry entry) {
        Rows rows = entry.rows();
        return Request.of(
                schema.sql(WRITE),
                key.job(),
                key.target(),
                token,
                entry.file(),
                entry.stamp(),
                entry.mapping(),
                entry.position().records(),
                entry.position().hash(),
                entry.passedOver(),
                entry.finished(),
                entry.firstRun(),
                entry.run(),
                rows.inserted(),
                rows.updated(),
                rows.unchanged(),
                rows.deleted(),
                rows.skipped(),
                rows.rejected());
    }

    void delete(Session session, Collection<String> files) {
        session.update(
                schema.sql("DELETE" + MINE + " AND file = ANY (?)"),
                key.job(),
                key.target(),
                token,
                files.toArray(new String[0]));
    }

    void deleteAll(Session session) {
        session.update(schema.sql("DELETE" + MINE), key.job(), key.target(), token);
    }

    private static FileEntry entry(ResultSet row) throws SQLException {
        return new FileEntry(
                row.getString("file"),
                row.getString("stamp"),
                row.getString("mapping"),
                new Position(row.getLong("position"), row.getLong("hash")),
                row.getLong("passed_over"),
                row.getBoolean("finished"),
                row.getLong("first_run"),
                row.getLong("run"),
                new Rows(
                        row.getLong("read"),
                        row.getLong("inserted"),
                        row.getLong("updated"),
                        row.getLong("unchanged"),
                        row.getLong("deleted"),
                        row.getLong("skipped"),
                        row.getLong("rejected"),
                        0));
    }
}
