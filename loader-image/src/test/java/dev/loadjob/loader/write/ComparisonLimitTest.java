package dev.loadjob.loader.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.api.LoadJobSpec;
import dev.loadjob.api.Rows;
import dev.loadjob.loader.pack.Pack;
import dev.loadjob.loader.plan.CommitScope;
import dev.loadjob.loader.plan.Mapping;
import dev.loadjob.loader.plan.TablePlan;
import dev.loadjob.loader.postgres.Catalog;
import dev.loadjob.loader.postgres.DatabaseAddress;
import dev.loadjob.loader.postgres.Logon;
import dev.loadjob.loader.postgres.Session;
import dev.loadjob.loader.postgres.SessionPool;
import dev.loadjob.loader.record.RecordBatch;
import dev.loadjob.loader.testing.TestDatabase;
import dev.loadjob.loader.testing.TestJob;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ComparisonLimitTest {
    /** Room for the positions of some 25 rows. */
    private static final int MOST_BYTES = 300;

    @AutoClose
    final TestDatabase db = TestDatabase.create();

    @Test
    void onceTheBitmapIsFullRecordsAreAppliedAndTheirRowsMayBePruned() {
        db.execute("create table t (id int primary key, a text);"
                + "insert into t select i, 'old' from generate_series(1, 100) i");
        LoadJobSpec spec = TestJob.spec("mode: Sync");
        try (var logon = new Logon(DatabaseAddress.fromUri(db.uri(), Map.of()), "test", spec.formatOrDefault())) {
            logon.require(1);
            Session session = logon.first();
            var sessions = new SessionPool(logon, 1);
            var plan = TablePlan.of(spec, CommitScope.WHOLE_LOAD, false, new Catalog(session).read("t"), List.of());
            var comparison =
                    new Comparison(plan, new RowScan(plan.table(), plan.mapper().requiredKey()), true, MOST_BYTES);
            comparison.applied(new Rows(1, 0, 0, 1, 0, 0, 0, 0));
            Pack first = pack(plan, 1, 60, "old");
            Pack second = pack(plan, 61, 90, "old");
            Pack repeats = pack(plan, 1, 2, "new");
            List<Pack> packs = List.of(first, second, repeats);
            session.begin();

            packs.forEach(pack -> comparison.compare(sessions, pack));
            packs.forEach(
                    pack -> comparison.settle(session, pack, 0, pack.batch().size()));
            String outside = comparison.finish(session).orElseThrow();

            int settled = first.unchanged().cardinality();
            assertThat(settled).isBetween(3, 59);
            assertThat(second.unchanged().cardinality()).isZero();
            assertThat(session.query("select id from " + outside + " order by 1", row -> row.getInt(1)))
                    .isEqualTo(IntStream.rangeClosed(1, 100)
                            .filter(id -> id <= 2 || id > settled)
                            .boxed()
                            .toList());
        }
    }

    private static Pack pack(TablePlan plan, int firstId, int lastId, String value) {
        Mapping mapping = plan.mapper().map("t.csv", List.of("id", "a"), false);
        var pack = new Pack(plan.format());
        RecordBatch batch = pack.batch();
        batch.reset(mapping.width());
        for (int id = firstId; id <= lastId; id++) {
            int record = batch.addRecord(id);
            batch.setText(batch.cell(record, 0), Integer.toString(id));
            batch.setText(batch.cell(record, 1), value);
        }
        pack.encode(mapping, 0, batch.size(), Integer.MAX_VALUE, false);
        return pack;
    }
}
