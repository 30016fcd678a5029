package dev.loadjob.loader.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.api.LoadReason;
import dev.loadjob.api.Rows;
import dev.loadjob.loader.testing.TestDatabase;
import dev.loadjob.loader.testing.TestJob;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each format through the engine and into a real table. */
class LoadFormatsTest {
    private static final String FIXED = "type: Fixed, fields: [{name: id, start: 1, length: 2},"
            + " {name: a, start: 3, length: 5}, {name: b, start: 8, length: 1}]";

    private static TestDatabase db;
    private TestJob job;

    enum Format {
        CSV("t.csv", "", 2),
        UTF16_CSV("t.txt", "", 3),
        TEXT("t.dat", "type: Text", 1),
        FIXED_LINES("t.dat", FIXED, 1),
        EBCDIC("t.dat", FIXED + ", encoding: IBM037, recordLength: 8", 1),
        JSON_LINES("t.ndjson", "", 1),
        JSON_ARRAY("t.json", "", 2),
        PARQUET("t.parquet", "", 1);

        private final String file;
        private final String settings;
        private final int firstLine;

        Format(String file, String settings, int firstLine) {
            this.file = file;
            this.settings = settings;
            this.firstLine = firstLine;
        }

        /** Each row is its three values with spaces between them. */
        byte[] write(String... rows) {
            String object = "{\"id\":\"%s\",\"a\":\"%s\",\"b\":\"%s\"}";
            return switch (this) {
                case CSV -> ("id,a,b\n" + join(rows, "%s,%s,%s", "\n")).getBytes(UTF_8);
                case UTF16_CSV -> ("Title\r\nID\tA\tB\r\n" + join(rows, "%s\t%s\t%s", "\r\n")).getBytes(UTF_16);
                case TEXT -> join(rows, "%s\t%s\t%s", "\n").getBytes(UTF_8);
                case FIXED_LINES -> join(rows, "%2s%-5s%s", "\n").getBytes(UTF_8);
                case EBCDIC -> join(rows, "%2s%-5s%s", "").getBytes(Charset.forName("IBM037"));
                case JSON_LINES -> join(rows, object, "\n").getBytes(UTF_8);
                case JSON_ARRAY -> ("[\n" + join(rows, object, ",\n") + "]").getBytes(UTF_8);
                case PARQUET ->
                    ParquetFiles.of("from (values " + join(rows, "('%s','%s','%s')", ",") + ") t(id, a, b)");
            };
        }

        private static String join(String[] rows, String template, String between) {
            return Arrays.stream(rows)
                    .map(row -> template.formatted((Object[]) row.split(" ", -1)))
                    .collect(joining(between));
        }

        String job(String more) {
            return "format: {" + settings + "}, pack: 2, " + more;
        }
    }

    @BeforeAll
    static void connect() {
        db = TestDatabase.create();
    }

    @AfterAll
    static void disconnect() {
        db.close();
    }

    @BeforeEach
    void createTable(@TempDir Path folder) {
        db.execute("drop schema if exists loadjob cascade");
        recreate("id int primary key, a text, b text");
        job = new TestJob(db, folder);
    }

    @ParameterizedTest
    @EnumSource
    void aFailedLoadGoesOnOnceItsFileIsCorrected(Format format) {
        job.file(format.file, format.write("1 one x", "2 two x", "3 three x", "? four x", "5 five x"));
        assertThat(job.fail(LoadReason.ErrorLimitExceeded, format.job("")).message())
                .containsIgnoringCase("line " + (format.firstLine + 3));
        assertThat(table()).startsWith("1|one|x", "2|two|x");
        db.execute("update t set b = 'was loaded'");

        job.file(format.file, format.write("1 one x", "2 two x", "3 three x", "4 four x", "5 five x"));
        job.load(format.job(""));
        assertThat(table()).hasSize(5).startsWith("1|one|was loaded").endsWith("4|four|x", "5|five|x");

        job.file(format.file, format.write("1 other x", "2 two x"));
        job.fail(LoadReason.FileChanged, format.job(""));
    }

    @ParameterizedTest
    @EnumSource
    void keyedModesApplyRecordsAndKeepRejects(Format format) {
        db.execute("insert into t values (1, 'old', 'x'), (9, 'old', 'x')");
        job.file(format.file, format.write("1 new x", "? bad x", "2 first x", "2 last x"));
        Rows rows = job.load(format.job("mode: Upsert, errorLimit: 1")).rows();
        assertThat(List.of(rows.read(), rows.inserted(), rows.updated(), rows.rejected()))
                .containsExactly(4L, 1L, 2L, 1L);
        assertThat(table()).containsExactly("1|new|x", "2|last|x", "9|old|x");
        assertThat(db.rows("select line, kind, column_name from loadjob.rejects"))
                .containsExactly((format.firstLine + 1) + "|Conversion|id");

        job.file(format.file, format.write("2 last x", "3 three x"));
        job.load(format.job("mode: Sync"));
        assertThat(table()).containsExactly("2|last|x", "3|three|x");
    }

