package dev.loadjob.loader.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.loadjob.api.FileCounts;
import dev.loadjob.api.LoadReason;
import dev.loadjob.protocol.Outcome;
import dev.loadjob.protocol.Report;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Several loaders of one job, each with a trigger of its own, as for several {@code loadjob run} processes. */
class SharedJobTest extends EngineTest {
    private static final String SHARED = "parallelism: 3, sessions: {max: 1}, ";

    @Test
    void aFileThatIsHeldUpHoldsUpNoOthersAndBothLoadersReportTheWholeJob() throws SQLException {
        files(6);
        List<CompletableFuture<Report>> loaders;
        try (Connection application = holding(15)) {
            loaders = List.of(start(""), start(""));
            awaitValue("select count(*) from t where id not between 10 and 19", "50");
            awaitValue("select count(*) from loadjob.loaders", "2");
            assertThat(loaders).noneMatch(CompletableFuture::isDone);
            application.rollback();
        }

        assertThat(loaders).map(CompletableFuture::join).allSatisfy(report -> {
            assertThat(counts(report)).isEqualTo("60 inserted");
            assertThat(report.files()).isEqualTo(new FileCounts(6, 6, 0));
            assertThat(report.run()).isEqualTo(1);
        });
        assertThat(db.rows("select * from loadjob.loaders")).isEmpty();
    }

    @Test
    void aFaultInOneFileStopsEveryLoaderForThatReason() throws SQLException {
        files(2);
        try (Connection application = holding(5)) {
            CompletableFuture<Report> first = start("");
            awaitValue("select holds[1] from loadjob.loaders", "0.csv");
            job.file("1.csv", "id,unknown\n1,1\n");

            assertThat(job.fail(LoadReason.UnknownField, SHARED).message()).contains("1.csv");
            application.rollback();

            assertThat(first.join().reason()).isEqualTo(LoadReason.UnknownField);
        }
        assertThat(db.rows("select outcome, reason from loadjob.runs")).containsExactly("Failed|UnknownField");
    }

    @Test
    void aLoaderThatFailsMovesTheSequencePastTheRowsOfTheOthers() throws SQLException {
        recreate("(id serial primary key, a text, b text)");
        files(2);
        try (Connection application = holding(15)) {
            CompletableFuture<Report> first = start("");
            awaitValue("select holds[1] from loadjob.loaders", "1.csv");
            job.file("2.csv", "id,unknown\n1,1\n");

            job.fail(LoadReason.UnknownField, SHARED);
            assertThat(db.value("select nextval('t_id_seq')")).isEqualTo("10");
            application.rollback();

            assertThat(first.join().reason()).isEqualTo(LoadReason.UnknownField);
        }
        assertThat(db.value("select max(id) from t")).isEqualTo("9");
    }

    @Test
    void aLoaderThatFreezesWhileItEndsAFailedRunIsTakenOver() throws SQLException {
        files(1);
        try (Connection application = holding(5);
                Connection frozen = db.connect();
                Statement statements = frozen.createStatement()) {
            CompletableFuture<Report> waiting = start("");
            awaitValue("select holds[1] from loadjob.loaders", "0.csv");
            // As a loader of the same group would, up to the middle of its last transaction.
            statements.execute("""
                    select set_config('application_name', left(name, -7) || 'peer.01', false) from loadjob.loaders;
                    update loadjob.loaders set state = 'Lost';
                    insert into loadjob.loaders (job, id, group_id, name, pooled)
                      select job, 'peer', group_id, current_setting('application_name'), false from loadjob.loaders;
                    update loadjob.runs set outcome = 'Failed', reason = 'UnknownField', message = ''""");
            statements.execute("begin");
            application.rollback();

            assertThat(counts(waiting.join())).isEqualTo("10 inserted");
        }
    }

    @Test
    void parallelismCanChangeInTheMiddleOfARun() throws SQLException {
        files(4);
        db.execute("create table hooks (n serial)");
        String hook = "beforeLoad: insert into hooks default values";
        try (Connection application = holding(25)) {
            CompletableFuture<Report> shared = start(hook);
            awaitValue("select count(*) >= 20 from t", "t");
            Load alone = job.newRun(hook);
            CompletableFuture<Report> ending = inBackground(alone);

            assertThat(shared.join().outcome()).isEqualTo(Outcome.Failed);
            application.rollback();
            assertThat(counts(ending.join())).isEqualTo("40 inserted");
        }
        assertThat(db.value("select count(*) from hooks")).isEqualTo("1");
    }

    @Test
    void twoCopiesOfAFileDoNotBothLoad() {
        recreate("(id int, a text, b text)");
        String content = "id\n" + lines(1, 400, id -> "" + id);
        job.file("a.csv", content).file("b.csv", content);
        String settings = "pack: 20, rowsPerSecond: 2000, onDuplicateFile: Skip";

        assertThat(together(settings)).allMatch(report -> report.outcome() == Outcome.Succeeded);

        assertThat(db.value("select count(*), count(distinct id) from t")).isEqualTo("400|400");
    }

