package dev.loadjob.loader.write;

import dev.loadjob.loader.pack.RowEncoder;
import dev.loadjob.loader.plan.Column;
import dev.loadjob.loader.plan.ColumnType;
import dev.loadjob.loader.plan.TableShape;
import dev.loadjob.loader.plan.UniqueKey;
import dev.loadjob.loader.postgres.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * The statements that apply staged records to their rows.
 *
 * <p>Each returns one row: the indexes of the records that had no row, how many rows it meant to write, how many it
 * wrote, how many records {@code updateWhere} turned down, and the indexes of those that update a row. They avoid ON
 * CONFLICT, which checks and triggers an insert even for a row that exists, and MERGE, which PostgreSQL 14 lacks.
 */
record KeyedSql(TableShape table, UniqueKey key, StagedRows rows) {
    private static final String FOUND = Sql.identifier("loadjob found");
    private static final String DIFFERS = Sql.identifier("loadjob differs");
    private static final String STORED = Sql.identifier("loadjob stored");

    /** Zero has two signs. */
    private static final String FLOATS_DIFFER =
            "%1$s IS DISTINCT FROM %2$s OR (%1$s = 0 AND float8send(%1$s) <> float8send(%2$s)) IS TRUE";

    /** Updates the rows whose values differ. They are compared as stored, so 1.0 differs from 1.00 and json works. */
    String update() {
        if (!rows.mayDecline()) {
            return changeExisting(
                    rows.stage(),
                    rowDiffers(),
                    assignPending("s." + FOUND),
                    "array_agg(%s) FILTER (WHERE %s)".formatted(StagingTable.RECORD, FOUND));
        }
        // The records that are turned down are often the most, so they are the ones that are not kept.
        return """
                WITH pending AS MATERIALIZED (
                  SELECT s.*, %4$s AS %5$s, CASE WHEN %4$s THEN %7$s END AS %8$s
                  FROM %1$s s LEFT JOIN %2$s t ON %3$s WHERE CASE WHEN %4$s THEN %6$s ELSE true END
                ), changed AS (%9$s)
                SELECT array_agg(%10$s) FILTER (WHERE NOT %5$s), count(*) FILTER (WHERE %8$s), (SELECT count(*) FROM changed),
                  (SELECT count(*) FROM %1$s s) - count(*), NULL::int[]
                FROM pending""".formatted(
                        rows.stage().name(),
                        table.ownRows(),
                        sameKey(key),
                        found(),
                        FOUND,
                        rows.permitted(),
                        rowDiffers(),
                        DIFFERS,
                        // Asked again, in case another transaction has changed the row in between.
                        assignPending(ifPermitted("s." + DIFFERS)),
                        StagingTable.RECORD);
    }

    /** Just the update, which returns nothing. There must be columns besides the key. */
    String rewrite() {
        return assign(rows.stage().name(), ifPermitted(rowDiffers()));
    }

    /** A CASE, so that no onUpdate runs for a record that is turned down. */
    private String ifPermitted(String condition) {
        return rows.mayDecline()
                ? "CASE WHEN %s THEN %s ELSE false END".formatted(rows.permitted(), condition)
                : condition;
    }

    /**
     * The same for records whose keys repeat. Each is compared with the one before it, and only the last is written. It
     * counts as written what applying them one by one would have.
     */
    String updateToLast() {
        // The stored row is carried as one value, as a sort can't take the columns of two wide tables.
        String before = "coalesce(lag(%s) OVER history, s.%s)".formatted(newValues(), STORED);
        return """
                WITH pending AS MATERIALIZED (
                  SELECT s.*, %6$s AS "loadjob differs", lead(1) OVER history IS NULL AS "loadjob last"
                  FROM (SELECT s.*, %4$s AS %5$s, ROW(%10$s) AS %11$s FROM %1$s s LEFT JOIN %2$s t ON %3$s OFFSET 0) s
                  WINDOW history AS (PARTITION BY %7$s ORDER BY %8$s)
                ), changed AS (%9$s)
                SELECT absent, changes, changes, 0, updates FROM (
                  SELECT array_agg(%8$s) FILTER (WHERE NOT %5$s), count(*) FILTER (WHERE %5$s AND "loadjob differs"),
                    array_agg(%8$s) FILTER (WHERE %5$s AND "loadjob differs")
                  FROM pending) counts(absent, changes, updates)""".formatted(
                        rows.stage().name(),
                        table.ownRows(),
                        sameKey(key),
                        found(),
                        FOUND,
                        differ(before, newValues()),
                        of("s", key.columns()),
                        StagingTable.RECORD,
                        assignPending("s.\"loadjob last\" AND " + rowDiffers()),
                        of("t", valueColumns()),
                        STORED);
    }

