package dev.loadjob.loader.write;

import static java.util.stream.Collectors.joining;

import dev.loadjob.loader.pack.CopyRows;
import dev.loadjob.loader.pack.Pack;
import dev.loadjob.loader.plan.Binding;
import dev.loadjob.loader.plan.TablePlan;
import dev.loadjob.loader.plan.UniqueKey;
import dev.loadjob.loader.postgres.Planner;
import dev.loadjob.loader.postgres.Session;
import dev.loadjob.loader.postgres.Sql;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * Reads the table's rows in key order, from a pack's first key on, and compares their bytes with the encoded records.
 * For a source in that order it takes a third of the server's time of a join. It may miss an equal row, never find a
 * wrong one.
 */
final class OrderedRows {
    /** So many records in a row may be new or changed before the rest of the pack is missed. */
    private static final int WINDOW = 128;

    /** One more row is read for so many records, as the source may have dropped some. */
    private static final int RECORDS_PER_SPARE_ROW = 32;

    /** A longer row is left out. Its values may be compressed, and need hundreds of times as much memory. */
    private static final int MOST_STORED_BYTES = 32 << 10;

    /** Of booleans, dates, numbers and intervals. */
    private static final String SHORT_CATEGORIES = "BDNT";

    /** A row ends in an OID and a tid, each after its length. */
    private static final int POSITION_BYTES = 18;

    private final CopyRows rows;
    private final int[] records;
    private final Matches matches;
    private int next;

    private OrderedRows(CopyRows rows, int[] records) {
        this.rows = rows;
        this.records = records;
        this.matches = new Matches(records.length);
    }

    /**
     * Whether the key's index is sure to be in the order that SQL means, and a value that is stored would be accepted
     * again.
     */
    static boolean suit(Session session, TablePlan plan) {
        UniqueKey key = plan.mapper().requiredKey();
        return key.primary()
                && key.columns().stream()
                        .allMatch(name -> plan.table().column(name).type().builtIn())
                && session.holds("NOT EXISTS (SELECT FROM pg_constraint WHERE contypid <> 0 AND NOT convalidated)");
    }

    /** Some of the records whose rows already have their values. */
    static Matches equalTo(Session session, TablePlan plan, Pack pack, int[] records) {
        int[] first = {records[0]};
        var found = new OrderedRows(pack.rows(), records);
        if (pack.rows().binary(first)) {
            var start = StagingTable.ofKeys("keys", plan.table(), pack.mapping().keyBindings());
            // A plan that sorts would read the rest of the table for each pack.
            start.fill(session, pack.keys(), first, Planner.USE_THE_INDEX + "SET LOCAL enable_sort = off;");
            session.copyOut(query(plan, pack.mapping().bindings(), start, records.length), found::take);
            session.execute("SET LOCAL enable_sort TO DEFAULT");
        }
        return found.matches;
    }

    private static String query(TablePlan plan, List<Binding> bindings, StagingTable start, int records) {
        String size = bindings.stream()
                .filter(binding -> SHORT_CATEGORIES.indexOf(binding.type().category()) < 0)
                .map(binding -> " + coalesce(pg_column_size(" + Sql.identifier(binding.column()) + "), 0)")
                .collect(joining("", "0::bigint", ""));
        return """
                SELECT %1$s, tableoid, ctid FROM %2$s WHERE (%3$s) >= (SELECT %3$s FROM %4$s) AND %6$s <= %7$s
                ORDER BY %3$s LIMIT %5$s""".formatted(
                        Sql.identifiers(Binding.columns(bindings)),
                        plan.table().ownRows(),
                        Sql.identifiers(plan.mapper().requiredKey().columns()),
                        start.name(),
                        records + records / RECORDS_PER_SPARE_ROW + 1,
                        size,
                        MOST_STORED_BYTES);
    }

    private void take(ByteBuffer row) {
        int position = row.limit() - POSITION_BYTES;
        int offset = row.arrayOffset();
        for (int index = next; index < Math.min(records.length, next + WINDOW); index++) {
            if (rows.hasValues(records[index], row.array(), offset + row.position(), offset + position)) {
                int relation = row.getInt(position + Integer.BYTES);
                matches.add(records[index], relation, RowSet.tid(row.position(position + 3 * Integer.BYTES)));
                next = index + 1;
                return;
            }
        }
    }
}
