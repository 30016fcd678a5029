package dev.loadjob.loader.postgres;

import static java.util.Objects.requireNonNullElse;

import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.plan.Column;
import dev.loadjob.loader.plan.TableShape;
import dev.loadjob.loader.plan.UniqueKey;
import dev.loadjob.loader.record.LoadException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads a table's shape from the system catalogs. */
public final class Catalog {
    /** Walks the catalog itself, because {@code pg_partition_tree} would lock every partition. */
    private static final String STORAGE_OF = """
            (WITH RECURSIVE tree AS (
               SELECT oid, relkind FROM pg_class WHERE oid = %s
               UNION ALL
               SELECT inhrelid, (SELECT relkind FROM pg_class WHERE oid = inhrelid)
               FROM tree JOIN pg_inherits ON inhparent = tree.oid WHERE tree.relkind = 'p')
             SELECT min(oid) FROM tree WHERE relkind = 'r')""";

    /**
     * SQL for the OID of the relation whose file a TRUNCATE of the table replaces: the table itself, or its oldest leaf
     * partition, or NULL if it has none. The table's name is its one parameter.
     */
    public static final String STORAGE = STORAGE_OF.formatted("to_regclass(?)");

    /** SQL for a {@link TableShape#signature()}, with the table's name as its one parameter. */
    public static final String SIGNATURE = """
            (SELECT concat_ws(' in ',
               (SELECT string_agg(concat_ws(' ', attrelid, attname, atttypid, atttypmod), ',' ORDER BY attnum)
                FROM pg_attribute WHERE attrelid = signed.id AND attnum > 0 AND NOT attisdropped),
               (SELECT relfilenode FROM pg_class WHERE oid = %s))
             FROM to_regclass(?) signed(id))""".formatted(STORAGE_OF.formatted("signed.id"));

    /** In a trigger's type, 1 is for each row, 2 before and 4 on insert. TimescaleDB's own triggers change no row. */
    private static final String TABLE = """
            WITH tree AS (SELECT ?::regclass::oid AS oid UNION SELECT relid FROM pg_partition_tree(?::regclass)),
            triggers AS (
              SELECT tgname, tgtype FROM pg_trigger JOIN pg_proc p ON p.oid = tgfoid
              WHERE tgrelid IN (TABLE tree) AND NOT tgisinternal AND tgenabled <> 'D'
                AND NOT starts_with(pronamespace::regnamespace::text, '_timescaledb_'))
            SELECT %s AS signature, c.relkind,
              to_regnamespace('timescaledb_information') IS NOT NULL AS timescale,
              EXISTS (SELECT FROM pg_inherits WHERE inhparent = c.oid)
                AND (EXISTS (SELECT FROM triggers WHERE tgtype & 5 = 5)
                     OR EXISTS (SELECT FROM pg_rewrite WHERE ev_class = c.oid AND ev_type = '3')) AS routed,
              (SELECT count(*) FROM pg_index WHERE indrelid = c.oid) AS indexes,
              (SELECT count(*) FROM pg_constraint
               WHERE conrelid = c.oid AND contype = 'f' AND conparentid = 0) AS foreign_keys,
              (SELECT count(DISTINCT tgname) FROM triggers) AS triggers,
              EXISTS (SELECT FROM triggers WHERE tgtype & 1 = 1) AS row_triggers,
              EXISTS (SELECT FROM triggers WHERE tgtype & 7 = 5) AS late_insert_triggers,
              EXISTS (SELECT FROM pg_constraint
                      WHERE confrelid IN (TABLE tree) AND conrelid IN (TABLE tree)) AS self_referencing,
              ARRAY(SELECT DISTINCT conrelid::regclass::text FROM pg_constraint
                    WHERE confrelid IN (TABLE tree) AND conrelid NOT IN (TABLE tree)) AS referenced_by,
              EXISTS (SELECT FROM pg_constraint WHERE conrelid IN (TABLE tree) AND contype IN ('c', 'f', 'x'))
                OR EXISTS (SELECT FROM pg_attribute WHERE attrelid = c.oid AND attgenerated <> '')
                OR EXISTS (SELECT FROM pg_index WHERE indrelid IN (TABLE tree) GROUP BY indrelid
                           HAVING sum(indisunique::int) > 1 OR bool_or(num_nonnulls(indexprs, indpred) > 0)) AS checked,
              row_security_active(c.oid) AS row_security,
              has_table_privilege(c.oid, 'SELECT') AS may_select,
              has_database_privilege(current_database(), 'TEMP') AS may_stage,
              EXISTS (SELECT FROM pg_stat_get_wal_senders()) OR EXISTS (SELECT FROM pg_publication WHERE puballtables)
                OR EXISTS (SELECT FROM pg_publication_rel WHERE prrelid IN (TABLE tree)) AS replicated
            FROM pg_class c WHERE c.oid = ?::regclass""".formatted(SIGNATURE);