    /** Whether a record would give its row another value in one of these columns. */
    String changesAny(List<String> columns) {
        return "SELECT EXISTS (SELECT FROM %s s JOIN %s t ON %s WHERE %s)"
                .formatted(rows.stage().name(), table.ownRows(), sameKey(key), ifPermitted(differsIn(columns)));
    }

    private String assignPending(String condition) {
        return valueColumns().isEmpty() ? "SELECT WHERE false" : assign("pending", condition) + " RETURNING 1";
    }

    private String assign(String source, String condition) {
        return "%s FROM %s s WHERE %s AND %s".formatted(assignment(), source, condition, sameKey(key));
    }

    /** An update of the row {@code t} from the record {@code s}, up to its FROM or WHERE. */
    String assignment() {
        return "UPDATE %s t SET (%s) = %s".formatted(table.ownRows(), Sql.identifiers(valueColumns()), newValues());
    }

    String rowDiffers() {
        return differsIn(valueColumns());
    }

    /** Forming two rows to compare is slow, so that is left for the columns whose own equality is looser. */
    private String differsIn(List<String> columns) {
        var differences = new StringJoiner(" OR ", "(", ")").add("false");
        var loose = new ArrayList<String>();
        for (String name : columns) {
            Column column = table.column(name);
            ColumnType type = column.type();
            String stored = "t." + Sql.identifier(name);
            String value = rows.updated(List.of(name));
            // A domain over an enum has no equality of its own.
            if (rows.isComputed(name) || !column.bytewise() || !type.builtIn()) {
                loose.add(name);
            } else if (RowEncoder.equalWhenBytesAre(type) || (type.name().equals("numeric") && type.typmod() >= 0)) {
                differences.add(stored + " IS DISTINCT FROM " + value);
            } else if (type.name().equals("float4") || type.name().equals("float8")) {
                differences.add(FLOATS_DIFFER.formatted(stored, value));
            } else {
                loose.add(name);
            }
        }
        if (!loose.isEmpty()) {
            differences.add(differ("ROW(" + rows.stored(loose) + ")", "ROW(" + rows.updated(loose) + ")"));
        }
        return differences.toString();
    }

    private static String differ(String one, String other) {
        return "NOT record_image_eq(" + one + ", " + other + ")";
    }

    private String newValues() {
        return "ROW(" + rows.updated(valueColumns()) + ")";
    }

    private String found() {
        return "num_nonnulls(%s) = 1".formatted(of("t", key.columns().subList(0, 1)));
    }

    String delete(StagingTable stage) {
        String delete = "DELETE FROM %s t USING pending s WHERE s.%s AND %s RETURNING 1"
                .formatted(table.ownRows(), FOUND, sameKey(key));
        return changeExisting(stage, "true", delete, "NULL::int[]");
    }

    private String changeExisting(StagingTable stage, String needsChange, String change, String updates) {
        return """
                WITH pending AS MATERIALIZED (
                  SELECT s.*, %4$s AS %5$s FROM %1$s s LEFT JOIN %2$s t ON %3$s WHERE NOT %4$s OR %6$s
                ), changed AS (%7$s)
                SELECT array_agg(%8$s) FILTER (WHERE NOT %5$s), count(*) FILTER (WHERE %5$s), (SELECT count(*) FROM changed), 0, %9$s
                FROM pending""".formatted(
                        stage.name(),
                        table.ownRows(),
                        sameKey(key),
                        found(),
                        FOUND,
                        needsChange,
                        change,
                        StagingTable.RECORD,
                        updates);
    }

    /** Inserts the records that have no row. */
    String insert() {
        return """
                WITH pending AS MATERIALIZED (SELECT * FROM %s s WHERE NOT EXISTS (SELECT FROM %s t WHERE %s)),
                changed AS (%s RETURNING 1)
                SELECT array_agg(%s), count(*), (SELECT count(*) FROM changed), 0, NULL::int[] FROM pending""".formatted(
                rows.stage().name(), table.ownRows(), sameKey(key), rows.insertAll("pending"), StagingTable.RECORD);
    }

    /** The condition that the table's row {@code t} has the key of the staged record {@code s}. */
    static String sameKey(UniqueKey key) {
        var condition = new StringJoiner(" AND ");
        for (int index = 0; index < key.columns().size(); index++) {
            String column =
                    Sql.identifier(key.columns().get(index)) + key.casts().get(index);
            condition.add("t." + column + " " + key.equalities().get(index) + " s." + column);
        }
        return condition.toString();
    }

    static String of(String alias, List<String> columns) {
        return Sql.list(columns.size(), index -> alias + "." + Sql.identifier(columns.get(index)));
    }

    List<String> valueColumns() {
        return rows.updatedColumns().stream()
                .filter(column -> !key.columns().contains(column))
                .toList();
    }
}
