package dev.loadjob.loader.init;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.loader.cli.Workspace.Result;
import dev.loadjob.loader.format.FileTest;
import dev.loadjob.protocol.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What init proposes loads every line of the files, or else init refuses them with the cause. */
class ProposalsLoadTest extends FileTest {
    private static final List<String> NAMES =
            List.of("id", "Name", "Unit Price", "größe", "select", "a.b", "Sum (€)", "x".repeat(70));

    /** Each is a kind of column, with the values that it draws from. */
    private static final List<List<String>> VALUES = List.of(
            List.of("1", "-20", "300", "9007199254740993"),
            List.of("007", "12", "+49"),
            List.of("1.50", "2", "-0.25"),
            List.of("1,3", "2", "4,5"),
            List.of("2024-02-29", "1999-12-31"),
            List.of("03/02/2018", "04/05/2019"),
            List.of("2024-02-29 10:00:00.123456", "2024-03-01 00:00:00.1234567"),
            List.of("true", "false"),
            List.of("weather", "sport", "Zoë"),
            List.of("food;drink", "a|b", "Smith, John", "say \"hi\"", "two\nlines", " padded ", "C:\\new", "\\N"));

    @Test
    void aRecordIsNeverTakenForTheHeader() {
        job.csv("topic\nweather\nsport\nfood;drink\n");
        initAndRun("t.csv");
        assertThat(db.rows("select topic from t")).containsExactly("weather", "sport", "food;drink");

        assertRefused("name,town,\nAnn,Oslo,\nBob,Rome,late\n", "Line 3 has a value in field 3");
        assertRefused("a,b\nx,2,3\ny,5,6\n", "Line 2 has 3 fields");
        assertRefused("a,b,c\nx,y\nz,w\n", "Line 2 has 2 fields");
        assertRefused("name\nSmith, John\nDoe, Jane\n", "format.skipLines");
    }

    @Test
    void titlesThatArePassedOverAreNamed() {
        job.csv("Report\n\nname;n\nAnn;1\n");

        assertThat(initAndRun("t.csv").out()).contains("The header is line 3");
        assertThat(db.rows("table t")).containsExactly("Ann|1");
    }

    @Test
    void aNumberIsNeverStoredAsAnother() {
        job.csv("id,choices\n1,\"1,3\"\n2,2\n");
        initAndRun("t.csv");
        assertThat(db.rows("table t")).containsExactly("1|1,3", "2|2");

        job.csv("people;price\n12.345;1.234,50\n");
        initAndRun("t.csv");
        assertThat(db.rows("select people, pg_typeof(people), price from t")).containsExactly("12.345|text|1234.50");
    }

    @Test
    void anIndexWithNoNameAndAVeryLongNameGetColumns() {
        job.csv(",colour\nant,red\n");
        initAndRun("t.csv");
        assertThat(db.rows("select column_1, colour from t")).containsExactly("ant|red");

        job.csv("id," + "Why? ".repeat(60) + "\n1,so\n");
        initAndRun("t.csv");
        assertThat(db.rows("table t")).containsExactly("1|so");
    }

    @Test
    void aGlobMakesOneTableOfAllItsFilesFields() {
        here.write("t/2023/a.csv", "Order ID,Sum (€)\n1,5\n");
        here.write("t/2024/q=1/b.csv", "order_id,note\n2,x\n");

        initAndRun("t/**/*.csv");

        assertThat(db.rows("select order_id, sum, note, q from t order by 1"))
                .containsExactly("1|5|null|null", "2|null|x|1");
    }

    @Test
    void bracketsInAFoldersNameAreNoWildcard() {
        here.write("export [1]/bracketed.csv", "a\n1\n");

        initAndRun("export [1]");

        assertThat(db.rows("table bracketed")).containsExactly("1");
    }

    @Test
    void aFolderMakesTablesAndOneJob() {
        here.write("in/Order Lines.csv", "id;Sum (€)\n1;1,5\n");
        here.write("in/events/2024/a.jsonl", "{\"n\": 1}\n");
        here.write("in/events/b.jsonl", "{\"n\": 2}\n");
        here.write("in/README.txt", "About");

        assertThat(initAndRun("in").out()).contains("No table takes README.txt");
        assertThat(db.rows("select id, sum from order_lines")).containsExactly("1|1.5");
        assertThat(db.rows("table events order by 1")).containsExactly("1", "2");
    }

