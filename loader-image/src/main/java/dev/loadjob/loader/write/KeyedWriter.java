package dev.loadjob.loader.write;

import static java.util.Objects.requireNonNull;

import dev.loadjob.loader.pack.CopyRows;
import dev.loadjob.loader.pack.KeySet;
import dev.loadjob.loader.pack.Pack;
import dev.loadjob.loader.plan.Mapping;
import dev.loadjob.loader.plan.TableShape;
import dev.loadjob.loader.plan.UniqueKey;
import dev.loadjob.loader.postgres.Planner;
import dev.loadjob.loader.postgres.ServerError;
import dev.loadjob.loader.postgres.Session;
import dev.loadjob.loader.postgres.Sql;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds records' rows by key, and changes them. */
final class KeyedWriter {
    private static final Result NOTHING = new Result(new int[0], 0, 0, 0, new int[0]);

    private final TableShape table;
    private final StagingTable rowStage;
    private final StagingTable keyStage;
    private final String insert;
    private final String update;
    private final String rewrite;
    private final String updateToLast;
    private final String delete;
    private final String repeats;
    private final boolean hasValues;

    /** Whether a trigger, or the SQL of the job, could tell in which order rows are updated. */
    private final boolean orderShows;

    private final @Nullable String changesContested;

    /** What a statement found and did. {@code absent} are the records that had no row, and {@code changed} those that updated one. */
    @SuppressWarnings("ArrayRecordComponent") // never compared or hashed
    private record Result(int[] absent, long meant, long written, long declined, int[] changed) {}

    KeyedWriter(TableShape table, Mapping mapping, StagedRows rows) {
        UniqueKey key = requireNonNull(mapping.key());
        this.table = table;
        this.rowStage = rows.stage();
        this.keyStage = StagingTable.ofKeys("keys", table, mapping.keyBindings());
        var sql = new KeyedSql(table, key, rows);
        this.insert = sql.insert();
        this.update = sql.update();
        this.rewrite = sql.rewrite();
        this.updateToLast = sql.updateToLast();
        this.delete = sql.delete(keyStage);
        this.hasValues = !sql.valueColumns().isEmpty();
        this.orderShows = table.traits().linksRows() || !rows.overwriteWholly();
        List<String> contested = sql.valueColumns().stream()
                .filter(table.contestedColumns(key)::contains)
                .toList();
        this.changesContested = contested.isEmpty() ? null : sql.changesAny(contested);
        this.repeats =
                "SELECT * FROM (SELECT %1$s, row_number() OVER (PARTITION BY %2$s ORDER BY %1$s) - 1 AS earlier FROM %3$s) r WHERE earlier > 0"
                        .formatted(StagingTable.RECORD, Sql.identifiers(key.columns()), keyStage.name());
    }

    /** Splits records into every key's first, every key's second, and so on. */
    List<int[]> rounds(Session session, Pack pack, int[] records) {
        KeySet keys = pack.keySet(table);
        if (!keys.mayRepeat() || records.length == 1) {
            return List.of(records);
        }
        if (keys.isKnown()) {
            var seen = new HashMap<Long, Integer>();
            CopyRows known = pack.keys();
            return split(
                    records, record -> known.has(record) ? seen.merge(known.hash(record), 1, Integer::sum) - 1 : 0);
        }
        int[] earlier = new int[pack.batch().size()];
        keyStage.fill(session, pack.keys(), Records.filter(records, pack.keys()::has));
        session.scan(repeats, row -> earlier[row.getInt(1)] = row.getInt(2));
        return split(records, record -> earlier[record]);
    }

    private static List<int[]> split(int[] records, IntUnaryOperator roundOf) {
        var rounds = new ArrayList<IntStream.Builder>();
        for (int record : records) {
            int round = roundOf.applyAsInt(record);
            if (round == rounds.size()) {
                rounds.add(IntStream.builder());
            }
            rounds.get(round).add(record);
        }
        return rounds.stream().map(round -> round.build().toArray()).toList();
    }

