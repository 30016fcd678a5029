package dev.loadjob.loader.postgres;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.loadjob.loader.cli.Workspace;
import dev.loadjob.loader.cli.Workspace.Result;
import dev.loadjob.loader.testing.TestDatabase;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PgBouncerTest {
    @AutoClose
    final TestDatabase database = TestDatabase.create();

    Process pooler;

    Workspace here;

    /** Each transaction gets another server connection, with nothing left of the last one. */
    @BeforeEach
    void startPooler(@TempDir Path folder) throws IOException {
        Optional<Path> program = Stream.of(
                        (System.getenv("PATH") + File.pathSeparator + "/usr/sbin").split(File.pathSeparator, -1))
                .map(directory -> Path.of(directory, "pgbouncer"))
                .filter(Files::isExecutable)
                .findFirst();
        assumeTrue(program.isPresent(), "PgBouncer is not installed");
        int port = freePort();
        here = new Workspace(folder, "postgresql://postgres:secret@127.0.0.1:" + port + "/pooled");
        String settings = here.write("pgbouncer.ini", """
                [databases]
                pooled = host=127.0.0.1 port=%d dbname=%s
                [pgbouncer]
                listen_addr = 127.0.0.1
                listen_port = %d
                unix_socket_dir =
                auth_type = scram-sha-256
                auth_file = %s
                pool_mode = transaction
                max_client_conn = 6
                server_round_robin = 1
                server_reset_query_always = 1
                """.formatted(
                        database.port(), database.name(), port, here.write("users", "\"postgres\" \"secret\"\n")));
        var command = new ArrayList<>(List.of(program.get().toString(), settings));
        if (System.getProperty("user.name").equals("root")) {
            command.addAll(1, List.of("--user", "nobody"));
        }
        pooler = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("pgbouncer.log").toFile())
                .start();
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(here.read("pgbouncer.log")).contains("process up"));
    }

    @AfterEach
    void stopPooler() {
        if (pooler != null) {
            pooler.destroyForcibly().onExit().join();
        }
    }

    @Test
    void appendAndUpsertWorkThroughTransactionPooling() {
        database.execute("create table t (id int primary key check (id <> 77), a text, at timestamptz)");
        String settings = "pack: 1000\nerrorLimit: 1\nsessions: {min: 3}\nformat: {timeZone: Asia/Tokyo}";

        here.write("t.csv", records(1, 10_000, "old"));
        here.job("t.csv", settings);
        Result appended = here.run();
        here.write("u.csv", records(5001, 15_000, "new"));
        here.job("u.csv", settings, "mode: Upsert");
        Result upserted = here.run();

        assertThat(appended.err()).contains("9999 inserted, 1 rejected");
        assertThat(upserted.err()).contains("5000 inserted, 5000 updated");
        assertThat(database.rows("select a, count(*), at at time zone 'UTC' from t group by a, at order by a"))
                .containsExactly("new|10000|2026-01-02 00:00:00", "old|4999|2026-01-02 00:00:00");
        assertThat(here.onJob("rejects").exitCode()).isZero();
    }

    @Test
    void aSyncComparesOnTheOneConnectionThatItsTransactionHolds() {
        database.execute("""
                create sequence reads;
                create domain counted as text check (nextval('reads') > 0);
                create table t (id int primary key, a counted);
                insert into t select i, 'old' from generate_series(1, 400) i;
                select setval('reads', 1)""");
        here.write(
                "t.csv",
                IntStream.rangeClosed(2, 401)
                        .mapToObj(id -> id + (id == 300 ? ",new\n" : ",old\n"))
                        .collect(joining("", "id,a\n", "")));
        here.job("t.csv", "mode: Sync", "pack: 20", "sessions: {max: 3}", "upsert: {strategy: UpdateFirst}");

        assertThat(here.run().err()).contains("1 inserted, 1 updated, 398 unchanged, 1 pruned");
        assertThat(database.value("select min(id), max(id), max(id) filter (where a = 'new') from t"))
                .isEqualTo("2|401|300");
        // Only the first pack and the records that differ have been sent.
        assertThat(Integer.parseInt(database.value("select last_value from reads")))
                .isLessThan(60);
    }

    @Test
    void twoProcessesShareAJobThroughTransactionPooling() {
        database.execute("create table t (id int, a text, at timestamptz)");
        IntStream.range(0, 8).forEach(file -> here.write(file + ".csv", records(100 * file, 100 * file + 99, "a")));
        here.job("*.csv", "parallelism: 2", "rowsPerSecond: 2000");

        CompletableFuture<Result> other = CompletableFuture.supplyAsync(here::run);

        assertThat(List.of(here.run(), other.join())).allMatch(result -> result.exitCode() == 0);
        assertThat(database.value("select count(*), count(distinct id) from t")).isEqualTo("800|800");
    }

    @Test
    void aFullPoolerIsARefusalAndAWrongPasswordIsNot() throws SQLException {
        here.write("t.csv", "id\n1\n");
        here.job("t.csv", "tenacity: 0s");
        assertThat(new Workspace(here.folder(), here.database().replace("secret", "wrong"))
                        .run()
                        .at("/reason"))
                .isEqualTo("AuthenticationFailed");

        var others = new ArrayList<Connection>();
        while (others.size() < 6) {
            others.add(DriverManager.getConnection(
                    here.database().replace("postgresql://postgres:secret@", "jdbc:postgresql://"),
                    "postgres",
                    "secret"));
        }

        assertThat(here.run().at("/message")).contains("SQLSTATE 53300", "tenacity");
        for (Connection other : others) {
            other.close();
        }
    }

    /** The server has to read this time, by the settings of its transaction. */
    private static String records(int first, int last, String value) {
        return IntStream.rangeClosed(first, last)
                .mapToObj(id -> id + "," + value + ",January 2 09:00 2026\n")
                .collect(joining("", "id,a,at\n", ""));
    }

    private static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
