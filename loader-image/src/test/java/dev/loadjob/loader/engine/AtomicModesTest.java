package dev.loadjob.loader.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.api.FileCounts;
import dev.loadjob.api.LoadReason;
import dev.loadjob.protocol.Notice;
import dev.loadjob.protocol.Report;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AtomicModesTest extends EngineTest {
    @BeforeEach
    void fill() {
        db.execute("insert into t values (1, 'old', 'b'), (2, 'old', 'b'), (3, 'old', 'b')");
    }

    @Test
    void replaceKeepsViewsGrantsAndPublicationsAndOldSnapshots() throws SQLException {
        db.execute("create view v as select id from t; grant select on t to public; create publication p for table t");
        try (Connection earlier = db.connect()) {
            earlier.createStatement().execute("begin isolation level repeatable read; select 1");

            Report report = job.csv("id,a,b\n3,new,b\n4,new,b\n").load("mode: Replace");

            assertThat(counts(report)).isEqualTo("2 inserted, 3 pruned");
            var rows = earlier.createStatement().executeQuery("select count(*) from t where a = 'old'");
            rows.next();
            assertThat(rows.getInt(1)).isEqualTo(3);
        }
        assertThat(db.rows("table v order by 1")).containsExactly("3", "4");
        assertThat(db.value(
                        "select has_table_privilege('public', 't', 'select'), tablename from pg_publication_tables"))
                .isEqualTo("t|t");
    }

    @Test
    void replaceRefusesATableThatForeignKeysPointTo() {
        db.execute("create table child (id int references t on delete cascade)");

        assertThat(job.csv("id\n1\n")
                        .fail(LoadReason.UnsupportedTable, "mode: Replace")
                        .message())
                .contains("child", "Sync");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Replace", "Sync"})
    void aFaultInAnyFileLeavesTheTableAsItWas(String mode) {
        job.file("1.csv", "id,a,b\n1,new,b\n").file("2.csv", "id,a,b\nx,new,b\n");

        Report report = job.fail(LoadReason.ErrorLimitExceeded, "mode: " + mode);

        assertThat(table()).containsExactly("1|old|b", "2|old|b", "3|old|b");
        assertThat(report.message()).contains("2.csv, line 2").endsWith("The table is unchanged.");
        assertThat(counts(report)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"Replace", "Sync"})
    void aSourceWithNothingToLoadEmptiesTheTableOnlyOnPurpose(String mode) {
        job.csv("id,a,b\n1,x,y\n").fail(LoadReason.SourceEmpty, "where: 'false', mode: " + mode);
        job.csv("").fail(LoadReason.SourceEmpty, "mode: " + mode);
        assertThat(job.csv("id,a,b\n\n")
                        .fail(LoadReason.SourceEmpty, "mode: " + mode)
                        .message())
                .contains("allowEmpty");
        assertThat(table()).hasSize(3);

        assertThat(job.load("allowEmpty: true, mode: " + mode).rows().pruned()).isEqualTo(3);
        assertThat(table()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"Replace", "Sync"})
    void everyFileIsReadAgainWhenOneChangesGrowsOrGoes(String mode) throws Exception {
        String settings = "mode: " + mode;
        job.file("1.csv", "id\n1\n").file("2.csv", "id\n2\n").load(settings);
        assertThat(job.file("1.csv", "id\r\n1\r\n").load(settings).files()).isEqualTo(new FileCounts(2, 0, 2));

        assertThat(job.file("2.csv", "id\n2\n4\n").load(settings).files()).isEqualTo(new FileCounts(2, 2, 0));
        assertThat(db.rows("select id from t order by 1")).containsExactly("1", "2", "4");

        Files.delete(folder.resolve("1.csv"));
        job.load(settings);
        assertThat(db.rows("select id from t order by 1")).containsExactly("2", "4");
    }

    @Test
    void syncLeavesTheChildrenOfSurvivingRowsAlone() {
        db.execute(
                "create table child (id int references t on delete cascade); insert into child values (1), (2), (3)");

        Report report = job.csv("id,a,b\n1,old,b\n2,new,b\n4,new,b\n").load("mode: Sync");

        assertThat(counts(report)).isEqualTo("1 inserted, 1 updated, 1 unchanged, 1 pruned");
        assertThat(db.rows("table child order by 1")).containsExactly("1", "2");
    }

    @Test
    void syncNeverCascadesToARowThatTheSourceHas() {
        recreate(
                "(id int primary key, parent int references t on delete cascade); insert into t values (1, null), (2, 1), (3, 1)");

        assertThat(job.csv("id,parent\n2,1\n")
                        .fail(LoadReason.UnsupportedTable, "mode: Sync")
                        .message())
                .contains("cascade");
        assertThat(counts(job.csv("id,parent\n2,\n").load("mode: Sync"))).isEqualTo("1 updated, 2 pruned");
    }

    @Test
    void syncNeverPrunesARowWhoseKeyATriggerRewrote() {
        trigger("before insert", "new.id := abs(new.id); return new;");

        assertThat(job.csv("id\n-7\n")
                        .fail(LoadReason.UnsupportedTable, "mode: Sync")
                        .message())
                .contains("trigger");
        assertThat(counts(job.csv("id\n7\n").load("mode: Sync"))).isEqualTo("1 inserted, 3 pruned");
    }

    @Test
    void syncSaysWhyARowCannotBePruned() {
        db.execute("create table child (id int references t); insert into child values (3)");

        assertThat(job.csv("id\n1\n").fail(LoadReason.SqlFailed, "mode: Sync").message())
                .contains("is still referenced from table \"child\"", "unchanged");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Replace", "Sync"})
    void readersSeeTheOldRowsOrTheNew(String mode) {
        job.csv("id,a,b\n" + lines(2, 101, id -> id + ",new,b"));
        var seen = new HashSet<String>();

        var load = CompletableFuture.runAsync(() -> job.load("pack: 2, mode: " + mode));
        while (!load.isDone()) {
            seen.add(db.value("select count(*), min(a), max(a) from t"));
        }

        load.join();
        seen.add(db.value("select count(*), min(a), max(a) from t"));
        assertThat(seen).contains("100|new|new").isSubsetOf("3|old|old", "100|new|new");
    }

    @Test
    void aRejectedRecordKeepsItsRow() {
        db.execute("alter table t add check (a <> 'bad'), alter b set not null");

        Report report = job.csv("id,a,b\n1,bad,b\n2,new,\n4,new,b\n").load("mode: Sync, errorLimit: 2");

        assertThat(table()).containsExactly("1|old|b", "2|old|b", "4|new|b");
        assertThat(counts(report)).isEqualTo("1 inserted, 2 rejected, 1 pruned");
    }

    @ParameterizedTest
    @ValueSource(strings = {"2,too,many,fields", "2x,a,b", ",a,b"})
    void aRejectedRecordWithNoReadableKeyStopsAllPruning(String record) {
        Report report = job.csv("id,a,b\n1,new,b\n" + record + "\n").load("mode: Sync, errorLimit: 1");

        assertThat(table()).containsExactly("1|new|b", "2|old|b", "3|old|b");
        assertThat(report.notices()).extracting(Notice::reason).containsExactly("PruningSkipped");
    }
}