    /** Whether a row would give up a value of another unique key, which some other record might then take. */
    boolean releasesUniqueValues(Session session, Pack pack, int[] records) {
        if (changesContested == null) {
            return false;
        }
        rowStage.fill(session, pack.rows(), records, Planner.USE_THE_INDEX);
        return session.scanOne(changesContested, row -> row.getBoolean(1));
    }

    /** Inserts the records that have no row, and returns the others. */
    int[] insertAbsent(Session session, Pack pack, int[] records, WriteResult written) {
        stage(session, rowStage, pack.rows(), records);
        Result result = run(session, insert, records, written);
        written.inserted += result.written();
        return Records.without(records, result.absent());
    }

    /** Updates the rows that exist and differ, and returns the records that have none. */
    int[] updatePresent(Session session, Pack pack, int[] records, boolean keysRepeat, WriteResult written) {
        stageUpdates(session, pack, records);
        return updateStaged(session, keysRepeat ? updateToLast : update, records, written);
    }

    private int[] updateStaged(Session session, String sql, int[] records, WriteResult written) {
        Result result = run(session, sql, records, written);
        written.updated += result.written();
        written.unchanged += records.length - result.absent().length - result.meant() - result.declined();
        written.skipped += result.declined();
        Records.mark(written.updatedRecords, result.changed());
        Records.mark(
                written.unchangedRecords, Records.without(Records.without(records, result.absent()), result.changed()));
        return result.absent();
    }

    /**
     * The same, in one look at each row if every record changes one. If not, that work is taken back, as asking which
     * did would slow every pack. No trigger may alter what it writes.
     */
    int[] rewritePresent(Session session, Pack pack, int[] records, WriteResult written) {
        stageUpdates(session, pack, records);
        if (!hasValues || records.length == 0 || !session.keepIf(() -> session.change(rewrite) == records.length)) {
            return updateStaged(session, update, records, written);
        }
        written.updated += records.length;
        Records.mark(written.updatedRecords, records);
        return new int[0];
    }

    /** In key order, one row's update leaves in the cache what the next needs. */
    private void stageUpdates(Session session, Pack pack, int[] records) {
        stage(session, rowStage, pack.rows(), orderShows ? records : pack.keys().sorted(records));
    }

    /** Deletes the rows that exist, and returns the records that have none. */
    int[] deletePresent(Session session, Pack pack, int[] records, WriteResult written) {
        stage(session, keyStage, pack.keys(), records);
        Result result = run(session, delete, records, written);
        written.deleted += result.written();
        Records.mark(written.deletedRecords, Records.without(records, result.absent()));
        return result.absent();
    }

    private static void stage(Session session, StagingTable stage, CopyRows rows, int[] records) {
        if (records.length > 0) {
            stage.fill(session, rows, records, Planner.USE_THE_INDEX);
        }
    }

    /** Runs a statement over records that have been staged. */
    private Result run(Session session, String sql, int[] records, WriteResult written) {
        if (records.length == 0) {
            return NOTHING;
        }
        Result result = session.scanOne(sql, KeyedWriter::result);
        long dropped = result.meant() - result.written();
        if (dropped > 0 && !table.traits().mayAlterRows()) {
            throw ServerError.concurrentChange();
        }
        written.skipped += dropped;
        return result;
    }

    private static Result result(ResultSet row) throws SQLException {
        return new Result(
                records(row, 1, new int[0]),
                row.getLong(2),
                row.getLong(3),
                row.getLong(4),
                records(row, 5, new int[0]));
    }

    /** The records in a result's column, in order. */
    private static int[] records(ResultSet row, int column, int[] ifNull) throws SQLException {
        Array array = row.getArray(column);
        return array == null
                ? ifNull
                : Arrays.stream((Integer[]) array.getArray())
                        .mapToInt(Integer::intValue)
                        .sorted()
                        .toArray();
    }
}
