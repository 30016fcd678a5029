package dev.loadjob.loader.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.loader.cli.Workspace.Result;
import dev.loadjob.loader.testing.TestDatabase;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class RejectsCommandTest {
    private static final String FIELDS = "fields: [{name: id, start: 1, length: 1}, {name: a, start: 2, length: 1}]";

    @AutoClose
    final TestDatabase database = TestDatabase.create();

    Workspace here;

    @BeforeEach
    void prepare(@TempDir Path folder) {
        database.execute("create table t (id int primary key constraint odd check (id % 2 = 1), a text)");
        here = new Workspace(folder, database.uri());
    }

    @Test
    void listsRejectsUntilTheJobIsForgotten() {
        here.write("t.csv", "id,a\n1,x\n2,y\n3\n");
        here.job("t.csv", "errorLimit: 5");
        assertThat(here.onJob("rejects")).isEqualTo(new Result(0, "", "default/t has 0 rejected records.\n"));
        here.run();

        assertThat(here.onJob("rejects").out().lines())
                .satisfiesExactly(
                        line -> assertThat(line)
                                .isEqualTo(
                                        "RUN  TIME                  FILE   LINE  KIND        COLUMN  SQLSTATE  MESSAGE"),
                        line -> assertThat(line).contains("Z  t.csv  3     Constraint  id      23514     "),
                        line -> assertThat(line).contains("Z  t.csv  4     Format      -       22P04     "));

        assertThat(here.onJob("forget").out()).startsWith("Forgot 1 file of default/t.");
        assertThat(here.onJob("rejects").out()).isEmpty();
        assertThat(here.run().at("/rows/read")).isEqualTo("3");
    }

    static Stream<Arguments> files() {
        return Stream.of(
                Arguments.of("{}", "UTF-8", "Export\r\nA;ID\r\nx;1\r\né;2\r\n\"z\";4"),
                Arguments.of("{}", "UTF-16LE", "\uFEFFid\ta\r\n1\tx\r\n2\té\r\n4\tz\r\n"),
                Arguments.of("{encoding: IBM037, type: Fixed, " + FIELDS + "}", "IBM037", "1x\n2é\n4z\n"),
                Arguments.of("{encoding: cp1252, type: Fixed, recordLength: 2, " + FIELDS + "}", "cp1252", "1x2é4z"),
                Arguments.of(
                        "{type: JSON}",
                        "UTF-8",
                        "[{\"id\":1,\"a\":\"x\"},\n{\"id\":2,\n\"a\":\"é\"}, {\"id\":4,\"a\":\"z\"}]"));
    }

    @ParameterizedTest
    @MethodSource("files")
    void theOutputLoadsOnceItsFaultIsGone(String format, String charset, String content) throws IOException {
        Files.writeString(here.folder().resolve("t.dat"), content, Charset.forName(charset));
        here.job("t.dat", "errorLimit: 2", "format: " + format);
        assertThat(here.run().exitCode()).isEqualTo(4);

        assertThat(here.onJob("rejects", "--output", here.path("again.dat")).exitCode())
                .isZero();
        database.execute("alter table t drop constraint odd");
        here.job("again.dat", "format: " + format);

        assertThat(here.run().err()).contains("2 inserted");
        assertThat(database.rows("table t order by id")).containsExactly("1|x", "2|é", "4|z");
    }

    @Test
    void aTableKeepsItsOwnFormatBesideOneOfItsNameInAnotherSchema() throws IOException {
        database.execute("create schema history; create table history.t (like t including all)");
        here.write("a.csv", "id,a\n1,x\n");
        Files.writeString(here.folder().resolve("b.csv"), "id,a\n1,x\n2,é\n", Charset.forName("cp1252"));
        here.write("job.yaml", """
                apiVersion: loadjob.dev/v1alpha1
                kind: LoadJob
                metadata: {name: t}
                spec:
                  source: {volume: {claimName: drop, path: "."}}
                  target: {secretName: database}
                  errorLimit: 5
                  tables:
                    - {table: t, path: a.csv}
                    - {table: history.t, path: b.csv, format: {encoding: cp1252}}
                """);
        assertThat(here.run().exitCode()).isEqualTo(4);

        assertThat(here.onJob("rejects", "-o", "json").at("/record")).isEqualTo("2,é");
    }

    @Test
    void rejectsUnderDifferentHeadersAreNotMixed() {
        here.write("a.csv", "id,a\n2,x\n");
        here.write("b.csv", "a,id\ny,4\n");
        here.job("*.csv", "errorLimit: 5");
        here.run();

        Result mixed = here.onJob("rejects", "--output", here.path("again.txt"));
        assertThat(mixed.exitCode()).isEqualTo(8);
        assertThat(mixed.err()).contains("--file");
        here.onJob("rejects", "--output", here.path("again.txt"), "--file", "b.csv");
        assertThat(here.read("again.txt")).isEqualTo("a,id\ny,4\n");
    }
}
