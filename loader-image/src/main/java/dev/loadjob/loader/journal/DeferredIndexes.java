package dev.loadjob.loader.journal;

import dev.loadjob.loader.postgres.ServerError;
import dev.loadjob.loader.postgres.Session;
import java.util.List;

/**
 * Indexes that are built after the load, not during it. An index is dropped in the transaction that stores its
 * definition, and built in the one that removes it, so no crash can lose one.
 */
public record DeferredIndexes(JournalSchema schema, JobKey key) {
    /** Only those that their definition and comment bring back whole. */
    private static final String STORE = """
            INSERT INTO @deferred_indexes
            SELECT ?, ?, name, pg_get_indexdef(c.oid) || CASE WHEN comment IS NULL THEN ''
              ELSE format('; COMMENT ON INDEX %s IS %L', name, comment) END
            FROM pg_index i JOIN pg_class c ON c.oid = i.indexrelid,
              format('%s.%I', c.relnamespace::regnamespace, c.relname) name, obj_description(c.oid, 'pg_class') comment
            WHERE i.indrelid = ?::regclass AND i.indisvalid AND NOT (i.indisunique OR i.indisexclusion OR i.indisclustered)
              AND c.relkind = 'i' AND NOT c.relispartition AND c.reltablespace = 0
              AND NOT EXISTS (SELECT FROM pg_attribute WHERE attrelid = c.oid AND attstattarget >= 0)
            ON CONFLICT (job, target, name) DO UPDATE SET definition = excluded.definition RETURNING name""";

    /** Drops the table's non-unique indexes in the caller's transaction, and returns their names. */
    public List<String> defer(Session session) {
        try {
            List<String> names =
                    session.query(schema.sql(STORE), row -> row.getString(1), key.job(), key.target(), key.target());
            names.forEach(name -> session.execute("DROP INDEX " + name));
            return names;
        } catch (ServerError error) {
            throw error.asFault("drop the indexes for deferIndexes, which takes the table's owner");
        }
    }

    public List<String> pending(Session session) {
        return session.query(
                schema.sql("SELECT name FROM @deferred_indexes WHERE " + JobKey.MATCH),
                row -> row.getString(1),
                key.job(),
                key.target());
    }

    /** Builds one index again, unless someone has done so by hand or dropped the table. */
    public void restore(Session session, String name) {
        try {
            session.atomically(() -> session.query(
                            schema.sql("WITH restored AS (DELETE FROM @deferred_indexes WHERE " + JobKey.MATCH
                                    + " AND name = ? RETURNING *) SELECT definition FROM restored"
                                    + " WHERE to_regclass(name) IS NULL AND to_regclass(target) IS NOT NULL"),
                            row -> row.getString(1),
                            key.job(),
                            key.target(),
                            name)
                    .forEach(session::execute));
        } catch (ServerError error) {
            throw error.asFault("build the deferred index " + name + ", whose definition the journal keeps");
        }
    }
}