    @Test
    void theRateIsThatOfAllLoadersTogether() {
        files(30);

        together("pack: 5, rowsPerSecond: 200");

        // It takes 1.5 s, less the packs that were under way. At that rate for each loader it would take 0.5 s.
        assertThat(db.value("select max(loaded_at) - min(started_at) > '0.9 s', sum(inserted) from loadjob.journal"))
                .isEqualTo("t|300");
    }

    @Test
    void parentsLoadBeforeChildrenAndAHookMayCreateTheTables() {
        for (int part = 0; part < 4; part++) {
            job.file("parent" + part + ".csv", "id\n" + lines(10 * part, 10 * part + 9, id -> "" + id));
            job.file("child" + part + ".csv", "id\n" + lines(10 * part, 10 * part + 9, id -> "" + (39 - id)));
        }

        List<Report> reports = together(
                "source: {volume: {path: .}}, target: {table: null},"
                        + " tables: [{table: child, path: 'child*'}, {table: parent, path: 'parent*'}],"
                        + " beforeLoad: 'create table parent (id int primary key); create table child (id int references parent)'");

        assertThat(reports).allMatch(report -> report.outcome() == Outcome.Succeeded);
        assertThat(db.value("select count(*) from child")).isEqualTo("40");
    }

    @Test
    void aHookThatTruncatesAndANewColumnEachHappenOnce() {
        db.execute("insert into t values (999)");
        IntStream.range(0, 6).forEach(file -> job.file(file + ".csv", "id,extra\n" + file + ",x\n"));

        together("beforeLoad: truncate t, format: {extraFields: AddColumn}");

        assertThat(db.value("select count(*), count(extra) from t")).isEqualTo("6|6");
    }

    @Test
    void aHookThatOutlastsTheLeaseIsLeftToFinish() {
        files(3);
        db.execute("create sequence tries");

        List<Report> reports = together("beforeLoad: \"select nextval('tries'), pg_sleep(1.5)\"");

        assertThat(reports).allMatch(report -> report.outcome() == Outcome.Succeeded);
        assertThat(db.value("select last_value from tries")).isEqualTo("1");
    }

    @Test
    void followersShareWhatArrivesAndArchiveItOnce() {
        String settings = SHARED + "source: {archive: {moveTo: .done}}";
        try (var one = new Following(job, settings);
                var other = new Following(job, settings)) {
            one.untilIdle();
            other.untilIdle();
            for (int file = 0; file < 5; file++) {
                job.file(".next", "id\n" + file + "\n").move(".next", file + ".csv");
            }

            await().until(() -> Math.max(
                            one.load.progress().rows().read(),
                            other.load.progress().rows().read())
                    == 5);
            await().untilAsserted(() ->
                    assertThat(folder.resolve(".done").toFile().list()).hasSize(5));
        }
        assertThat(table()).hasSize(5);
    }

    @Test
    void followersLoadALogOnceThroughItsRotation() {
        recreate("(id int, a text, b text)");
        Path log = folder.resolve("app.log");
        String settings = SHARED + "format: {header: false, fields: [{name: id}]}";
        Following.append(log, lines(1, 20, id -> "" + id));
        try (var one = new Following(job, settings);
                var other = new Following(job, settings)) {
            one.untilIdle();
            other.untilIdle();
            Following.append(log, lines(21, 40, id -> "" + id));
            job.move("app.log", "app.log.1");
            Following.append(log, lines(41, 60, id -> "" + id));

            awaitValue("select count(distinct id) from t", "60");
            one.untilIdle();
            other.untilIdle();
        }
        assertThat(db.value("select count(*) from t")).isEqualTo("60");
    }

    @Test
    void aLoadThatDependsOnTheOrderOfItsFilesIsRefused() {
        files(1);
        recreate("(id int primary key, parent int references t)");

        assertThat(job.fail(LoadReason.InvalidSpec, SHARED).message())
                .contains("refers to itself", "remove parallelism");
        assertThat(job.fail(
                                LoadReason.InvalidSpec,
                                SHARED
                                        + "source: {volume: {path: .}}, target: {table: null}, tables: [{table: t, path: '*', mode: Upsert}]")
                        .message())
                .contains("only to the mode Append", "order of the files");
    }

    /** Files of ten records each, from 0. */
    private void files(int count) {
        for (int file = 0; file < count; file++) {
            job.file(file + ".csv", "id\n" + lines(10 * file, 10 * file + 9, id -> "" + id));
        }
    }

    /** A transaction that keeps the record with this key waiting. */
    private Connection holding(int id) throws SQLException {
        Connection connection = db.connect();
        connection.setAutoCommit(false);
        try (var insert = connection.createStatement()) {
            insert.execute("insert into t values (" + id + ")");
        }
        return connection;
    }

    private List<Report> together(String settings) {
        return List.of(start(settings), start(settings), start(settings)).stream()
                .map(CompletableFuture::join)
                .toList();
    }

    private CompletableFuture<Report> start(String settings) {
        return inBackground(job.newRun(SHARED + settings));
    }

    private static CompletableFuture<Report> inBackground(Load load) {
        return CompletableFuture.supplyAsync(load::attempt, task -> new Thread(task).start());
    }

    private void awaitValue(String sql, String value) {
        await().atMost(Duration.ofSeconds(10))
                .pollInterval(Duration.ofMillis(20))
                .ignoreExceptions()
                .until(() -> db.value(sql), value::equals);
    }
}
