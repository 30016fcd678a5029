package dev.loadjob.loader.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.testing.OwnServer;
import dev.loadjob.loader.testing.TestDatabase;
import dev.loadjob.loader.testing.TestJob;
import dev.loadjob.protocol.Notice;
import dev.loadjob.protocol.Outcome;
import dev.loadjob.protocol.Report;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A load shares its database with applications, limits and standbys. */
class BusyDatabaseTest extends EngineTest {
    @Test
    void anUpsertGivesWayToAnApplicationThatLocksInTheOtherOrder() {
        db.execute("insert into t select generate_series(1, 200), 'old'");
        Load load = job.csv("id,a\n" + lines(1, 201, id -> id + ",new")).newRun("mode: Upsert");
        try (var application = new TestDatabase(db.port(), db.name())) {
            application.execute("set deadlock_timeout = '30s'; begin; update t set b = 'app' where id = 150;"
                    + "insert into t values (201, 'app', 'app')");
            CompletableFuture<Report> report = inBackground(load);
            until(() -> !db.value("select count(*) from pg_locks where not granted and locktype = 'transactionid'")
                    .equals("0"));

            application.execute("update t set b = 'app' where id = 1; commit");

            assertThat(counts(report.join())).isEqualTo("201 updated");
        }
        assertThat(db.rows("select id, a from t where b = 'app' order by 1"))
                .containsExactly("1|new", "150|new", "201|new");
    }

    @Test
    void aRowThatIsInsertedOrDeletedUnderAnUpsertIsStillUpserted() {
        db.execute("insert into t values (1, 'old')");
        Load load = job.csv("id,a\n1,new\n2,new\n").newRun("mode: Upsert, upsert: {strategy: UpdateFirst}");
        try (var deleter = new TestDatabase(db.port(), db.name());
                var inserter = new TestDatabase(db.port(), db.name())) {
            deleter.execute("begin; delete from t");
            inserter.execute("begin; insert into t values (2, 'app')");
            CompletableFuture<Report> report = inBackground(load);
            until(() -> load.progress().stalled() != null && isBlockedBy(deleter));
            deleter.execute("commit");
            until(() -> isBlockedBy(inserter));
            inserter.execute("commit");

            assertThat(counts(report.join())).isEqualTo("1 inserted, 1 updated");
        }
        assertThat(table()).containsExactly("1|new|null", "2|new|null");
    }

    private boolean isBlockedBy(TestDatabase other) {
        return other.value(
                        "select count(*) > 0 from pg_locks where not granted and pg_backend_pid() = any (pg_blocking_pids(pid))")
                .equals("t");
    }

    @Test
    void aSlowTriggerUnderAStatementTimeoutShrinksThePack() {
        trigger("before insert", "perform pg_sleep(0.01); return new;");
        db.execute("alter database " + db.name() + " set statement_timeout = 700");

        Report report = job.csv("id\n" + lines(1, 80, Integer::toString)).load("pack: 80");

        assertThat(counts(report)).isEqualTo("80 inserted");
        assertThat(report.pack().effective()).isLessThan(80);
        assertThat(report.notices()).extracting(Notice::reason).containsExactly("PackReduced");
        assertThat(report.notices().get(0).message()).contains("from 80 to", "statement timeout");
    }

    @Test
    void aPackThatWouldNotFitInMemoryIsLoweredAndSaysWhy() {
        Report report = job.csv("id,a\n" + lines(1, 400, id -> id + "," + "x".repeat(20_000)))
                .load("pack: 1000");

        assertThat(report.pack().effective()).isLessThan(400);
        assertThat(report.notices().get(0).message()).contains("from 1000 to", "width");
    }

    @Test
    void aDatabaseThatRefusesTooSoonGetsAllItsSessionsBack() {
        TestJob limited = jobWith("grant insert on t to %s; alter role %s connection limit 2")
                .csv("id\n1\n2\n");

        limited.fail(LoadReason.TooManyConnections, "sessions: {min: 3}");
        until(() -> loaderSessions() == 0);

        assertThat(limited.load("sessions: {min: 2, max: 4}, pack: 1").sessions())
                .isEqualTo(2);
    }

    @Test
    void stoppingEndsAStatementThatWaitsForALock() {
        try (var application = new TestDatabase(db.port(), db.name())) {
            application.execute("begin; insert into t values (1)");
            Load load = job.csv("id\n1\n").newRun("");
            CompletableFuture<Report> report = inBackground(load);
            until(() -> isBlockedBy(application));

            load.stop();

            assertThat(report.join().reason()).isEqualTo(LoadReason.Stopped);
            if (db.value("select version()").contains("linux")) {
                until(() -> loaderSessions() == 0);
            }
        }
    }

    @Test
    void aRoleThatCannotSeeTheLagIsTold() {
        TestJob blind = jobWith("grant insert on t to %s").csv("id\n1\n");

        assertThat(blind.fail(LoadReason.PermissionDenied, "maxReplicationLag: 1s")
                        .message())
                .contains("GRANT pg_read_all_stats");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aLoadWaitsForAPausedStandbyAndThenGoesOn(@TempDir Path data) throws IOException {
        try (var primary = new OwnServer(data.resolve("primary"));
                var replica = primary.standbyIn(data.resolve("standby"));
                var writer = new TestDatabase(primary.port(), "postgres");
                var standby = new TestDatabase(replica.port(), "postgres")) {
            writer.execute("create table t (id int)");
            until(() -> standby.value("select to_regclass('t')").equals("t"));
            standby.execute("select pg_wal_replay_pause()");
            writer.execute("insert into t values (0)");
            until(() -> writer.value("select max(replay_lag) > '0.5s' from pg_stat_replication")
                    .equals("t"));

            Load load = new TestJob(writer, folder).csv("id\n1\n2\n").newRun("maxReplicationLag: 500ms");
            CompletableFuture<Report> report = inBackground(load);
            until(() -> String.valueOf(load.progress().stalled()).contains("Waiting for replication"));
            assertThat(writer.value("select count(*) from t")).isEqualTo("1");

            standby.execute("select pg_wal_replay_resume()");
            assertThat(report.join().outcome()).isEqualTo(Outcome.Succeeded);
            assertThat(writer.value("select count(*) from t")).isEqualTo("3");
        }
    }

    private int loaderSessions() {
        return Integer.parseInt(
                db.value(
                        "select count(*) from pg_stat_activity where datname = current_database() and application_name like 'loadjob%'"));
    }

    private static CompletableFuture<Report> inBackground(Load load) {
        return CompletableFuture.supplyAsync(load::attempt, task -> new Thread(task).start());
    }

    private static void until(Callable<Boolean> condition) {
        await().atMost(Duration.ofMinutes(1))
                .pollInterval(Duration.ofMillis(10))
                .until(condition);
    }
}