    private static final String COLUMNS = """
            SELECT a.attname, a.atttypid, a.atttypmod, a.attnotnull, a.attgenerated <> '' AS generated,
              format_type(a.atttypid, a.atttypmod) || CASE WHEN a.attcollation <> t.typcollation
                THEN ' COLLATE ' || a.attcollation::regcollation ELSE '' END AS declaration,
              format_type(a.atttypid, -1) AS type_name,
              CASE WHEN t.typtype = 'd' THEN (
                WITH RECURSIVE domains AS (
                  SELECT t.oid, t.typnotnull, t.typbasetype, t.typtypmod, 1 AS depth
                  UNION ALL SELECT b.oid, b.typnotnull, b.typbasetype, b.typtypmod, depth + 1
                  FROM domains d JOIN pg_type b ON b.oid = d.typbasetype AND b.typtype = 'd')
                SELECT (array_agg(format_type(typbasetype, typtypmod) ORDER BY depth DESC))[1]
                  || CASE WHEN a.attcollation <> 0 THEN ' COLLATE ' || a.attcollation::regcollation ELSE '' END
                FROM domains d HAVING bool_or(typnotnull OR EXISTS (
                  SELECT FROM pg_constraint k WHERE contypid = d.oid AND pg_get_constraintdef(k.oid) LIKE '%NOT NULL%'))
                ) END AS nullable_declaration,
              CASE WHEN a.attidentity <> ''
                THEN format('nextval(%L)', pg_get_serial_sequence(a.attrelid::regclass::text, a.attname))
                WHEN a.atthasdef
                THEN (SELECT pg_get_expr(adbin, adrelid) FROM pg_attrdef WHERE adrelid = a.attrelid AND adnum = a.attnum)
                ELSE pg_get_expr(t.typdefaultbin, 0) END AS default_value,
              coalesce((SELECT collisdeterministic FROM pg_collation WHERE oid = a.attcollation), true) AS bytewise,
              CASE WHEN a.attidentity <> '' THEN pg_get_serial_sequence(a.attrelid::regclass::text, a.attname)
                WHEN a.atthasdef THEN (
                  SELECT min(d.refobjid::regclass::text) FROM pg_attrdef ad
                  JOIN pg_depend d ON d.classid = 'pg_attrdef'::regclass AND d.objid = ad.oid
                    AND d.refclassid = 'pg_class'::regclass
                  WHERE ad.adrelid = a.attrelid AND ad.adnum = a.attnum
                    AND EXISTS (SELECT FROM pg_sequence WHERE seqrelid = d.refobjid)) END AS sequence
            FROM pg_attribute a JOIN pg_type t ON t.oid = a.atttypid
            WHERE a.attrelid = ?::regclass AND a.attnum > 0 AND NOT a.attisdropped ORDER BY a.attnum""";

    /** Strategy 3 of a B-tree is equality. An index under another collation is not unique by the column's own. */
    private static final String KEYS = """
            SELECT i.indisprimary, array_agg(a.attname::text ORDER BY k.place) AS columns,
              array_agg((SELECT format('OPERATOR(%s.%s)', o.oprnamespace::regnamespace, o.oprname)
                         FROM pg_opclass c JOIN pg_amop m ON m.amopfamily = c.opcfamily AND m.amopstrategy = 3
                           AND m.amoplefttype = c.opcintype AND m.amoprighttype = c.opcintype
                         JOIN pg_operator o ON o.oid = m.amopopr
                         WHERE c.oid = i.indclass[k.place] AND c.opcmethod = 403) ORDER BY k.place) AS equalities,
              array_agg((WITH RECURSIVE base(oid) AS (
                           SELECT a.atttypid UNION SELECT typbasetype FROM base JOIN pg_type USING (oid))
                         SELECT concat('::' || min(oid::regtype::text)) FROM base JOIN pg_type USING (oid)
                         WHERE typtype = 'e') ORDER BY k.place) AS casts
            FROM pg_index i CROSS JOIN generate_series(0, i.indnkeyatts - 1) k(place)
            JOIN pg_attribute a ON a.attrelid = i.indrelid AND a.attnum = i.indkey[k.place]
            WHERE i.indrelid = ?::regclass AND i.indisunique AND i.indisvalid AND NOT i.indisexclusion
              AND i.indpred IS NULL AND i.indexprs IS NULL
            GROUP BY i.indexrelid, i.indisprimary HAVING bool_and(i.indcollation[k.place] = a.attcollation)
            ORDER BY i.indisprimary DESC, i.indexrelid""";

