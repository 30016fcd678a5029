package dev.loadjob.loader.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.postgres.ServerError;
import dev.loadjob.loader.postgres.Session;
import dev.loadjob.loader.postgres.Sql;
import dev.loadjob.loader.record.Fault;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** The tables that hold the journal: where they are, and their creation and upgrade. */
public final class JournalSchema {
    private static final int VERSION = 1;

    /** The letters of "loadjob". Two first loads at once would otherwise both create the schema. */
    private static final long CREATION_LOCK = 0x6c6f61646a6f62L;

    private final String name;
    private final String prefix;

    public JournalSchema(String name) {
        this(name, Sql.identifier(name) + ".");
    }

    private JournalSchema(String name, String prefix) {
        this.name = name;
        this.prefix = prefix;
    }

    /** The statement with each {@code @table} qualified. */
    String sql(String template) {
        return template.replace("@", prefix);
    }

    /** Creates the tables if they are missing, and brings older ones up to date. */
    public void prepare(Session session) {
        try {
            if (version(session) < VERSION) {
                session.atomically(() -> {
                    session.execute("SELECT pg_advisory_xact_lock(" + CREATION_LOCK + ")");
                    if (!session.holds("EXISTS (SELECT FROM pg_namespace WHERE nspname = ?::name)", name)) {
                        session.execute("CREATE SCHEMA " + Sql.identifier(name));
                    }
                    upgrade(session, version(session));
                });
            }
        } catch (ServerError error) {
            throw explain(session, error);
        }
    }

    public boolean exists(Session session) {
        try {
            return version(session) > 0;
        } catch (ServerError error) {
            throw explain(session, error);
        }
    }

    /** A copy of one job's journal in temporary tables, for a transaction that will be rolled back. */
    public JournalSchema temporaryCopy(Session session, JobKey key) {
        boolean exists = exists(session);
        var copy = new JournalSchema(name, "pg_temp.loadjob_");
        copy.upgrade(session, 0);
        for (String table : exists ? List.of("@jobs", "@journal") : List.<String>of()) {
            session.update(
                    copy.sql("INSERT INTO " + table) + sql(" SELECT * FROM " + table + " WHERE " + JobKey.MATCH),
                    key.job(),
                    key.target());
        }
        return copy;
    }

    private int version(Session session) {
        String marker = "EXISTS (SELECT FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace"
                + " WHERE n.nspname = ?::name AND c.relname = 'version')";
        if (!session.holds(marker, name)) {
            return 0;
        }
        int version = session.queryOne(sql("SELECT max(version) FROM @version"), row -> row.getInt(1));
        if (version > VERSION) {
            throw new Fault(
                    LoadReason.JournalTooNew,
                    "The journal in schema %s has format %d and this loader knows up to %d; use a newer loader."
                            .formatted(name, version, VERSION));
        }
        return version;
    }

    private void upgrade(Session session, int from) {
        for (int version = from + 1; version <= VERSION; version++) {
            try (InputStream script = JournalSchema.class.getResourceAsStream("version-" + version + ".sql")) {
                String statements = new String(requireNonNull(script).readAllBytes(), UTF_8).replaceAll("--.*", "");
                session.execute(sql(statements + "INSERT INTO @version VALUES (" + version + ")"));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    /** Turns a failure to use these tables into a fault that has the GRANT in it. */
    Fault explain(Session session, ServerError error) {
        Fault fault = error.asFault("use the journal in schema " + name);
        if (fault.reason() != LoadReason.PermissionDenied) {
            return fault;
        }
        String role = session.role();
        String schema = Sql.identifier(name);
        return new Fault(
                LoadReason.PermissionDenied,
                ("The role can't use the journal in schema %1$s. Have an administrator run CREATE SCHEMA IF NOT EXISTS %1$s;"
                                + " GRANT USAGE, CREATE ON SCHEMA %1$s TO %2$s; GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA %1$s TO %2$s;"
                                + " or set target.journalSchema to a schema of the role's own.")
                        .formatted(schema, role),
                error);
    }
}
