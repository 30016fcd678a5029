package dev.loadjob.loader.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.testing.TestJob;
import dev.loadjob.protocol.Report;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RealTablesTest extends EngineTest {
    @ParameterizedTest
    @ValueSource(strings = {"Append", "Upsert", "Replace", "Sync"})
    void rowsGoToTheirPartitionsAndOneWithNoneIsRejected(String mode) {
        recreate("""
                (id int primary key, a text) partition by range (id);
                create table low partition of t for values from (0) to (10);
                create table high partition of t for values from (10) to (20)""");

        job.csv("id,a\n1,x\n25,x\n11,x\n").load("errorLimit: 1, mode: " + mode);

        assertThat(db.rows("select tableoid::regclass, id from t order by id")).containsExactly("low|1", "high|11");
        assertThat(rejects()).containsExactly("3|Constraint|null");
    }

    @ParameterizedTest
    @ValueSource(strings = {"int generated always as identity", "bigserial"})
    void theSequenceEndsPastTheLoadedValues(String type) {
        recreate("(id " + type + " primary key, a text)");

        job.csv("id,a\n7,x\n40,y\nbad,z\n").fail(LoadReason.ErrorLimitExceeded, "");
        assertThat(db.value("insert into t (a) values ('app') returning id")).isEqualTo("41");

        job.csv("id,a\n7,x\n40,y\n90,z\n").load("mode: Upsert, upsert: {strategy: InsertFirst}");
        assertThat(db.value("insert into t (a) values ('app') returning id")).isEqualTo("91");
    }

    @Test
    void aResumedRunThatFailsBeforeItsFilesStillMovesTheSequence() {
        recreate("(id serial primary key, a text)");
        loadSomeIds(job);

        job.fail(LoadReason.KeyNotUnique, "mode: Upsert, keyColumns: [a]");

        assertThat(db.value("select nextval('t_id_seq') - max(id) from t")).isEqualTo("1");
    }

    @Test
    void aGrantThatIsRevokedInTheMiddleOfARunIsNamed() {
        recreate("(id serial, a text)");
        TestJob restricted = jobWith("grant insert, select on t to %s; grant all on sequence t_id_seq to public");
        loadSomeIds(restricted);
        db.execute("revoke all on sequence t_id_seq from public");

        assertThat(restricted.fail(LoadReason.PermissionDenied, "").message())
                .contains("GRANT SELECT, UPDATE ON SEQUENCE");
    }

    /** Leaves a run unfinished. */
    private static void loadSomeIds(TestJob job) {
        Load load = job.csv("id\n" + lines(1, 100_000, Integer::toString)).newRun("pack: 20, rowsPerSecond: 2000");
        var ending = CompletableFuture.supplyAsync(load::attempt, task -> new Thread(task).start());
        await().until(() -> load.progress().rows().read() > 0);
        load.stop();
        ending.join();
    }

    @Test
    void aSequenceIsNeverMovedBack() {
        recreate("(id serial, a text); alter sequence t_id_seq restart 1000");

        job.csv("id,a\n7,x\n").load("");

        assertThat(db.value("select nextval('t_id_seq')")).isEqualTo("1000");
    }

    @Test
    void generatedNumbersFollowTheFilesOrder() {
        recreate(
                "(id int generated always as identity, n int, twice int generated always as (2 * n) stored, d text default 'd')");

        job.csv("n\n" + lines(1, 2000, Integer::toString)).load("pack: 50");

        assertThat(db.value("select count(*) from t where id = n and twice = 2 * n and d = 'd'"))
                .isEqualTo("2000");
    }

    @Test
    void domainsEnumsAndArraysAreReadAsTheServerReadsThem() {
        db.execute("""
                create type mood as enum ('sad', 'glad');
                create domain code as varchar(3) check (value <> 'no');
                create domain short as code""");
        recreate("(id int, m mood, c short, tags int[], codes code[], moods mood[])");

        job.csv("""
                id,m,c,tags,codes,moods
                1,glad,abc,"{1,NULL}",{a},{sad}
                2,angry,abc,{},{},{}
                3,sad,abcd,{},{},{}
                4,sad,no,{},{},{}
                5,sad,a,{},{no},{}
                """).load("errorLimit: 9");

        assertThat(table()).containsExactly("1|glad|abc|{1,NULL}|{a}|{sad}");
        assertThat(rejects())
                .containsExactly("3|Conversion|m", "4|Conversion|c", "5|Constraint|c", "6|Constraint|codes");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Append", "Upsert"})
    void rowLevelSecurityIsObeyed(String mode) {
        TestJob restricted = jobWith("""
                grant select, insert, update on t to %s; alter table t enable row level security;
                create policy mine on t using (a = 'mine')""");

        Report report =
                restricted.csv("id,a,b\n1,mine,x\n2,theirs,x\n3,mine,x\n").load("errorLimit: 1, mode: " + mode);

        assertThat(table()).containsExactly("1|mine|x", "3|mine|x");
        assertThat(report.rejects().get(0).message()).contains("row-level security");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Append", "Upsert"})
    void triggersMayFillDropOrRefuseARow(String mode) {
        db.execute("alter table t alter b set not null");
        trigger("before insert", """
                if new.a = 'refuse' then raise 'no thanks' using errcode = 'ZZ001'; end if;
                new.b := coalesce(new.b, 'filled');
                return case when new.a <> 'drop' then new end;""");

        Report report = job.csv("id,a,b\n1,x,\n2,drop,x\n3,refuse,x\n").load("errorLimit: 1, mode: " + mode);

        assertThat(table()).containsExactly("1|x|filled");
        assertThat(counts(report)).isEqualTo("1 inserted, 1 skipped, 1 rejected");
        assertThat(db.rows("select sqlstate, message from loadjob.rejects")).containsExactly("ZZ001|no thanks");
    }

    @Test
    void deferredConstraintsRejectTheRecordAndNotTheCommit() {
        recreate(
                "(id int primary key deferrable initially deferred, code int unique, parent int references t (code) deferrable initially deferred)");

        Report report = job.csv("id,code,parent\n"
                        + lines(1, 40, id -> id + "," + id + "," + (id == 40 ? 99 : Math.max(1, id - 1))) + "1,50,1\n")
                .load("pack: 5, errorLimit: 2");

        assertThat(counts(report)).isEqualTo("39 inserted, 2 rejected");
        assertThat(rejects()).containsExactly("41|Constraint|parent", "42|Uniqueness|id");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Append", "Upsert, upsert: {strategy: UpdateFirst}", "Sync", "Upsert, dryRun: true"})
    void namesMayBeQuotedAndAsLongAsTheServerAllows(String mode) {
        String longest = "é".repeat(31) + "x";
        db.execute("create schema \"My ?\"; create table \"My ?\".\"" + longest
                + "\" (\"Order \"\"Id\"\"\" serial primary key, \"" + longest + "\" text, \"a'; %s --\" text)");

        Report report = job.csv("\"order \"\"id\"\"\"," + longest + ",a'; %s --\n1,x,y\n")
                .load("target: {table: '\"My ?\".\"" + longest + "\"'}, mode: " + mode);

        assertThat(counts(report)).isEqualTo("1 inserted");
    }

    @Test
    void appendingTakesNoMoreThanInsert() {
        TestJob restricted =
                jobWith("grant insert (id, a) on t to %s; revoke temp on database " + db.name() + " from public");

        Report report = restricted.csv("id,a\n1,x\n1,y\n2,z\n").load("errorLimit: 1");

        assertThat(counts(report)).isEqualTo("2 inserted, 1 rejected");
        assertThat(counts(restricted.load(""))).isEmpty();
        db.execute("truncate t");
        restricted.fail(LoadReason.TargetEmptied, "");
    }

    @Test
    void aMissingGrantIsNamedBeforeAnythingLoads() {
        recreate("(id serial, a text)");
        TestJob restricted = jobWith("grant insert on t to %s").csv("id,a\n5,x\n");

        assertThat(restricted.fail(LoadReason.PermissionDenied, "").message())
                .contains("GRANT SELECT, UPDATE ON SEQUENCE");
        assertThat(table()).isEmpty();
    }

    @Test
    void aColumnThatChangesTypeMidwayNeverGetsTheOldTypesBytes() {
        recreate("(id int, n bigint)");
        Load load = job.csv("id,n\n" + lines(1, 60, id -> id + "," + id)).newRun("rowsPerSecond: 50");
        var report = CompletableFuture.supplyAsync(load::attempt);
        await().atMost(Duration.ofMinutes(1)).until(() -> load.progress().rows().read() > 0);

        db.execute("alter table t alter n type float8");

        assertThat(counts(report.join())).isEqualTo("60 inserted");
        assertThat(db.value("select count(*) from t where id = n")).isEqualTo("60");
    }

    @Test
    void deferredIndexesComeBackAfterSuccessAndAfterFailure() {
        db.execute(
                "create index by_a on t (lower(a)) where b <> ''; create index on t (b); comment on index by_a is 'it''s mine'");
        String indexes =
                "select pg_get_indexdef(indexrelid), obj_description(indexrelid) from pg_index where indrelid = 't'::regclass order by 1";
        var before = db.rows(indexes);

        Report failed = job.csv("id,a,b\nx,x,x\n").fail(LoadReason.ErrorLimitExceeded, "target: {deferIndexes: true}");
        assertThat(failed.notices().get(0).message()).contains("public.by_a").doesNotContain("t_pkey");
        assertThat(db.rows(indexes)).isEqualTo(before);

        job.csv("id,a,b\n1,x,x\n").load("target: {deferIndexes: true}");
        assertThat(db.rows(indexes)).isEqualTo(before);
    }

    @Test
    void deferredIndexesComeBackAfterACrash() {
        db.execute("create index by_a on t (a)");
        Load load = job.csv("id,a,b\n" + lines(1, 500, id -> id + ",a,b"))
                .newRun("target: {deferIndexes: true}, rowsPerSecond: 10");
        var report = CompletableFuture.supplyAsync(load::attempt);
        await().atMost(Duration.ofMinutes(1)).until(() -> load.progress().rows().read() > 0);
        load.stop();
        assertThat(report.join().reason()).isEqualTo(LoadReason.Stopped);
        assertThat(db.value("select to_regclass('by_a')")).isEqualTo("null");

        job.load("");

        assertThat(db.value("select to_regclass('by_a'), count(*) from t")).isEqualTo("by_a|500");
    }
}
