package dev.loadjob.loader.exits;

import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.loader.cli.Workspace;
import dev.loadjob.loader.cli.Workspace.Result;
import dev.loadjob.loader.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExitChainTest {
    private static final String REJECTS =
            "select line, kind, message, convert_from(record, 'UTF8') from loadjob.rejects";

    @AutoClose
    final TestDatabase database = TestDatabase.create();

    Workspace here;
    String exits;

    @BeforeEach
    void prepare(@TempDir Path folder) throws IOException {
        database.execute("create table t (id int, a text)");
        here = new Workspace(folder, database.uri());
        exits = ScriptedExit.install(folder);
    }

    /** Three exits, A to C, answer for the record 2, which lies between two that pass. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            pass   pass   pass   | ABC | 3 | 0 |
            drop   reject throw  | A   | 2 | 1 |
            pass   drop   reject | AB  | 2 | 1 |
            pass   pass   drop   | ABC | 2 | 1 |
            reject drop   throw  | A   | 2 | 0 | not wanted on line 3
            pass   reject drop   | AB  | 2 | 0 | not wanted on line 3
            pass   pass   reject | ABC | 2 | 0 | not wanted on line 3
            throw  drop   reject | A   | 2 | 0 | java.io.IOException: broken
            pass   throw  drop   | AB  | 2 | 0 | java.io.IOException: broken
            pass   pass   throw  | ABC | 2 | 0 | java.io.IOException: broken
            """)
    void eachAnswerAtEachPosition(String answers, String seenBy, int inserted, int skipped, String rejection) {
        here.write("t.csv", "id,a\n1,x\n2,y\n3,z\n");
        String[] answer = answers.split(" +", -1);
        here.job(
                "t.csv",
                "errorLimit: 1",
                "exits:",
                scripted("label: A, at: '2', answer: " + answer[0]),
                scripted("label: B, at: '2', answer: " + answer[1]),
                scripted("label: C, at: '2', answer: " + answer[2]));

        Result result = here.run("--exits", exits, "--output", here.path("out.txt"));

        String second = inserted == 3 ? "2,yABC\n" : "";
        assertThat(Stream.of("read", "inserted", "skipped", "rejected")
                        .map(counter -> Integer.valueOf(result.at("/rows/" + counter))))
                .containsExactly(3, inserted, skipped, rejection == null ? 0 : 1);
        assertThat(database.rows("select id || ',' || a from t order by id"))
                .isEqualTo(("1,xABC\n" + second + "3,zABC").lines().toList());
        assertThat(database.rows(REJECTS))
                .isEqualTo(rejection == null ? List.of() : List.of("3|Exit|exit scripted: " + rejection + "|2,y"));
        assertThat(here.read("out.txt"))
                .isEqualTo("id,a\n1,xABC\n" + seenBy.replaceAll("[A-C]", "seen by $0\n") + second + "3,zABC\n");
    }

    @Test
    void aCrashInAnExitLeavesEachRecordOnceInTheTableAndTheOutput() throws Exception {
        here.write(
                "t.csv",
                IntStream.rangeClosed(1, 2000).mapToObj(id -> id + ",\n").collect(joining("", "id,a\n", "")));
        here.job(
                "t.csv",
                "pack: 50",
                "errorLimit: 1",
                "exits:",
                scripted("label: A, at: '10', answer: reject"),
                scripted("label: B, at: '20', answer: drop"),
                scripted("label: C, at: '1900', answer: crash, marker: '" + here.write("marker", "") + "'"));

        Process crashing = here.start("--exits", exits, "--output", here.path("passed.txt"));
        assertThat(crashing.waitFor(60, SECONDS)).isTrue();
        assertThat(crashing.exitValue()).isEqualTo(137);
        assertThat(Integer.parseInt(database.value("select count(*) from t"))).isBetween(50, 1899);
        here.run("--exits", exits, "--output", here.path("passed.txt"));

        assertThat(database.value("select count(*), count(distinct id), min(a), max(a) from t"))
                .isEqualTo("1998|1998|ABC|ABC");
        assertThat(database.rows(REJECTS)).hasSize(1);
        assertThat(here.read("passed.txt").lines().filter(line -> line.endsWith(",ABC")))
                .hasSize(1998)
                .doesNotHaveDuplicates();
    }

    @Test
    void theOutputIsOneCsvFileWhateverTheInputs() {
        here.write("1.dat", "id;a\n1;x,\"y\n2;\n3;\"\"\n");
        here.write("2.dat", "A;ID\n\"two\nlines\";4\n");
        here.job("*.dat");
        here.run("--output", here.path("out.txt"));
        assertThat(here.read("out.txt")).isEqualTo("id,a\n1,\"x,\"\"y\"\n2,\n3,\"\"\n4,\"two\nlines\"\n");
    }

    @Test
    void anExitThatCannotRunFailsTheJobAtOnce() {
        here.write("t.csv", "id,a\n1,x\n");
        assertFails("{name: scriptd}", "ExitNotFound", "those present are change-feed, scripted");
        assertFails("{name: change-feed, config: {feld: x}}", "ExitFailed", "feld, which is not one of field,");
        assertFails("{name: change-feed}", "MissingField", "op");
        assertThat(database.rows("table t")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"1", "3", "1000"})
    void aChangeFeedIsAppliedInOrder(int pack) {
        database.execute("alter table t add primary key (id); insert into t values (9, 'old')");
        here.write("t.csv", """
                Change,id,a
                I,1,one
                I,2,two
                U,1,uno
                d,2,
                I,2,again
                merge,3,three
                merge,3,tres
                D,9,
                U,9,gone
                X,4,four
                I,1,twice
                """);
        here.job(
                "t.csv",
                "mode: Upsert",
                "pack: " + pack,
                "errorLimit: 3",
                "exits: [{name: change-feed, config: {field: change, upsert: merge}}]");

        Result result = here.run();

        assertThat(database.rows("table t order by id")).as(result.err()).containsExactly("1|uno", "2|again", "3|tres");
        assertThat(database.rows("select line, kind from loadjob.rejects order by line"))
                .containsExactly("10|Missing", "11|Exit", "12|Uniqueness");
        assertThat(Stream.of("inserted", "updated", "deleted").map(counter -> result.at("/rows/" + counter)))
                .containsExactly("4", "2", "2");
    }

    private void assertFails(String exit, String reason, String explanation) {
        here.job("t.csv", "exits: [" + exit + "]");
        Result result = here.run("--exits", exits);
        assertThat(result.err()).startsWith(reason).contains(explanation);
        assertThat(result.exitCode()).isEqualTo(8);
    }

    private static String scripted(String config) {
        return "- {name: scripted, config: {" + config + "}}";
    }
}
