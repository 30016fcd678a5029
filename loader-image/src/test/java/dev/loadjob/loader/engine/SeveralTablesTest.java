package dev.loadjob.loader.engine;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.api.LoadReason;
import dev.loadjob.api.RejectSummary;
import dev.loadjob.loader.testing.TestDatabase;
import dev.loadjob.protocol.Report;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SeveralTablesTest extends EngineTest {
    private static final String FOLDER = "source: {volume: {path: .}}, target: {table: null}, ";
    private static final String FAMILY = FOLDER + "tables: [{table: child, path: 'child*'}, {table: t, path: t.csv}], ";

    /** Each table but the first refers to the one before it, and the last to the first as well. */
    private static final List<String> CHAIN = List.of("c0", "c1", "c2", "c3", "c4", "c5");

    @BeforeEach
    void createChild() {
        db.execute("create table child (id int primary key, t_id int not null references t)");
    }

    @Test
    void sixTablesGoFromSnapshotToSnapshotAndAReaderSeesOneOrTheOther() throws Exception {
        db.execute("create table c0 (id int primary key, up int, top int, day int)");
        for (int level = 1; level < CHAIN.size(); level++) {
            db.execute("create table c%d (id int primary key, up int references c%d, top int references c0, day int)"
                    .formatted(level, level - 1));
        }
        var entries = new ArrayList<>(CHAIN.stream()
                .map(table -> "{table: %1$s, path: %1$s.csv}".formatted(table))
                .toList());
        var random = new Random(7);
        var done = new AtomicBoolean();
        var reader = CompletableFuture.supplyAsync(() -> mostDaysSeenAtOnce(done), task -> new Thread(task).start());
        try {
            List<String> expected = List.of();
            for (int day = 1; day <= 8; day++) {
                Collections.shuffle(entries, random);
                String settings =
                        FOLDER + "mode: Sync, pack: %d, tables: %s".formatted(1 + random.nextInt(20), entries);
                List<String> snapshot = writeSnapshot(day, random);
                if (day % 3 == 0) {
                    job.file("c4.csv", Files.readString(folder.resolve("c4.csv")) + "999,998,,0\n");
                    assertThat(job.fail(LoadReason.ErrorLimitExceeded, settings).message())
                            .contains("table public.c4", "The tables are unchanged");
                } else {
                    job.load(settings);
                    expected = snapshot;
                    assertThat(job.load(settings).message()).startsWith("Nothing new");
                }
                assertThat(db.rows(everyRow("select %1$s.tableoid::regclass, * from %1$s")))
                        .containsExactlyInAnyOrderElementsOf(expected);
            }
        } finally {
            done.set(true);
        }
        assertThat(reader.join()).isEqualTo(1);
    }

    private static String everyRow(String select) {
        return CHAIN.stream().map(select::formatted).collect(joining(" union all "));
    }

    private int mostDaysSeenAtOnce(AtomicBoolean done) {
        int most = 0;
        try (var own = new TestDatabase(db.port(), db.name())) {
            while (!done.get()) {
                most = Math.max(
                        most,
                        Integer.parseInt(own.value(
                                "select count(distinct day) from (" + everyRow("select day from %s") + ") days")));
            }
        }
        return most;
    }

    /** Keeps some keys, drops some and adds some, and points each child at any parent. */
    private List<String> writeSnapshot(int day, Random random) {
        var rows = new ArrayList<String>();
        List<Integer> tops = List.of();
        List<Integer> parents = List.of();
        for (String table : CHAIN) {
            List<Integer> ids = random.ints(25, 0, 40).distinct().boxed().toList();
            var csv = new StringBuilder("id,up,top,day\n");
            for (int id : ids) {
                int up = parents.isEmpty() ? 0 : parents.get(random.nextInt(parents.size()));
                int top = tops.isEmpty() ? 0 : tops.get(random.nextInt(tops.size()));
                csv.append("%d,%d,%d,%d\n".formatted(id, up, top, day));
                rows.add("%s|%d|%d|%d|%d".formatted(table, id, up, top, day));
            }
            job.file(table + ".csv", csv.toString());
            tops = tops.isEmpty() ? ids : tops;
            parents = ids;
        }
        return rows;
    }

    @Test
    void tablesShareOneRunItsHooksAndItsErrorLimit() {
        db.execute("create table log (hook text)");
        String settings = FAMILY
                + "beforeLoad: insert into log values ('before'), afterLoad: insert into log values ('after'), errorLimit: ";
        job.csv("id\n1\noops\n").file("child.csv", "id,t_id\n1,1\n2,2\n3,1\n");

        Report failed = job.fail(LoadReason.ErrorLimitExceeded, settings + 1);
        Report report = job.load(settings + 2);

        assertThat(failed.rejects()).extracting(RejectSummary::table).containsExactly("public.t", "public.child");
        assertThat(counts(report)).isEqualTo("3 inserted, 2 rejected");
        assertThat(report.tables())
                .extracting(table -> table.table() + " " + table.rows().read() + " "
                        + table.files().loaded())
                .containsExactly("public.child 3 1", "public.t 2 1");
        assertThat(db.rows("table log")).containsExactly("before", "after");
        assertThat(db.rows("select target, run, outcome, read from loadjob.runs order by 1"))
                .containsExactly("public.child|1|Succeeded|3", "public.t|1|Succeeded|2");
    }

    @Test
    void aTableThatIsAddedToAFailedJobJoinsItsRun() {
        String hook = "beforeLoad: truncate t cascade";
        job.csv("id\n1\noops\n").fail(LoadReason.ErrorLimitExceeded, hook);

        Report report =
                job.csv("id\n1\n2\n").file("child.csv", "id,t_id\n1,1\n").load(FAMILY + hook);

        assertThat(report.run()).isEqualTo(1);
        assertThat(counts(report)).isEqualTo("3 inserted");
        assertThat(table()).hasSize(2);
    }

    @Test
    void childrenAreDeletedFirst() {
        db.execute("insert into t values (1); insert into child values (5, 1)");

        job.csv("id\n1\n").file("child.csv", "id\n5\n").load(FAMILY + "mode: Delete");

        assertThat(table()).isEmpty();
    }

    @Test
    void anAppendBesideASyncCommitsWithItAndLoadsNothingTwice() {
        db.execute("create table events (id int)");
        String settings = FOLDER + "tables: [{table: events, path: 'e*'}, {table: t, path: t.csv, mode: Sync}]";
        job.file("e1.csv", "id\n1\n").csv("id\noops\n").fail(LoadReason.ErrorLimitExceeded, settings);
        assertThat(db.rows("table events")).isEmpty();

        job.csv("id\n1\n").load(settings);
        Report report = job.file("e2.csv", "id\n2\n").load(settings);

        assertThat(counts(report)).isEqualTo("1 inserted");
        assertThat(db.rows("table events")).containsExactly("1", "2");
    }

    @Test
    void twoEntriesMayReadOneFileEachInItsOwnWay() {
        db.execute("create table days (day date); create table moments (at timestamptz)");
        job.csv("kind,value\nday,3 Feb 2027\nday,01/02/2027\nmoment,Feb 3 12:00 2027\n");

        job.load(FOLDER + """
                format: {extraFields: Ignore}, tables: [
                  {table: days, path: t.csv, where: kind = 'day', columns: [{name: day, field: value}], format: {dateOrder: DMY}},
                  {table: moments, path: t.csv, where: kind = 'moment', columns: [{name: at, field: value}], format: {timeZone: Asia/Tokyo}}]""");

        assertThat(db.rows("table days")).containsExactly("2027-02-03", "2027-02-01");
        assertThat(db.value("select at at time zone 'UTC' from moments")).isEqualTo("2027-02-03 03:00:00");
    }

    @Test
    void aCycleIsNamedUntilOneOfItsKeysIsDeferrable() {
        db.execute("alter table t add favourite int constraint favourite references child");
        job.csv("id,favourite\n1,5\n").file("child.csv", "id,t_id\n5,1\n");

        assertThat(job.fail(LoadReason.UnsupportedTable, FAMILY + "mode: Append")
                        .message())
                .contains("public.t refers to public.child by public.favourite", "DEFERRABLE");

        db.execute("alter table t alter constraint favourite deferrable");
        assertThat(counts(job.load(FAMILY + "mode: Append"))).isEqualTo("2 inserted");

        assertThat(job.csv("id,favourite\n1,6\n")
                        .fail(LoadReason.SqlFailed, FAMILY + "mode: Sync")
                        .message())
                .contains("(favourite)=(6)", "The tables are unchanged");
    }

    @Test
    void mistakesInEntriesAreNamed() {
        job.csv("id\n1\n");

        assertThat(job.fail(
                                LoadReason.InvalidSpec,
                                FOLDER + "tables: [{table: t, path: t.csv}, {table: public.t, path: t.csv}]")
                        .message())
                .contains("two entries for public.t");
        assertThat(job.fail(LoadReason.InvalidSpec, FOLDER + "tables: [{table: t, path: t.csv, format: {type: Fixed}}]")
                        .message())
                .contains("For the table t", "needs fields");
        assertThat(job.fail(LoadReason.SourceNotFound, FAMILY + "mode: Sync").message())
                .contains("child*");
    }
}