    private static final String CONSTRAINTS = """
            WITH tree AS (SELECT ?::regclass::oid AS oid UNION SELECT relid FROM pg_partition_tree(?::regclass))
            SELECT name, string_agg(attname, ', ' ORDER BY array_position(numbers, attnum))
            FROM (SELECT conname, conrelid, conkey FROM pg_constraint WHERE conrelid IN (TABLE tree)
                  UNION SELECT (SELECT relname FROM pg_class WHERE oid = indexrelid), indrelid, ARRAY(SELECT unnest(indkey))
                  FROM pg_index WHERE indisunique AND indrelid IN (TABLE tree)) c(name, relation, numbers)
            JOIN pg_attribute ON attrelid = relation AND attnum = ANY (numbers) GROUP BY name, relation, numbers""";

    /** An index names its plain columns itself. Behind a generated one, any other may stand. */
    private static final String EXCLUSIVE_COLUMNS = """
            WITH tree AS (SELECT ?::regclass::oid AS oid UNION SELECT relid FROM pg_partition_tree(?::regclass))
            SELECT DISTINCT ARRAY(
              SELECT attname::text FROM pg_attribute
              WHERE attrelid = indrelid AND attnum > 0 AND NOT attisdropped AND (
                attnum = ANY (indkey[:indnkeyatts - 1])
                OR attnum IN (SELECT refobjsubid FROM pg_depend
                              WHERE classid = 'pg_class'::regclass AND objid = indexrelid AND refobjid = indrelid
                                AND num_nonnulls(indexprs, indpred) > 0)
                OR EXISTS (SELECT FROM pg_attribute g
                           WHERE g.attrelid = indrelid AND g.attgenerated <> '' AND g.attnum = ANY (indkey)))
              ORDER BY 1) AS columns
            FROM pg_index WHERE indrelid IN (TABLE tree) AND (indisunique OR indisexclusion) ORDER BY 1""";

    private static final String IS_HYPERTABLE = """
            EXISTS (SELECT FROM timescaledb_information.hypertables
                    WHERE format('%I.%I', hypertable_schema, hypertable_name) = ?)""";

    private static final String HAS_NO_PAGES = """
            (WITH RECURSIVE tree(oid) AS (
               SELECT ?::regclass::oid UNION SELECT inhrelid FROM tree JOIN pg_inherits ON inhparent = tree.oid)
             SELECT sum(pg_relation_size(oid)) = 0 FROM tree)""";

    private final Session session;

    public Catalog(Session session) {
        this.session = session;
    }

    /** The qualified name of the table that SQL would find by this name. */
    public Optional<String> resolve(String table) {
        try {
            return session
                    .query(
                            "SELECT format('%s.%I', relnamespace::regnamespace, relname) FROM pg_class WHERE oid = to_regclass(?)",
                            row -> row.getString(1), table)
                    .stream()
                    .findFirst();
        } catch (ServerError error) {
            LoadException fault = error.asLoadException("look up the table " + table);
            // Before version 16, a name that needs quotes and has none is an error.
            throw fault.reason() == LoadReason.SqlFailed ? notFound(table) : fault;
        }
    }

    /** Names a process that keeps others from writing to one of the tables, and maybe from looking at it. */
    public Optional<String> blocker(List<String> tables) {
        return new Locks(session)
                .blocker(
                        tables.stream()
                                .flatMap(table -> resolve(table).stream())
                                .toList(),
                        Locks.Need.WRITE);
    }

    public TableShape read(String table) {
        String name = resolve(table).orElseThrow(() -> notFound(table));
        return session.queryOne(TABLE, row -> shape(name, row), name, name, name, name);
    }

