package dev.loadjob.loader.write;

import static java.util.stream.Collectors.joining;

import dev.loadjob.api.Mode;
import dev.loadjob.loader.pack.Pack;
import dev.loadjob.loader.plan.Column;
import dev.loadjob.loader.plan.TablePlan;
import dev.loadjob.loader.plan.TableShape;
import dev.loadjob.loader.plan.UniqueKey;
import dev.loadjob.loader.postgres.Catalog;
import dev.loadjob.loader.postgres.Planner;
import dev.loadjob.loader.postgres.Session;
import dev.loadjob.loader.postgres.Sql;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Where a dry run's records go: a temporary table with the target's columns, checks and unique indexes. It borrows each
 * of the target's rows when a record first names its key, so the cost follows the input, not the table.
 */
final class Shadow {
    /** A setting that is on while rows are borrowed, which have passed the target's foreign keys already. */
    static final String BORROWING = "loadjob.borrowing";

    private final TablePlan plan;
    private final TableShape table;
    private final TableShape shape;
    private final Map<UniqueKey, Borrowing> borrowings = new HashMap<>();

    private record Borrowing(StagingTable stage, String sql) {}

    /** Creates it in the caller's transaction. */
    Shadow(Session session, TablePlan plan) {
        this.plan = plan;
        this.table = plan.table();
        // With the target's own name, so that the server's messages read as in a real run; and searched last,
        // so that the job's SQL still finds the target.
        session.execute(
                "SELECT set_config('search_path', concat_ws(', ', nullif(current_setting('search_path'), ''), 'pg_temp'), true)"
                        + " WHERE current_setting('search_path') NOT LIKE '%pg_temp'");
        String name = "pg_temp."
                + session.queryOne(
                        "SELECT CASE WHEN to_regclass(format('pg_temp.%I', relname)) IS NULL THEN quote_ident(relname) ELSE ? END"
                                + " FROM pg_class WHERE oid = ?::regclass",
                        row -> row.getString(1), "loadjob_" + StagingTable.purposeFor("shadow", table), table.name());
        session.execute(
                "CREATE TEMP TABLE %s (LIKE %s INCLUDING DEFAULTS INCLUDING CONSTRAINTS INCLUDING INDEXES INCLUDING GENERATED)"
                        .formatted(name, table.name()));
        List<Column> columns = table.columns();
        for (int index = 0; index < columns.size(); index++) {
            if (columns.get(index).sequence() != null) {
                numberPrivately(
                        session, name, columns.get(index), StagingTable.temporaryName("sequence" + index, table));
            }
        }
        this.shape = new Catalog(session).read(name).withForeignKeysOf(table);
        if (changesRows()) {
            session.execute(creationOfBorrowed(plan.mapper().requiredKey()));
        }
        String slice = plan.writes().slice();
        if (slice != null) {
            new SliceView(shape, slice).create(session, SliceView.Reach.of(shape));
        }
    }

    private void numberPrivately(Session session, String shadowName, Column column, String sequence) {
        String name = Sql.identifier(column.name());
        String highest = Sequences.isNumbered(column) ? "(SELECT max(" + name + ") FROM " + table.name() + ")" : "0";
        long last = session.queryOne(
                "SELECT greatest(0, " + highest + ", (SELECT last_value FROM pg_sequences"
                        + " WHERE format('%I.%I', schemaname, sequencename) = (SELECT format('%s.%I', relnamespace::regnamespace, relname)"
                        + " FROM pg_class WHERE oid = ?::regclass)))::bigint",
                row -> row.getLong(1),
                column.sequence());
        String expression = session
                .query(
                        "SELECT replace(pg_get_expr(adbin, adrelid), quote_literal(?::regclass), quote_literal(?::text))"
                                + " FROM pg_attrdef JOIN pg_attribute ON attrelid = adrelid AND attnum = adnum"
                                + " WHERE adrelid = ?::regclass AND attname = ?::name",
                        row -> row.getString(1),
                        column.sequence(),
                        sequence,
                        table.name(),
                        column.name())
                .stream()
                .filter(swapped -> swapped.contains(sequence))
                .findFirst()
                .orElse("nextval('" + sequence + "')");
        session.execute("CREATE TEMP SEQUENCE " + sequence + " START " + (last + 1) + "; ALTER TABLE " + shadowName
                + " ALTER " + name + " SET DEFAULT " + expression);
    }

    TableShape shape() {
        return shape;
    }

    /** A query for some columns of the table as the dry run has it: the shadow's rows, and those not borrowed. */
    String over(OwnedRows rows, List<String> columns) {
        String notBorrowed = "true";
        if (changesRows()) {
            UniqueKey key = plan.mapper().requiredKey();
            notBorrowed = RowCondition.keyIn(borrowed(key), key).opposite();
        }
        return "SELECT %s FROM %s t UNION ALL %s"
                .formatted(KeyedSql.of("t", columns), shape.name(), rows.staying(columns, notBorrowed));
    }

    private boolean changesRows() {
        return plan.mode() != Mode.Append && plan.mode() != Mode.Replace;
    }

    /** Borrows the rows that a range of records could meet. */
    void borrow(Session session, Pack pack, int from, int to) {
        UniqueKey key = pack.mapping().key();
        if (key == null || (plan.mode() == Mode.Replace && plan.writes().slice() == null)) {
            return;
        }
        Borrowing borrowing = borrowings.computeIfAbsent(key, unused -> borrowing(pack, key));
        // A key that the server can't read is passed over here, and rejected when its record is applied.
        Bisector.eachReadable(session, from, to, pack.keys()::has, records -> {
            borrowing.stage().fill(session, pack.keys(), records, Planner.USE_THE_INDEX);
            session.execute(borrowing.sql());
        });
    }

    private Borrowing borrowing(Pack pack, UniqueKey key) {
        var stage = StagingTable.ofKeys("wanted", table, pack.mapping().keyBindings());
        List<String> columns = table.loadable().stream().map(Column::name).toList();
        String slice = plan.writes().slice();
        return new Borrowing(stage, """
                %s; SET LOCAL %s = on;
                WITH s AS (INSERT INTO %s SELECT %s FROM %s ON CONFLICT DO NOTHING RETURNING *)
                INSERT INTO %s (%s) SELECT %s FROM s JOIN %s t ON %s;
                SET LOCAL %2$s = off""".formatted(
                        creationOfBorrowed(key),
                        BORROWING,
                        borrowed(key),
                        Sql.identifiers(key.columns()),
                        stage.name(),
                        shape.name(),
                        Sql.identifiers(columns),
                        KeyedSql.of("t", columns),
                        slice != null && plan.mode() == Mode.Replace
                                ? new SliceView(table, slice).otherRows()
                                : table.ownRows(),
                        KeyedSql.sameKey(key)));
    }

    /** The table of the keys that have been asked for. */
    private String borrowed(UniqueKey key) {
        return StagingTable.temporaryName("borrowed" + table.keys().indexOf(key), table);
    }

    private String creationOfBorrowed(UniqueKey key) {
        return "CREATE TEMP TABLE IF NOT EXISTS %s (%s, UNIQUE (%s))"
                .formatted(
                        borrowed(key),
                        key.columns().stream()
                                .map(name -> Sql.identifier(name) + " "
                                        + table.column(name).declaration())
                                .collect(joining(", ")),
                        Sql.identifiers(key.columns()));
    }
}
