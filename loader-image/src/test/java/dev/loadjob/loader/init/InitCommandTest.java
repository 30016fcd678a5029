package dev.loadjob.loader.init;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.testing.TestDatabase;
import dev.loadjob.loader.testing.TestJob;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** Each proposal is carried out as it stands. */
class InitCommandTest {
    private static TestDatabase db;

    @TempDir
    Path folder;

    @BeforeAll
    static void connect() {
        db = TestDatabase.create();
        db.execute("set time zone 'UTC'");
    }

    @AfterAll
    static void disconnect() {
        db.close();
    }

    @Test
    void aColumnGetsATypeOnlyIfEveryValueFitsIt() throws IOException {
        load("t.csv", """
                Order ID,zip,phone,price,paid,day,seen,code,never,bad day
                1,00126,+4930123,1.50,true,2024-02-29,2024-02-29T10:00:00+02:00,12E3,,2024-01-01
                2,10115,+4930124,2,FALSE,,2024-03-01 00:00:00Z,14E5,,2023-02-29
                """);
        assertThat(columns())
                .containsExactly(
                        "order_id|int8",
                        "zip|text",
                        "phone|text",
                        "price|numeric",
                        "paid|bool",
                        "day|date",
                        "seen|timestamptz",
                        "code|text",
                        "never|text",
                        "bad_day|text");
        assertThat(db.rows("select zip, phone, price, seen::text from t where order_id = 1"))
                .containsExactly("00126|+4930123|1.50|2024-02-29 08:00:00+00");
    }

    @Test
    void valuesMayProveADateOrderAndADecimalComma() throws IOException {
        load("t.csv", "Bericht\n\nTag;Preis (€)\n03.02.2018;1,5\n25.12.2018;1,250\n");
        assertThat(db.rows("select tag, preis from t")).containsExactly("2018-02-03|1.5", "2018-12-25|1.250");
    }

    @Test
    void whatStaysAmbiguousIsTextWithAHint() throws IOException {
        String file = "day;amount\n03/02/2018;1,250\n";
        assertThat(load("t.csv", file)).contains("dateOrder=DMY", "decimalSeparator=,");
        assertThat(columns()).containsExactly("day|text", "amount|text");
        load("t.csv", file, "--format", "dateOrder=MDY");
        assertThat(db.rows("select * from t")).containsExactly("2018-03-02|1,250");
    }

    @Test
    void anyNameMakesAColumn() throws IOException {
        load("t.csv", "select,\"x\"\"); drop\",xmin,%,a b,A_B,no,Größe," + "é".repeat(70) + "\n1,2,3,4,5,6,7,8,9\n");
        assertThat(db.rows("select * from t")).containsExactly("1|2|3|4|5|6|7|8|9");
        load("t.csv", "a,a,b\n1,2,3\n");
        assertThat(db.rows("select a, a_2, b from t")).containsExactly("1|2|3");
    }

    @Test
    void aFileWithNoHeaderMustSaySo() throws IOException {
        assertThatThrownBy(() -> load("t.csv", "1;x\n2;NA\n"))
                .isInstanceOf(LoadException.class)
                .hasMessageContainingAll("format.header", "--format");
        load("t.csv", "1;7\n2;NA\n", "--format", "header=false", "--format", "nullIf=NA");
        assertThat(columns()).containsExactly("column_1|int8", "column_2|int8");
        assertThat(db.rows("select * from t")).containsExactly("1|7", "2|null");
    }

    @Test
    void jsonGetsAColumnForEveryKey() throws IOException {
        load("t.jsonl", "{\"userId\":1,\"tags\":[\"a\"]}\n{\"userId\":2,\"score\":1e-3}\n");
        assertThat(columns()).containsExactly("user_id|int8", "tags|jsonb", "score|numeric");
        assertThat(db.rows("select * from t")).containsExactly("1|[\"a\"]|null", "2|null|0.001");
    }

    @Test
    void aFileThatWouldNotLoadGetsNoProposal() {
        assertThatThrownBy(() -> load("t.csv", "a,b\n1,2\n3,4\n5\n")).hasMessageContaining("Line 4 has 1 field");
        assertThatThrownBy(() -> load("t.csv", "")).hasMessageContaining("no fields");
        assertThatThrownBy(() -> load("t.csv", "a", "--format", "colour=red")).hasMessageContaining("colour=red");
        assertThatThrownBy(() -> load("t.csv", "a\n1\n", "--format", "decimalSeparator=x"))
                .hasMessageContaining("must be a point or a comma");
    }

    /** Returns the CREATE TABLE. */
    private String load(String name, String content, String... options) throws IOException {
        Path file = Files.writeString(folder.resolve(name), content);
        var out = new StringWriter();
        var command = new InitCommand(new PrintWriter(out));
        new CommandLine(command)
                .parseArgs(Stream.concat(Stream.of(options), Stream.of(file.toString()))
                        .toArray(String[]::new));
        command.call();

        String[] parts = out.toString().split("---\n", -1);
        db.execute("drop schema if exists loadjob cascade; drop table if exists t;" + parts[0]);
        JsonNode manifest = new YAMLMapper().readTree(parts[1]);
        assertThat(manifest.get("kind").asText()).isEqualTo("LoadJob");
        String spec = manifest.get("spec").toString();
        new TestJob(db, folder).load(spec.substring(1, spec.length() - 1));
        return parts[0];
    }

    private static List<String> columns() {
        return db.rows("select column_name, udt_name from information_schema.columns where table_name = 't'"
                + " order by ordinal_position");
    }
}
