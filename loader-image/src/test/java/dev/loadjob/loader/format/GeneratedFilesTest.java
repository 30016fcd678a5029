package dev.loadjob.loader.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.loadjob.loader.format.Reading.Entry;
import dev.loadjob.loader.testing.TestDatabase;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;

/** The scanners against other readers on well-formed files, and against their own promises on damaged ones. */
class GeneratedFilesTest {
    private static final List<String> PIECES =
            List.of("a", "word", " ", ",", ";", "\t", "\"", "\\", "\n", "\r\n", "é", "日本", "😀", "\\N", "0123456789");

    private final Random random = new Random(20);

    @Test
    void csvAgreesWithALibraryAtAnyBufferBoundary() throws IOException {
        for (int i = 0; i < 150; i++) {
            String delimiter = pick(List.of(",", ";", "\t", "|"));
            String text = csv(delimiter, pick(List.of("\n", "\r\n", "\r")), 4);
            List<String> expected;
            try (var library =
                    CsvReader.builder().fieldSeparator(delimiter.charAt(0)).ofCsvRecord(text)) {
                expected = library.stream()
                        .skip(1)
                        .map(GeneratedFilesTest::describe)
                        .toList();
            }
            for (int bytes = 1; bytes < 40; bytes += 1 + i % 7) {
                assertThat(Reading.csv(text)
                                .inBatchesOf(1 + random.nextInt(5), bytes)
                                .entries())
                        .as(text)
                        .map(GeneratedFilesTest::describe)
                        .isEqualTo(expected);
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            format csv, header                             | type: CSV
            format csv, header, force_quote *, escape '\\' | escape: '\\'
            format csv, delimiter ';', quote ''''          | header: false, quote: "'"
            format text                                    | type: Text
            format text, delimiter ','                     | type: Text, delimiter: ','
            """)
    void readsWhatTheServerReadsAndWrites(String copyOptions, String settings) throws Exception {
        byte[] file = csv(",", "\n", 1000).getBytes(UTF_8);
        try (var database = TestDatabase.create()) {
            database.execute("create table t (id int, a text, b text)");
            CopyManager copy = database.connection().unwrap(PGConnection.class).getCopyAPI();
            copy.copyIn("copy t from stdin (format csv, header)", new ByteArrayInputStream(file));
            var written = new ByteArrayOutputStream();
            copy.copyOut("copy (select * from t order by id) to stdout (" + copyOptions + ")", written);

            List<List<String>> rows = rows(database);
            assertThat(rows).hasSize(1000);
            for (int bytes : List.of(1, 7, 64, 1 << 20)) {
                assertThat(new Reading("t.csv", file).inBatchesOf(100, bytes).values())
                        .isEqualTo(rows);
                assertThat(new Reading("t.csv", written.toByteArray())
                                .format(settings)
                                .inBatchesOf(100, bytes)
                                .values())
                        .isEqualTo(rows);
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            header: false, delimiter: ','
            header: false, delimiter: ',', escape: '\\'
            header: false, delimiter: ',"', quote: ''
            header: false, delimiter: ',', encoding: Shift_JIS
            header: false, delimiter: ',', type: Text
            header: false, type: Fixed, fields: [{name: a, start: 2, length: 9}]
            """)
    void everyByteOfADamagedFileIsInExactlyOneRecord(String settings) {
        for (int i = 0; i < 400; i++) {
            assertAccountedFor(damage(csv(",", pick(List.of("\n", "\r\n")), 6)), settings);
        }
    }

    /** Batches of one record leave no room for runs of plain lines. */
    @Test
    void runsOfPlainLinesReadAsSingleRecordsDo() {
        for (int i = 0; i < 400; i++) {
            String delimiter = pick(List.of(",", ",", "\t", " "));
            String lineEnd = pick(List.of("\n", "\r\n", "\r"));
            int width = 1 + random.nextInt(12);
            var text = new StringBuilder("h" + (delimiter + "h").repeat(width - 1) + "\n");
            for (int field = 1; field <= 60 * width; field++) {
                text.append(pick(List.of("", "", "1", "-2.5", "é", "#", "\u000e", "word".repeat(random.nextInt(20)))));
                text.append(field % width == 0 ? lineEnd : delimiter);
            }
            String bytes = damage(text.toString());
            var file = new Reading("t", bytes.getBytes(ISO_8859_1))
                    .format("header: false, delimiter: '" + delimiter + "'");

            List<Entry> oneByOne = file.inBatchesOf(1, 1 << 20).entries();

            assertThat(file.inBatchesOf(2 + random.nextInt(200), 64 + random.nextInt(4000))
                            .entries())
                    .as(bytes)
                    .isEqualTo(oneByOne);
        }
    }

    @Test
    void everyByteOfDamagedJsonLinesIsInExactlyOneRecord() {
        String lines = "{\"id\":1,\"a\":\"x\\n\\u00e9é\",\"b\":[1,{\"k\":null}]}\n".repeat(6);
        for (int i = 0; i < 400; i++) {
            assertAccountedFor(damage(lines), "type: JSON, extraFields: Ignore");
        }
    }

    private void assertAccountedFor(String bytes, String settings) {
        var file = new Reading("t", bytes.getBytes(ISO_8859_1)).format(settings);
        List<Entry> entries = file.entries();
        assertThat(file.inBatchesOf(1 + random.nextInt(3), 1 + random.nextInt(20))
                        .entries())
                .as(bytes)
                .isEqualTo(entries);
        int at = 0;
        for (Entry entry : entries) {
            assertThat(entry.line())
                    .as(bytes)
                    .isEqualTo((bytes.substring(0, at) + ".").lines().count());
            assertThat(bytes.substring(at)).as(bytes).startsWith(entry.original());
            at += entry.original().length();
            assertThat(at == bytes.length() || "\r\n".indexOf(bytes.charAt(at)) >= 0)
                    .as(bytes)
                    .isTrue();
            at += bytes.startsWith("\r\n", at) ? 2 : 1;
        }
        assertThat(at).as(bytes).isGreaterThanOrEqualTo(bytes.length());
    }

    /** The bytes, one to a character, with a few put in, taken out or cut off. The first line stays. */
    private String damage(String text) {
        var bytes = new StringBuilder(new String(text.getBytes(UTF_8), ISO_8859_1));
        int first = bytes.indexOf("\n") + 1;
        for (int edits = 1 + random.nextInt(6); edits > 0 && bytes.length() > first; edits--) {
            int at = first + random.nextInt(bytes.length() - first);
            switch (random.nextInt(8)) {
                case 0 -> bytes.setLength(at);
                case 1, 2 -> bytes.deleteCharAt(at);
                case 3 -> bytes.insert(at, (char) random.nextInt(256));
                default -> bytes.insert(at, pick(List.of("\"", "\"", ",", "\n", "\r", "\\")));
            }
        }
        return bytes.toString();
    }

    private String csv(String delimiter, String lineEnd, int records) {
        var text = new StringBuilder(String.join(delimiter, "id", "a", "b"));
        for (int id = 0; id < records; id++) {
            text.append(lineEnd).append(String.join(delimiter, "" + id, field(delimiter), field(delimiter)));
        }
        return text + pick(List.of("", lineEnd));
    }

    private String field(String delimiter) {
        var pieces = new StringBuilder();
        for (int count = random.nextInt(5); count > 0; count--) {
            pieces.append(pick(PIECES));
        }
        String value = pieces.toString();
        boolean quoted = random.nextBoolean() || value.contains(delimiter) || value.matches("(?s).*[\"\n].*");
        return quoted ? '"' + value.replace("\"", "\"\"") + '"' : value;
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static List<List<String>> rows(TestDatabase database) throws SQLException {
        try (Statement statement = database.connection().createStatement();
                ResultSet result = statement.executeQuery("select * from t order by id")) {
            var rows = new ArrayList<List<String>>();
            while (result.next()) {
                rows.add(Arrays.asList(result.getString(1), result.getString(2), result.getString(3)));
            }
            return rows;
        }
    }

    private static String describe(CsvRecord record) {
        return record.getStartingLineNumber() + ": " + record.getFields();
    }

    /** The library has no NULL. */
    private static String describe(Entry entry) {
        return entry.line() + ": "
                + entry.values().stream()
                        .map(value -> Objects.toString(value, ""))
                        .toList();
    }
}
