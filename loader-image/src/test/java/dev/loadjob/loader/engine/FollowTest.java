package dev.loadjob.loader.engine;

import static dev.loadjob.loader.engine.Following.append;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.loadjob.api.LoadReason;
import dev.loadjob.api.SkippedFile;
import dev.loadjob.loader.testing.TestJob;
import dev.loadjob.protocol.Grant;
import dev.loadjob.protocol.Report;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class FollowTest extends EngineTest {
    private static final String LOADERS =
            " from pg_stat_activity where datname = current_database() and application_name like 'loadjob %'";

    @Test
    void filesLoadAsTheyArriveAndEachFindIsARun() {
        db.execute("create table hooks (n serial)");
        try (var following = new Following(job, "afterLoad: 'insert into hooks default values'")) {
            assertThat(following.untilIdle().message()).contains("waiting for more");
            job.file(".a", "id\n1\n").move(".a", "b.csv");
            following.untilRead(1);
            job.file(".a", "id\n2\n3\n").move(".a", "a.csv");
            following.untilRead(3);
            Report idle = following.untilIdle();

            assertThat(idle.run()).isEqualTo(2);
            assertThat(idle.follow().backlogFiles() + idle.follow().lagSeconds())
                    .isZero();
            assertThat(db.rows("select read, outcome from loadjob.runs order by run"))
                    .containsExactly("1|Succeeded", "2|Succeeded");
            assertThat(db.value("select count(*) from hooks")).isEqualTo("2");
            assertThat(db.rows("select state_change < now() - interval '900 ms'" + LOADERS))
                    .containsOnly("t");
        }
    }

    @Test
    void aMissingTableFailsBeforeAnyFileComes() {
        try (var following = new Following(job, "target: {table: none}")) {
            assertThat(following.failure().reason()).isEqualTo(LoadReason.TableNotFound);
        }
    }

    @Test
    void aSourceIsLeftAloneForAsLongAsItAsks() throws IOException {
        var requests = new AtomicInteger();
        HttpServer busy = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        busy.createContext("/", exchange -> {
            requests.incrementAndGet();
            exchange.getResponseHeaders().add("Retry-After", "600");
            exchange.sendResponseHeaders(429, -1);
            exchange.close();
        });
        busy.start();
        String source = "source: {volume: null, http: {url: 'http://127.0.0.1:%d/t.csv'}}";

        try (var following =
                new Following(job, source.formatted(busy.getAddress().getPort()))) {
            following.until(report -> report.follow().lagSeconds() >= 1);

            assertThat(requests).hasValue(1);
        } finally {
            busy.stop(0);
        }
    }

    @Test
    void aSessionThatWasClosedWhileIdleIsOpenedAgain() {
        job.file("a.csv", "id\n1\n");
        try (var following = new Following(job, "")) {
            following.untilRead(1);
            db.execute("select pg_terminate_backend(pid)" + LOADERS);
            job.file(".b", "id\n2\n").move(".b", "b.csv");
            following.untilRead(2);
        }
    }

    @Test
    void withNoGrantItHoldsNoSessionAndAsksWhenItHasWork() {
        job.file("a.csv", "id\n1\n");
        try (var following = new Following(job, "")) {
            following.untilRead(1);
            following.load.grant(new Grant(1, 0));
            assertThat(following.until(report -> report.grant() == 1).sessions())
                    .isZero();
            following.until(report -> db.rows("select pid" + LOADERS).isEmpty());

            job.file(".b", "id\n2\n").move(".b", "b.csv");
            Report behind = following.until(report -> report.follow().lagSeconds() >= 1);
            assertThat(behind.follow().wantsSessions()).isTrue();
            assertThat(behind.follow().backlogBytes()).isEqualTo(5);
            assertThat(table()).hasSize(1);

            following.load.grant(new Grant(2, 2));
            assertThat(following.untilRead(2).grant()).isEqualTo(2);
            assertThat(db.rows("select pid" + LOADERS)).hasSizeBetween(1, 2);
        }
    }

    @Test
    void aBusyFollowerYieldsBetweenFiles() {
        for (int id = 1; id <= 30; id++) {
            job.file(id + ".csv", "id\n" + id + "\n");
        }
        try (var following = new Following(job, "rowsPerSecond: 10")) {
            following.until(report -> report.rows().read() > 0);
            following.load.grant(new Grant(1, 0));
            Report yielded = following.until(report -> report.grant() == 1);
            assertThat(yielded.sessions()).isZero();
            assertThat(yielded.follow().caughtUp()).isFalse();

            following.load.grant(new Grant(2, 1));
            following.untilRead(30);
            assertThat(db.rows("select run, read from loadjob.runs")).containsExactly("1|30");
        }
    }

    @Test
    void theTableFollowsTheNewestSnapshot() {
        job.file("1.csv", "id\n1\n2\n");
        try (var following = new Following(job, "mode: Sync, source: {select: Latest}")) {
            following.untilRead(2);
            job.file(".2", "id\n2\n3\n").move(".2", "2.csv");
            following.untilRead(4);
            job.hide("1.csv").hide("2.csv");
            following.until(report -> report.message().contains("No file matches"));
            assertThat(db.rows("select id from t order by 1")).containsExactly("2", "3");
        }
    }

    @Test
    void eachTableTakesItsOwnFilesAsTheyCome() {
        db.execute("create table u (id int)");
        String tables =
                "source: {volume: {path: .}}, target: {table: null}, tables: [{table: t, path: 't*'}, {table: u, path: 'u*'}]";
        try (var following = new Following(job, tables)) {
            job.file(".u", "id\n1\n2\n").move(".u", "u1.csv");
            following.untilRead(2);
            job.file(".t", "id\n3\n").move(".t", "t1.csv");
            assertThat(following.untilRead(3).tables())
                    .extracting(it -> it.rows().read())
                    .containsExactly(1L, 2L);
        }
    }

    @Test
    void aFileThatIsHalfUploadedIsWaitedFor() throws IOException {
        byte[] gzip = TestJob.gzip("id\n1\n");
        Files.write(folder.resolve("a.csv.gz"), Arrays.copyOf(gzip, 12));
        append(folder.resolve("b.csv"), "i");
        try (var following = new Following(job, "")) {
            following.until(report ->
                    report.follow().backlogFiles() == 2 && report.message().contains("still being written"));
            Files.write(folder.resolve("a.csv.gz"), gzip);
            append(folder.resolve("b.csv"), "d\n2\n");
            following.untilRead(2);
        }
    }

    @Test
    void aDeliveredFileWithNoLastLineEndLoadsWhole() {
        append(folder.resolve("a.csv"), "id\n1\n2");
        try (var following = new Following(job, "")) {
            following.untilRead(2);
        }
    }

    @Test
    void aSkippedFileGoesOnOnceItIsCorrected() {
        job.file("a.csv", "id\n1\nx\n3\n").file("b.csv", "id\n4\n");
        try (var following = new Following(job, "onFileError: Skip")) {
            assertThat(following.untilRead(2).skippedFiles())
                    .extracting(SkippedFile::file)
                    .containsExactly("a.csv");
            job.file(".a", "id\n1\n2\n3\n").move(".a", "a.csv");
            assertThat(following.untilRead(4).skippedFiles()).isNull();
        }
    }

    @Test
    void anEditedLogIsNotLoadedTwice() {
        job.csv("id\n1\n2\n3\n");
        try (var following = new Following(job, "source: {volume: {path: t.csv}}")) {
            following.untilRead(3);
            job.file(".t", "id\n9\n2\n3\n").move(".t", "t.csv");
            assertThat(following.failure().reason()).isEqualTo(LoadReason.FileChanged);
        }
    }
}