    @Test
    void geoJsonMakesARowOfEachFeature() {
        job.file("t.geojson", """
                {"type": "FeatureCollection", "features": [
                {"type": "Feature", "properties": {"name": "Oslo"}, "geometry": {"type": "Point", "coordinates": [10, 59]}}
                ]}""");

        initAndRun("t.geojson");

        assertThat(db.rows("select properties ->> 'name', geometry -> 'coordinates' from t"))
                .containsExactly("Oslo|[10, 59]");
    }

    @Test
    void tablesOfManyShapesLoadIntactOrAreRefused() {
        var random = new Random(Long.getLong("init.seed", 1));
        int count = Integer.getInteger("init.count", 80);
        int loaded = 0;
        for (int round = 0; round < count; round++) {
            List<List<String>> rows = randomTable(random);
            boolean json = random.nextInt(5) == 0;
            String text = json ? asJson(rows) : asCsv(rows, random);
            String name = json ? "t.jsonl" : "t.csv";
            job.file(name, text);

            Result proposed = initAndRun(name);

            if (proposed.exitCode() == 0) {
                loaded++;
                assertIntact(rows.subList(1, rows.size()), text + proposed.out());
            } else {
                assertThat(proposed.err()).as(text).startsWith("InvalidFormat").containsIgnoringCase("line");
            }
        }
        assertThat(loaded).isGreaterThan(count * 3 / 4);
    }

    private void assertIntact(List<List<String>> records, String description) {
        List<String> stored = db.rows("select row_to_json(t) from t");
        assertThat(stored).as(description).hasSameSizeAs(records);
        for (int record = 0; record < records.size(); record++) {
            List<String> values = db.rows("select json_agg(value order by n) from (select * from t offset " + record
                    + " limit 1) t, json_each_text(row_to_json(t)) with ordinality v (key, value, n)");
            String[] row = Json.read(values.get(0), String[].class);
            for (int field = 0; field < row.length; field++) {
                String written = records.get(record).get(field);
                String comma = description.contains("decimalSeparator: ") ? written.replace(',', '.') : written;
                assertThat(requireNonNullElse(row[field], ""))
                        .as(description)
                        .isIn(written, comma, written.replace(' ', 'T'));
            }
            assertThat(row).as(description).hasSameSizeAs(records.get(record));
        }
    }

    /** The first row is the header. No record is blank. */
    private static List<List<String>> randomTable(Random random) {
        var names = new ArrayList<>(NAMES);
        Collections.shuffle(names, random);
        List<String> header = names.subList(0, random.nextInt(1, 6));
        List<List<String>> kinds =
                header.stream().map(name -> pick(random, VALUES)).toList();
        var rows = new ArrayList<>(List.of(header));
        for (int records = random.nextInt(1, 7); records > 0; records--) {
            rows.add(IntStream.range(0, header.size())
                    .mapToObj(field -> field > 0 && random.nextInt(5) == 0 ? "" : pick(random, kinds.get(field)))
                    .toList());
        }
        return rows;
    }

    private static String asCsv(List<List<String>> rows, Random random) {
        String delimiter = pick(random, List.of(",", ";", "\t", "|"));
        String lineEnd = (rows.get(0).size() > 1 && random.nextInt(6) == 0 ? delimiter : "")
                + pick(random, List.of("\n", "\r\n"));
        boolean quotesAll = random.nextInt(4) == 0;
        String titles =
                rows.get(0).size() > 1 ? pick(random, List.of("", "", "", "Report\n", "Report\nof May\n\n")) : "";
        var text = new StringBuilder(pick(random, List.of("", "\uFEFF")) + titles);
        for (List<String> row : rows) {
            text.append(row.stream()
                    .map(value -> (quotesAll && !value.isEmpty()) || value.matches("(?s).*[\"\n" + delimiter + "].*")
                            ? '"' + value.replace("\"", "\"\"") + '"'
                            : value)
                    .collect(joining(delimiter, "", lineEnd)));
            text.append(random.nextInt(10) == 0 ? "\n" : "");
        }
        return text.toString();
    }

    private static String asJson(List<List<String>> rows) {
        return rows.stream()
                .skip(1)
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(field -> Json.write(rows.get(0).get(field)) + ":" + Json.write(row.get(field)))
                        .collect(joining(",", "{", "}\n")))
                .collect(joining());
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private void assertRefused(String file, String cause) {
        job.csv(file);
        assertThat(initAndRun("t.csv").err()).contains(cause);
    }
}
