package dev.loadjob.loader.write;

import dev.loadjob.loader.pack.Pack;
import dev.loadjob.loader.plan.TablePlan;
import dev.loadjob.loader.postgres.Planner;
import dev.loadjob.loader.postgres.Session;
import dev.loadjob.loader.postgres.Sql;
import java.nio.ByteBuffer;

/** The positions of the rows that some of a pack's records have found. */
final class Matches {
    static final Matches NONE = new Matches(0);

    /** Takes a record and its row's position. */
    interface Visitor {
        void visit(int record, int relation, long tid);
    }

    /** For each match, the relation's OID in the upper half, and the record in the lower. */
    private long[] records;

    private long[] tids;
    private int size;

    Matches(int capacity) {
        records = new long[capacity];
        tids = new long[capacity];
    }

    /** The records whose rows already have their values. */
    static Matches ofEqualRows(Session session, TablePlan plan, Pack pack, int[] records) {
        boolean withOmissions = pack.omitsAny(records, binding -> true);
        var rows = new StagedRows(
                plan.table(), pack.mapping().bindings(), plan.writes().updates(), withOmissions);
        rows.stage().fill(session, pack.rows(), records, Planner.USE_THE_INDEX);
        var sql = new KeyedSql(plan.table(), plan.mapper().requiredKey(), rows);
        // In key order, one search of the index leaves in the cache what the next needs.
        String sorted = "(SELECT * FROM %s s ORDER BY %s)"
                .formatted(rows.stage().name(), Sql.identifiers(sql.key().columns()));
        return find(session, plan, sorted, "NOT " + sql.rowDiffers());
    }

    /** The records that have a row. */
    static Matches ofKeys(Session session, TablePlan plan, Pack pack, int[] records) {
        var keys = StagingTable.ofKeys("keys", plan.table(), pack.mapping().keyBindings());
        keys.fill(session, pack.keys(), records, Planner.USE_THE_INDEX);
        return find(session, plan, keys.name(), "true");
    }

    /** Arrays cost both sides less than a row for each match. */
    private static Matches find(Session session, TablePlan plan, String records, String condition) {
        String query = """
                SELECT array_agg((t.tableoid::bigint << 32) | s.%s), array_agg(t.ctid)
                FROM %s s JOIN %s t ON %s WHERE %s HAVING count(*) > 0""".formatted(
                        StagingTable.RECORD,
                        records,
                        plan.table().ownRows(),
                        KeyedSql.sameKey(plan.mapper().requiredKey()),
                        condition);
        var matches = new Matches(0);
        session.copyOut(query, row -> {
            matches.records = BinaryArray.read(row, ByteBuffer::getLong);
            matches.tids = BinaryArray.read(row, RowSet::tid);
            matches.size = matches.tids.length;
        });
        return matches;
    }

    void add(int record, int relation, long tid) {
        records[size] = ((long) relation << Integer.SIZE) | record;
        tids[size++] = tid;
    }

    int size() {
        return size;
    }

    void forEach(Visitor visitor) {
        for (int index = 0; index < size; index++) {
            visitor.visit((int) records[index], (int) (records[index] >>> Integer.SIZE), tids[index]);
        }
    }
}