    /** Whether the table is sure to have no rows. For a role that can't read them all, only its size can tell. */
    public boolean isEmpty(TableShape table) {
        return table.readable()
                ? session.holds("NOT EXISTS (SELECT FROM " + table.name() + ")")
                : session.holds(HAS_NO_PAGES, table.name());
    }

    private TableShape shape(String name, ResultSet table) throws SQLException {
        String kind = table.getString("relkind");
        if (!kind.equals("r") && !kind.equals("p")) {
            throw new LoadException(
                    LoadReason.UnsupportedTable,
                    name + " is not an ordinary or partitioned table; name the table that holds the rows.");
        }
        var traits = new TableShape.Traits(
                table.getInt("indexes"),
                table.getInt("foreign_keys"),
                table.getInt("triggers"),
                table.getBoolean("row_triggers"),
                table.getBoolean("late_insert_triggers"),
                table.getBoolean("self_referencing"),
                table.getBoolean("checked"),
                table.getBoolean("row_security"),
                table.getBoolean("replicated"));
        var types = new ColumnTypes(session, name);
        boolean unindexed = traits.indexes() == 0 && kind.equals("r");
        return new TableShape(
                name,
                table.getString("signature"),
                layout(name, table),
                session.query(COLUMNS, row -> column(row, types), name),
                traits.indexes() == 0 ? List.of() : session.query(KEYS, Catalog::key, name),
                unindexed
                        ? List.of()
                        : session.query(EXCLUSIVE_COLUMNS, row -> Set.copyOf(strings(row, "columns")), name, name),
                unindexed && !table.getBoolean("checked") ? Map.of() : constraintColumns(name),
                strings(table, "referenced_by"),
                table.getBoolean("may_select") && !traits.rowSecurity(),
                table.getBoolean("may_stage"),
                traits);
    }

    private TableShape.Layout layout(String name, ResultSet table) throws SQLException {
        if (table.getString("relkind").equals("p")) {
            return TableShape.Layout.PARTITIONED;
        }
        if (table.getBoolean("timescale") && session.holds(IS_HYPERTABLE, name)) {
            return TableShape.Layout.HYPERTABLE;
        }
        return table.getBoolean("routed") ? TableShape.Layout.ROUTED : TableShape.Layout.PLAIN;
    }

    private static Column column(ResultSet row, ColumnTypes types) throws SQLException {
        return new Column(
                row.getString("attname"),
                row.getString("declaration"),
                requireNonNullElse(row.getString("nullable_declaration"), row.getString("declaration")),
                row.getString("type_name"),
                types.of(row.getLong("atttypid"), row.getInt("atttypmod")),
                row.getBoolean("attnotnull"),
                row.getString("default_value"),
                row.getBoolean("generated"),
                row.getBoolean("bytewise"),
                row.getString("sequence"));
    }

    private static UniqueKey key(ResultSet row) throws SQLException {
        return new UniqueKey(
                row.getBoolean("indisprimary"),
                strings(row, "columns"),
                strings(row, "equalities"),
                strings(row, "casts"));
    }

    private Map<String, String> constraintColumns(String name) {
        var columns = new HashMap<String, String>();
        session.query(CONSTRAINTS, row -> Map.entry(row.getString(1), row.getString(2)), name, name)
                .forEach(constraint -> columns.put(constraint.getKey(), constraint.getValue()));
        return columns;
    }

    /** A column of the type {@code text[]}. */
    public static List<String> strings(ResultSet row, String column) throws SQLException {
        return List.of((String[]) row.getArray(column).getArray());
    }

    private LoadException notFound(String table) {
        String bare = table.substring(table.lastIndexOf('.') + 1).replace("\"", "");
        List<String> alike = session.query(
                "SELECT format('%s.%I', relnamespace::regnamespace, relname) FROM pg_class"
                        + " WHERE relkind IN ('r', 'p') AND relpersistence <> 't' AND lower(relname) = lower(?) LIMIT 3",
                row -> row.getString(1), bare);
        return new LoadException(
                LoadReason.TableNotFound,
                "The table %s does not exist; %s."
                        .formatted(
                                table,
                                alike.isEmpty()
                                        ? "create it, or correct target.table"
                                        : "set target.table to " + String.join(" or ", alike) + " if that is meant"));
    }
}
