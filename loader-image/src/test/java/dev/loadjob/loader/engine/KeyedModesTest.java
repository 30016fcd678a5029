package dev.loadjob.loader.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.api.FileCounts;
import dev.loadjob.api.LoadReason;
import dev.loadjob.api.UpsertStatus;
import dev.loadjob.api.UpsertStatus.FirstAction;
import dev.loadjob.protocol.Report;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KeyedModesTest extends EngineTest {
    @ParameterizedTest
    @CsvSource({"1,1", "1,4", "2,4"})
    void theLastRecordForAKeyWins(int pack, int sessions) {
        Report report = job.csv("id,a,b\n1,old,x\n1,new,x\n")
                .load("mode: Upsert, pack: %d, sessions: {max: %d}".formatted(pack, sessions));

        assertThat(table()).containsExactly("1|new|x");
        assertThat(counts(report)).isEqualTo("1 inserted, 1 updated");
    }

    @ParameterizedTest
    @ValueSource(strings = {"InsertFirst", "UpdateFirst", "Heuristic"})
    void aSecondUpsertOfTheSameDataRewritesNoRow(String strategy) {
        recreate("(id int primary key, n numeric, j json, long text)");
        job.csv("id,n,j,long\n" + lines(1, 30, id -> id + ",1.0,[1]," + "long".repeat(id * 200)))
                .load("mode: Upsert");
        List<String> versions = db.rows("select ctid, xmin, xmax from t order by id");

        Report again = job.load("mode: Upsert, reloadToken: again, pack: 7, upsert: {strategy: " + strategy + "}");

        assertThat(counts(again)).isEqualTo("30 unchanged");
        assertThat(db.rows("select ctid, xmin, xmax from t order by id")).isEqualTo(versions);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", columns: [{name: n, onUpdate: old.n + new.n}]"})
    void aPackThatUnexpectedlyHasANewKeyIsAppliedOnce(String onUpdate) {
        recreate("(id int primary key, n int); insert into t select generate_series(1, 29), 0");

        Report report = job.csv("id,n\n" + lines(1, 30, line -> (line < 30 ? 30 - line : 30) + ",1"))
                .load("mode: Upsert, pack: 10, sessions: {max: 1}" + onUpdate);

        assertThat(counts(report)).isEqualTo("1 inserted, 29 updated");
        assertThat(db.value("select count(*), min(n), max(n) from t")).isEqualTo("30|1|1");
    }

    @Test
    void anEqualValueSpelledOtherwiseIsAChange() {
        recreate("(id int primary key, n numeric); insert into t values (1, 1.0)");

        assertThat(counts(job.csv("id,n\n1,1.00\n").load("mode: Upsert"))).isEqualTo("1 updated");
    }

    @ParameterizedTest
    @ValueSource(strings = {"InsertFirst", "UpdateFirst"})
    void aFileWithSomeColumnsLeavesTheOthersAlone(String strategy) {
        db.execute("alter table t alter b set not null; insert into t values (1, 'old', 'kept')");

        job.csv("id,a\n1,new\n2,new\n").load("mode: Upsert, errorLimit: 1, upsert: {strategy: " + strategy + "}");

        assertThat(table()).containsExactly("1|new|kept");
        assertThat(rejects()).containsExactly("3|Constraint|b");
    }

    @Test
    void keyColumnsMayBeSeveralAndANullAmongThemIsRejected() {
        db.execute("create unique index on t (a, b); insert into t values (1, 'x', 'y')");

        job.csv("id,a,b\n9,x,y\n2,x,z\n3,x,\n").load("mode: Upsert, keyColumns: [b, A], errorLimit: 1");

        assertThat(table()).containsExactly("2|x|z", "9|x|y");
        assertThat(rejects()).containsExactly("4|Constraint|b");
    }

    @Test
    void aKeyOfAnExtensionsTypeUsesItsOwnEqualityOffTheSearchPath() {
        db.execute("create schema ext; create extension citext schema ext");
        recreate("(id ext.citext primary key, a text); insert into t values ('Ann', 'old')");

        Report report = job.csv("id,a\nANN,one\nann,two\n").load("mode: Upsert");

        assertThat(table()).containsExactly("Ann|two");
        assertThat(counts(report)).isEqualTo("2 updated");
    }

    @Test
    void aKeyMayBeADomainOverAnEnum() {
        db.execute("create type size as enum ('S', 'M', 'L'); create domain offered as size");
        recreate("(id offered primary key, a text); insert into t values ('S', 'old'), ('L', 'gone')");

        job.csv("id,a\nS,one\nM,two\nS,three\n").load("mode: Sync");

        assertThat(table()).containsExactly("S|three", "M|two");
    }

    @Test
    void aKeyWithNoUniqueIndexIsRefusedWithTheRemedy() {
        db.execute("create unique index on t (a) where b is null");

        assertThat(job.csv("id,a\n1,x\n")
                        .fail(LoadReason.KeyNotUnique, "mode: Update, keyColumns: [a]")
                        .message())
                .contains("CREATE UNIQUE INDEX ON public.t (a)");
    }

    @Test
    void aMissingRowIsRejectedOrSkipped() {
        db.execute("insert into t values (1, 'old', 'old'), (2, 'old', 'old')");
        job.csv("id,a\n1,new\n3,new\n");

        assertThat(counts(job.load("mode: Update, errorLimit: 1"))).isEqualTo("1 updated, 1 rejected");
        assertThat(rejects()).containsExactly("3|Missing|id");
        assertThat(counts(job.load("mode: Delete, onMissing: Skip"))).isEqualTo("1 deleted, 1 skipped");
        assertThat(table()).containsExactly("2|old|old");
    }

    @Test
    void aDeleteLooksAtNothingButTheKey() {
        recreate("(id int primary key, n int not null); insert into t values (1, 1), (2, 2)");

        assertThat(counts(job.csv("id,n\n1,junk\n2,\n").load("mode: Delete"))).isEqualTo("2 deleted");
    }

    @Test
    void anUpdateThatATriggerDropsCountsAsSkipped() {
        db.execute("insert into t values (1, 'old', 'x'), (2, 'old', 'x')");
        trigger("before update", "return case when new.id = 1 then new end;");

        assertThat(counts(job.csv("id,a\n1,new\n2,new\n").load("mode: Upsert"))).isEqualTo("1 updated, 1 skipped");
    }

    @ParameterizedTest
    @CsvSource({"InsertFirst, INSERT UPDATE", "UpdateFirst, UPDATE INSERT"})
    void strategiesSendTheirOwnStatementFirst(String strategy, String order) {
        db.execute("insert into t values (1, 'old', 'x'); create table log (n serial, what text)");
        db.execute("""
                create function note() returns trigger language plpgsql
                  as 'begin insert into log (what) values (tg_op); return null; end';
                create trigger note after insert or update on t for each statement execute function note()""");

        job.csv("id,a\n1,new\n2,new\n").load("mode: Upsert, upsert: {strategy: " + strategy + "}");

        assertThat(db.value("select string_agg(what, ' ' order by n) from log")).isEqualTo(order);
    }

    @Test
    void theHeuristicFollowsTheFile() {
        db.execute("insert into t select generate_series(101, 200)");
        job.csv("id,a\n" + lines(1, 200, id -> id + ",x"));

        assertThat(job.load("mode: Upsert, pack: 20, upsert: {window: 10}").upsert())
                .isEqualTo(new UpsertStatus(FirstAction.Update, 1));
    }

    @Test
    void aRevertLoadsAgain() {
        job.csv("id,a\n1,first\n").load("mode: Upsert");
        job.csv("id,a\n1,other\n").load("mode: Upsert, reloadToken: other");
        job.csv("id,a\n1,first\n").load("mode: Upsert");
        assertThat(table()).containsExactly("1|first|null");

        job.file("u.csv", "id,a\n1,elsewhere\n").load("mode: Upsert, source: {volume: {path: u.csv}}");
        job.load("mode: Upsert, source: {volume: {path: t.csv}}");
        assertThat(table()).containsExactly("1|first|null");
    }

    @Test
    void aFileAfterAChangedOneStillWins() {
        job.file("1.csv", "id,a\n5,x\n").file("2.csv", "id,a\n1,two\n").file("3.csv", "id,a\n2,three\n");
        job.load("mode: Upsert");

        Report report = job.file("2.csv", "id,a\n1,two\n2,two\n").load("mode: Upsert");

        assertThat(db.rows("select a from t where id = 2")).containsExactly("three");
        assertThat(report.files()).isEqualTo(new FileCounts(3, 1, 2));
    }

    @Test
    void aDeleteNeverTripsOverItsOwnWork() {
        db.execute("insert into t select generate_series(1, 5)");
        job.file("2.csv", "id\n1\n-\n2\n").fail(LoadReason.ErrorLimitExceeded, "mode: Delete");
        job.load("mode: Delete, where: id <> '-'");

        job.file("1.csv", "id\n3\n").load("mode: Delete, where: id <> '-'");

        assertThat(db.rows("select id from t order by 1")).containsExactly("4", "5");
    }

    @Test
    void anEmptiedTableIsFilledAgain() {
        job.csv("id,a\n1,x\n").load("mode: Upsert");
        db.execute("truncate t");

        assertThat(counts(job.load("mode: Upsert"))).isEqualTo("1 inserted");
    }
}
