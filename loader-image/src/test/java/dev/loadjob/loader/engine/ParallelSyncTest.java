package dev.loadjob.loader.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.loadjob.api.Rows;
import dev.loadjob.protocol.Report;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A Sync whose packs are compared ahead, on other sessions, gives what applying each record in turn would. */
class ParallelSyncTest extends EngineTest {
    private static final int ROWS = 400;
    private static final int CLEAN = 40;

    private static final List<String> TABLES = List.of(
            "(id int primary key, a text check (a <> 'refused'), n serial)",
            "(id numeric not null unique, a varchar(6), n serial)",
            """
            (id int primary key, a text check (a <> 'refused'), n serial) partition by hash (id);
            create table t0 partition of t for values with (modulus 2, remainder 0);
            create table t1 partition of t for values with (modulus 2, remainder 1)""");

    private void fill() {
        db.execute("insert into t (id, a) select i, 'old' from generate_series(1, " + ROWS + ") i");
    }

    @Test
    void repeatedKeysRejectsAndPruningAgreeWithAModel() {
        for (int seed = 0; seed < 12; seed++) {
            var random = new Random(seed);
            recreate(TABLES.get(seed % TABLES.size()));
            fill();
            var table = new TreeMap<Integer, String>();
            IntStream.rangeClosed(1, ROWS).forEach(id -> table.put(id, "old"));
            var named = new HashSet<Integer>();
            var counts = new long[4];
            var csv = new StringBuilder("id,a\n");
            for (int line = 0; line < ROWS; line++) {
                boolean plain = line < CLEAN || random.nextInt(8) > 0;
                int id = plain
                        ? line
                        : random.nextBoolean() ? line + 8 - random.nextInt(24) : 1 + random.nextInt(ROWS + 40);
                String value =
                        plain ? "old" : List.of("old", "new", "new", "refused").get(random.nextInt(4));
                csv.append(id).append(',').append(value).append('\n');
                named.add(id);
                String before = value.equals("refused") ? value : table.put(id, value);
                counts[value.equals("refused") ? 3 : before == null ? 0 : before.equals(value) ? 2 : 1]++;
            }
            int unpruned = table.size();
            table.keySet().retainAll(named);

            Report report = job.named("case" + seed)
                    .csv(csv.toString())
                    .load(
                            "mode: Sync, keyColumns: [id], errorLimit: 99, upsert: {strategy: UpdateFirst}, pack: %d, sessions: {max: %d}"
                                    .formatted(10 + random.nextInt(30), 1 + seed % 4));

            assertThat(report.rows())
                    .as("seed %d", seed)
                    .isEqualTo(
                            new Rows(ROWS, counts[0], counts[1], counts[2], 0, 0, counts[3], unpruned - table.size()));
            assertThat(db.rows("select id, a from t order by 1"))
                    .isEqualTo(table.entrySet().stream()
                            .map(row -> row.getKey() + "|" + row.getValue())
                            .toList());
            // The first record is new, and would get a later number if the load had started over.
            assertThat(db.value("select n - " + ROWS + " from t where id = 0")).isEqualTo("1");
        }
    }

    @Test
    void sessionsThatDoNotHoldTheLockReadRecords() {
        db.execute("""
                create sequence elsewhere;
                create function noted() returns boolean language sql as $$
                  select case when exists (select from pg_locks where pid = pg_backend_pid() and mode = 'ShareRowExclusiveLock')
                    then true else nextval('elsewhere') > 0 end $$;
                create domain watched as text check (noted())""");
        recreate("(id int not null unique, a watched)");
        fill();
        db.execute("select setval('elsewhere', 1)");

        Report report =
                job.csv("id,a\n" + lines(2, ROWS, id -> id + ",old")).load("mode: Sync, keyColumns: [id], pack: 50");

        assertThat(counts(report)).isEqualTo("399 unchanged, 1 pruned");
        assertThat(Integer.parseInt(db.value("select last_value from elsewhere")))
                .isGreaterThan(50);
    }

    @Test
    void aSourceInKeyOrderIsNotSentToTheServer() {
        db.execute("create sequence reads; create domain counted as text check (nextval('reads') > 0)");
        recreate("(id int, a counted, half int, n numeric(9, 2), primary key (half, id))");
        db.execute("insert into t select i, 'old', i / 200, (i % 3) * 10000 + (i % 2) * 0.5 from generate_series(1, "
                + ROWS + ") i");
        db.execute("select setval('reads', 1)");
        job.csv("id,a,half,n\n"
                + lines(
                        1,
                        ROWS - 1,
                        id -> "%s,%s,%s,%s"
                                .formatted(id, id == 300 ? "new" : "old", id / 200, id % 3 * 10000 + id % 2 * 0.5)));

        Report report = job.load("mode: Sync, pack: 20, upsert: {strategy: UpdateFirst}");

        assertThat(counts(report)).isEqualTo("1 updated, 398 unchanged, 1 pruned");
        // The first pack is, to see whether comparing pays.
        assertThat(Integer.parseInt(db.value("select last_value from reads"))).isBetween(20, 40);
    }

