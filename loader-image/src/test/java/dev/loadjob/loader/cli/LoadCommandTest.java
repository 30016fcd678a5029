package dev.loadjob.loader.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.loadjob.loader.cli.Workspace.Result;
import dev.loadjob.loader.testing.TestDatabase;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoadCommandTest {
    @AutoClose
    final TestDatabase database = TestDatabase.create();

    Workspace here;

    @BeforeEach
    void prepare(@TempDir Path folder) {
        database.execute("create table t (id int, a text)");
        here = new Workspace(folder, database.uri());
    }

    @Test
    void aFileLoadsOnceUntilItsTableIsEmptiedOrMadeAnew() {
        String file = here.write("n.csv", "id,a\n1,x\n2,y\n");
        String[] load = {"load", file, "--table", "n", "--create"};

        assertThat(here.command(load).out()).isEqualTo("Loaded 2 records from 1 file into n: 2 inserted.\n");
        assertThat(here.command(load).out()).startsWith("Nothing new to load");
        for (String emptying : List.of("truncate n", "delete from n", "drop table n")) {
            database.execute(emptying);
            assertThat(here.command(load).out()).as(emptying).contains("2 inserted");
            assertThat(here.command(load).out()).startsWith("Nothing new to load");
        }
        assertThat(database.rows("table n order by id")).containsExactly("1|x", "2|y");
    }

    @Test
    void aFileThatWasEditedAfterItLoadedIsRefusedWithTheOptionToUse() {
        String file = here.write("t.csv", "id,a\n1,x\n2,y\n");
        here.command("load", file, "--table", "t");
        here.write("t.csv", "id,a\n1,z\n2,y\n");

        Result again = here.command("load", file, "--table", "public.t");

        assertThat(again.exitCode()).isEqualTo(8);
        assertThat(again.err()).contains("FileChanged", "--set NAME=VALUE");
        assertThat(here.command("load", file, "--table", "t", "--set", "onFileChanged=Reload")
                        .out())
                .contains("2 inserted");
    }

    @Test
    void filesAndGlobsOfSeveralFoldersAreOneLoad() {
        database.execute("alter table t add primary key (id); insert into t values (9, 'old')");
        String january = here.write("[jan]/t.csv", "id;a\n1;x\n2;NA\n");
        here.write("feb/t.csv", "id;a\n3;z\n");

        Result result = here.command(
                "load",
                january,
                here.path("feb/*.csv"),
                here.path("feb/../feb/t.csv"),
                "--table",
                "t",
                "--mode",
                "sync",
                "--key",
                "id",
                "--format",
                "nullIf=NA");

        assertThat(result.out()).as(result.err()).contains("3 records from 2 files");
        assertThat(database.rows("table t order by id")).containsExactly("1|x", "2|null", "3|z");
    }

    @Test
    void urlsLoad() throws IOException {
        var server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            byte[] body = ("id,a\n1," + exchange.getRequestURI() + "\n").getBytes(UTF_8);
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        server.start();
        try {
            String url = "http://127.0.0.1:" + server.getAddress().getPort();
            assertThat(here.command("load", url + "/a.csv", url + "/b.csv", "--table", "t")
                            .exitCode())
                    .isZero();
        } finally {
            server.stop(0);
        }
        assertThat(database.rows("table t order by a")).containsExactly("1|/a.csv", "1|/b.csv");
    }

    @Test
    void thePrintedJobLoadsTheSameFiles() {
        Result printed = here.command(
                "load",
                here.write("a.csv", "id,a\n1,x\n"),
                here.write("b,c.csv", "id,a\nno,y\n"),
                "--table",
                "t",
                "--error-limit",
                "1",
                "--set",
                "where=a <> 'q: #'",
                "--print");
        here.write("other.csv", "id,a\n7,z\n");
        here.write("job.yaml", printed.out());

        assertThat(database.rows("table t")).isEmpty();
        assertThat(here.run("--root", "/").exitCode()).isEqualTo(4);
        assertThat(database.rows("table t")).containsExactly("1|x");
    }

    @ParameterizedTest
    @ValueSource(strings = {"_b.csv", "b[1].csv"})
    void noJobIsPrintedThatWouldMissAFile(String name) {
        Result printed = here.command(
                "load", here.write("a.csv", "id\n1\n"), here.write(name, "id\n2\n"), "--table", "t", "--print");

        assertThat(printed.out()).isEmpty();
        assertThat(printed.err()).contains(name, "rename it");
    }

    @Test
    void mistakesNameTheirRemedy() {
        String file = here.write("t.csv", "id,a\nno,x\n");

        assertThat(here.command("load", here.path("none.csv"), "--table", "t").err())
                .contains("No file matches", "none.csv");
        assertThat(here.command("load", here.path(""), "--table", "t").err()).contains("is a folder", "*.csv");
        assertThat(here.command("load", file, "-", "--table", "t").err()).contains("each by itself");
        assertThat(here.command("load", file, "--table", "t", "--set", "pak=1").err())
                .contains("pak is not a field");
        assertThat(here.command("load", file, "--table", "t", "--set", "parallelism=2")
                        .err())
                .contains("need a manifest");
        assertThat(here.command("load", file, "--table", "t").err()).contains("--error-limit");
    }

    @Test
    void aRunThatRejectsEverythingDoesNotSayLoaded() {
        Result result = here.command(
                "load", here.write("t.csv", "id,a\nno,x\n"), "--table", "t", "--error-limit", "5", "-o", "json");

        assertThat(result.exitCode()).isEqualTo(4);
        assertThat(result.at("/reason")).isEqualTo("AllRejected");
        assertThat(result.at("/message")).isEqualTo("Nothing went into t. Read 1 record from 1 file: 1 rejected.");
    }

    @Test
    void aPipeLoadsWholeOrNotAtAllAndOnlyOnce() throws IOException {
        String records = IntStream.range(0, 20_000).mapToObj(id -> id + ",x\n").collect(joining("", "id,a\n", ""));
        var packed = new ByteArrayOutputStream();
        try (var gzip = new GZIPOutputStream(packed)) {
            gzip.write(records.getBytes(UTF_8));
        }

        assertThat(pipe((records + "no,x\n").getBytes(UTF_8), "t").err())
                .contains("line 20002", "The table is unchanged.");
        assertThat(pipe(Arrays.copyOf(packed.toByteArray(), packed.size() - 9), "t")
                        .err())
                .contains("SourceCorrupt");
        assertThat(database.value("select count(*) from t")).isEqualTo("0");

        assertThat(pipe(records.getBytes(UTF_8), "t").out()).contains("20000 inserted");
        assertThat(pipe(packed.toByteArray(), "t").out()).startsWith("Nothing new to load");
        assertThat(pipe(records.getBytes(UTF_8), "fresh").out()).contains("20000 inserted");
        assertThat(database.value("select count(*) from t")).isEqualTo("20000");
    }

    @Test
    void aPipeThatEndsWithinALineLoadsOnlyIfTheLineIsKnownToBeWhole() throws IOException {
        byte[] cut = "id,a\n1,x\n2,lon".getBytes(UTF_8);
        var packed = new ByteArrayOutputStream();
        try (var gzip = new GZIPOutputStream(packed)) {
            gzip.write(cut);
        }

        Result refused = pipe(cut, "t");

        assertThat(refused.exitCode()).isEqualTo(8);
        assertThat(refused.err()).contains("middle of a line", "source.minAge", "The table is unchanged.");
        assertThat(database.rows("table t")).isEmpty();
        assertThat(pipe(cut, "t", "--set", "source.minAge=0s").out()).contains("2 inserted");
        assertThat(pipe(packed.toByteArray(), "verified").out()).contains("2 inserted");
        assertThat(pipe("{\"id\": 1}".getBytes(UTF_8), "j", "--format", "type=JSON")
                        .out())
                .contains("1 inserted");
    }

    @Test
    void aTrailerShowsThatAPipeIsCutBetweenLines() {
        String[] trailer = {"--set", "format.trailer={match: END}"};

        assertThat(pipe("id,a\n1,x\n".getBytes(UTF_8), "t", trailer).err()).contains("InvalidFormat", "trailer");
        assertThat(pipe("id,a\n1,x\nEND".getBytes(UTF_8), "t", trailer).out()).contains("1 inserted");
    }

    @Test
    void aPipeThatIsLongerThanTheReadAheadLoads() {
        byte[] records = ("id,a\n" + ("1," + "x".repeat(9998) + "\n").repeat(3000)).getBytes(UTF_8);

        assertThat(pipe(records, "t").out()).contains("3000 inserted");
    }

    @Test
    void aPipeThatEndsWithCtrlCLoadsNothing() {
        var stop = new StopSignal();
        var interrupted = new ByteArrayInputStream("id,a\n1,x\n".getBytes(UTF_8)) {
            @Override
            public synchronized int read(byte[] into, int start, int length) {
                int count = super.read(into, start, length);
                if (count < 0) {
                    stop.request();
                }
                return count;
            }
        };

        assertThat(Workspace.loadjob(interrupted, stop, "load", "-", "--table", "t", "--database", database.uri())
                        .exitCode())
                .isEqualTo(12);
        assertThat(database.rows("table t")).isEmpty();
    }

    @Test
    void completionKnowsEveryCommandAndItsOptions() throws IOException, InterruptedException {
        String script =
                here.write("completion.sh", Workspace.loadjob("completion").out());
        Process bash = new ProcessBuilder(
                        "bash",
                        "-c",
                        "source \"$0\"; COMP_LINE='loadjob load --cr'; COMP_WORDS=($COMP_LINE); COMP_CWORD=2; _complete_loadjob; echo $COMPREPLY",
                        script)
                .start();

        assertThat(bash.getInputStream()).hasContent("--create");
        assertThat(bash.waitFor()).isZero();
    }

    private Result pipe(byte[] content, String table, String... options) {
        var arguments = new ArrayList<>(
                List.of("load", "-", "--table", table, "--create", "--set", "pack=1000", "--database", database.uri()));
        arguments.addAll(List.of(options));
        return Workspace.loadjob(new ByteArrayInputStream(content), new StopSignal(), arguments.toArray(String[]::new));
    }
}