    @Test
    void fieldsGoByNameAndValuesStayAsWritten() {
        job.csv("\uFEFFid,b,a\n1,bee,ay\n2,\"\",\n3, x ,00126\n").load("");
        assertThat(table()).containsExactly("1|ay|bee", "2|null|", "3|00126| x ");
    }

    @Test
    void anAmbiguousDateNeedsAnOrder() {
        recreate("id int, day date");
        job.csv("id,day\n1,03/02/2018\n");
        assertThat(job.fail(LoadReason.ErrorLimitExceeded, "").message()).contains("dateOrder");
        job.load("format: {dateOrder: DMY}");
        assertThat(table()).containsExactly("1|2018-02-03");
    }

    @Test
    void anotherEncodingMustBeNamed() {
        job.file("t.csv", "id,a,b\n1,caf\u00e9,y\n".getBytes(ISO_8859_1));
        assertThat(job.fail(LoadReason.ErrorLimitExceeded, "").message()).contains("line 2", "encoding");
        job.load("format: {encoding: windows-1252}");
        assertThat(table()).containsExactly("1|café|y");
    }

    @Test
    void fieldsThatAShortFixedLineLacksAreNull() {
        job.file("t.dat", " 1ab\n 2\n").load("format: {" + FIXED + "}");
        assertThat(table()).containsExactly("1|ab|null", "2|null|null");
    }

    @Test
    void eachFileHasItsOwnFormatAndHeader() {
        job.file("1.csv", "b;id\nx;1\n")
                .file("2.csv", "")
                .file("3.tsv", "id\ta\n3\ty\n")
                .file("4.json", "[]")
                .file("5.jsonl", "{\"id\":5}")
                .load("");
        assertThat(table()).containsExactly("1|null|x", "3|y|null", "5|null|null");
    }

    @Test
    void aColumnThatALargeJsonFileNeverMentionsKeepsItsDefault() {
        recreate("id serial, a text, late text, b text default 'kept'");
        String early = ("{\"a\":\"" + "x".repeat(1000) + "\"}\n").repeat(1100);
        job.file("t.jsonl", early + "{\"late\":\"found\"}\n").load("");
        assertThat(db.rows("select count(id), count(a), max(late), count(*) filter (where b = 'kept') from t"))
                .containsExactly("1101|1100|found|1101");
    }

    @Test
    void jsonKeepsItsDigitsAndNesting() {
        recreate("n numeric, tags text[], grid int[], doc jsonb");
        job.file("t.json", """
                        {"n": 0.10000000000000000000001, "tags": ["a,b", null, "NULL"], "grid": [[1], [2]], "doc": [{"k": 1.50}]}
                        """).load("");
        assertThat(table())
                .containsExactly("0.10000000000000000000001|{\"a,b\",NULL,\"NULL\"}|{{1},{2}}|[{\"k\": 1.50}]");
    }

    @Test
    void aParquetCountIsNotTakenForSeconds() {
        recreate("span interval");
        job.file("t.parquet", ParquetFiles.of("select 1500000::bigint as span"));

        assertThat(job.fail(LoadReason.InvalidFormat, "").message()).contains("span", "no unit", "expression");
        job.load("columns: [{name: span, expression: span || ' microseconds'}]");

        assertThat(table()).containsExactly("00:00:01.5");
    }

    @Test
    void parquetValuesMeanTheSameUnderAnyDateSettings() {
        recreate("d date, bc date, instant timestamptz, clock timestamptz, span interval, n numeric, whole int,"
                + " bytes bytea, plain bytea, days date[], doc jsonb");
        job.file("t.parquet", ParquetFiles.of("""
                        select date '2018-02-03' d, date '0044-03-15 (BC)' bc, timestamptz '2018-02-03 12:00:00+00' instant,
                          timestamp '2018-02-03 12:00' clock, interval '1 month 2.5 seconds' span, 1.500 n, 3::float8 whole,
                          '\\x5Cx41'::blob bytes, 'ab'::blob plain, [date '2018-02-03', null] as "days", {k: [1.50]} doc""")).load("format: {dateOrder: DMY, timeZone: Europe/Paris}");
        db.execute("set time zone 'UTC'");
        assertThat(db.rows("select t::text from t"))
                .containsExactly("(2018-02-03,\"0044-03-15 BC\",\"2018-02-03 12:00:00+00\",\"2018-02-03 11:00:00+00\","
                        + "\"1 mon 00:00:02.5\",1.500,3,\"\\\\x5c783431\",\"\\\\x6162\",\"{2018-02-03,NULL}\","
                        + "\"{\"\"k\"\": [1.50]}\")");
    }

    private static void recreate(String columns) {
        db.execute("drop table if exists t; create table t (" + columns + ")");
    }

    private static List<String> table() {
        return db.rows("select * from t order by 1");
    }
}