    @Test
    void largePacksAreComparedWhetherOrNotTheyAreInKeyOrder() {
        db.execute("insert into t (id, a) select i, 'old' from generate_series(1, 6000) i");
        // The third and fourth packs run backwards.
        job.csv("id,a\n"
                + lines(
                        1,
                        5999,
                        line -> (line > 2000 && line <= 4000 ? 6001 - line : line)
                                + (line % 1000 == 300 ? ",new" : ",old")));

        assertThat(counts(job.load("mode: Sync, pack: 1000"))).isEqualTo("6 updated, 5993 unchanged, 1 pruned");
        assertThat(db.rows("select id from t where a = 'new' order by 1"))
                .containsExactly("300", "1300", "2701", "3701", "4300", "5300");
    }

    @Test
    void aValueThatItsDomainNoLongerAllowsIsRejected() {
        db.execute("create domain word as text");
        recreate("(id int primary key, a word)");
        fill();
        db.execute("update t set a = '' where id = 200; alter domain word add check (value <> '') not valid");
        job.csv("id,a\n" + lines(1, ROWS, id -> id + (id == 200 ? ",\"\"" : ",old")));

        assertThat(counts(job.load("mode: Sync, pack: 20, errorLimit: 1"))).isEqualTo("399 unchanged, 1 rejected");
    }

    @Test
    void aKeyThatAJsonRecordLacksIsComparedAsItWouldBeApplied() {
        recreate("(id int primary key, a text, b text not null default 'kept')");
        fill();
        job.file("t.jsonl", lines(1, ROWS, id -> switch (id) {
            case 100 -> "{\"id\": 100}";
            case 200 -> "{\"id\": 200, \"a\": \"old\", \"b\": \"new\"}";
            default -> "{\"id\": " + id + ", \"a\": \"old\"}";
        }));

        assertThat(counts(job.load("mode: Sync, pack: 30"))).isEqualTo("2 updated, 398 unchanged");
        assertThat(db.rows("select * from t where id in (100, 200) and (a is null or b = 'new')"))
                .hasSize(2);
    }

    @Test
    void valuesThatAreEqualButStoredDifferentlyAreChanges() {
        recreate("(id int primary key, f real, free numeric, fixed numeric(5, 2))");
        db.execute("insert into t select i, 0, 1.0, 1 from generate_series(1, " + ROWS + ") i");
        job.csv("id,f,free,fixed\n"
                + lines(
                        1,
                        ROWS,
                        id -> id
                                + switch (id) {
                                    case 100 -> ",-0,1.0,1";
                                    case 200 -> ",0,1.00,1";
                                    case 300 -> ",,1.0,1";
                                    default -> ",0,1.0,1.001";
                                }));

        assertThat(counts(job.load("mode: Sync, pack: 30"))).isEqualTo("3 updated, 397 unchanged");
    }

    @Test
    void aRowThatACascadeHasChangedIsNotTakenForUnchanged() {
        db.execute(
                "create table p (id int primary key, code text unique); insert into p values (1, 'old'), (2, 'two')");
        recreate("(id int primary key, a text references p (code) on update cascade)");
        fill();
        db.execute("update t set a = 'two' where id > 100");
        job.file("p.csv", "id,code\n1,old\n2,renamed\n3,two\n")
                .csv("id,a\n" + lines(1, ROWS, id -> id + (id > 100 ? ",two" : ",old")));

        Report report = job.load("source: {volume: {path: .}}, target: {table: null}, mode: Sync, pack: 20,"
                + " tables: [{table: p, path: p.csv}, {table: t, path: t.csv}]");

        assertThat(counts(report)).isEqualTo("1 inserted, 301 updated, 101 unchanged");
        assertThat(db.value("select count(*) from t where a = 'two'")).isEqualTo("300");
    }

    @Test
    void aWaitingRequestForTheWholeTableDoesNotStallIt() throws SQLException {
        fill();
        Load load = job.csv("id,a\n" + lines(2, ROWS, id -> id + ",old"))
                .newRun("mode: Sync, pack: 10, rowsPerSecond: 400");
        var ending = CompletableFuture.supplyAsync(load::attempt, task -> new Thread(task).start());
        await().until(() -> load.progress().rows().read() > 0);

        try (Connection other = db.connect();
                var statement = other.createStatement()) {
            statement.execute("begin; lock table t; commit");
        }

        assertThat(counts(ending.join())).isEqualTo("399 unchanged, 1 pruned");
    }
}
