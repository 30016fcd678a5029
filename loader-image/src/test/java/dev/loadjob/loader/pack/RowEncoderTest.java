package dev.loadjob.loader.pack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.api.FormatSpec;
import dev.loadjob.loader.plan.Binding;
import dev.loadjob.loader.record.RecordBatch;
import dev.loadjob.loader.record.RecordError;
import dev.loadjob.loader.testing.TestDatabase;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RowEncoderTest {
    private static final List<Binding> COLUMNS = List.of(
            new Binding("id", Encoding.builtIn("int4", 'N'), 0, false, true, false, null, null),
            new Binding("day", Encoding.builtIn("date", 'D'), 1, false, false, false, null, null),
            new Binding("note", Encoding.builtIn("text", 'S'), 2, false, false, false, null, null));

    private final RecordBatch batch = new RecordBatch();

    RowEncoderTest() {
        batch.reset(COLUMNS.size());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void bothFormsRefuseTheSameRecords(boolean binary) {
        add("1", firstDay(binary), "x");
        add("x", "2018-02-03", "x");
        add(null, "2018-02-03", "x");
        add(null, "2018-02-30", "x");
        batch.skip(add("skipped", "", ""));

        CopyRows rows = encode();

        assertThat(rows.binary()).isEqualTo(binary);
        assertThat(IntStream.range(0, 5).filter(rows::has)).containsExactly(0);
        assertThat(IntStream.of(1, 2, 3).mapToObj(rows::recordError))
                .extracting(
                        recordError -> recordError.kind() + " " + recordError.column() + " " + recordError.sqlState())
                .containsExactly("Conversion id 22P02", "Constraint id 23502", "Conversion day 22008");
        assertThat(rows.recordError(4)).isNull();
        assertThat(batch.isLive(1)).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"1000, 2", "2, 1"})
    void oddValuesTakeOnlyTheirOwnRecordsToTextUnlessTheyAreMany(int distance, int streams) {
        for (int id = 0; id < 3000; id++) {
            add(Integer.toString(id), firstDay(id % distance > 0), "x");
        }
        var rows = new CopyRows();

        new RowEncoder(COLUMNS, FormatSpec.DEFAULT).encode(batch, 0, 3000, Integer.MAX_VALUE, true, rows);

        List<int[]> parts = rows.byFormat(Pack.all(0, 3000));
        assertThat(parts).hasSize(streams);
        assertThat(rows.binary(parts.get(streams - 1))).isFalse();
        assertThat(parts.get(streams - 1)).hasSize(streams == 1 ? 3000 : 3);
    }

    @Test
    void anOddValueInARefusedRecordDoesNotSlowTheRest() {
        add("1", "2018-02-03", "x");
        add("2", "yesterday", "a\0b");

        assertThat(encode().binary()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anyChoiceOfRowsCanBeSentWithOrWithoutNumbers(boolean binary) throws SQLException {
        add("0", firstDay(binary), "x".repeat(100_000));
        for (int id = 1; id < 20_000; id++) {
            add(id % 5000 == 0 ? "bad" : Integer.toString(id), null, "tab\t\\N\n" + id);
        }
        CopyRows rows = encode();

        try (TestDatabase database = TestDatabase.create()) {
            database.execute("create table t (id int, day date, note text, record int)");
            Encoding.copy(
                    database,
                    "t (id, day, note)",
                    rows,
                    IntStream.range(0, 20_000).filter(rows::has),
                    false);
            Encoding.copy(database, "t (id, day, note)", rows, IntStream.empty(), false);
            Encoding.copy(database, "t", rows, IntStream.of(19_999, 7, 8), true);

            assertThat(database.value("select count(distinct id), count(*), max(length(note)) from t"))
                    .isEqualTo("19997|20000|100000");
            assertThat(database.rows("select id from t where note <> e'tab\\t\\\\N\\n' || id"))
                    .containsExactly("0");
            assertThat(database.rows("select record from t where record = id")).containsExactly("19999", "7", "8");
        }
    }

    @Test
    void plainValuesAndOthersMixInAnyRowAndAtAnyFillOfTheBuffer() throws SQLException {
        var random = new Random(3);
        var expected = new ArrayList<String>();
        for (int id = 0; id < 5000; id++) {
            String day = Samples.pick(random, "2018-02-03|2018-02-03| 2018-02-03|");
            String note = "n".repeat(random.nextInt(random.nextInt(20) == 0 ? 900 : 20));
            int record = add(Samples.pick(random, "|||+") + id, day, "");
            // Shared bytes make the rows outgrow the estimate that their batch gives.
            int notes = id == 0 ? batch.append("n".repeat(900).getBytes(UTF_8), 0, 900) : batch.start(batch.cell(0, 2));
            batch.setCell(batch.cell(record, 2), notes, notes + note.length(), true);
            expected.add(id + "|" + day.strip() + "|" + note);
        }
        CopyRows rows = encode();

        assertThat(rows.binary()).isTrue();
        try (TestDatabase database = TestDatabase.create()) {
            database.execute("create table t (id int, day date, note text not null)");
            Encoding.copy(database, "t", rows, IntStream.range(0, 5000), false);
            assertThat(database.rows("select id, coalesce(day::text, ''), note from t order by id"))
                    .isEqualTo(expected);
        }
    }

    @Test
    void spellingsOfOneKeyHashAlike() {
        add("1", "2018-02-03", "x");
        add(" +01", "2018/02/03", "x");
        add("1", "2018-02-03", "y");

        CopyRows rows = encode();

        assertThat(rows.hash(0)).isEqualTo(rows.hash(1)).isNotEqualTo(rows.hash(2));
    }

    @Test
    void aMessageQuotesLittleAndStaysOnOneLine() {
        add("a\nb" + "c".repeat(1000), null, null);

        RecordError recordError = encode().recordError(0);

        assertThat(recordError.message()).startsWith("\"a\\x0Ab" + "c".repeat(37) + "...\" is not a whole number");
    }

    /** One value that only the server can read turns the batch to text. */
    private static String firstDay(boolean binary) {
        return binary ? "2018-02-03" : "Feb 3 00:00 2018";
    }

    private int add(String... cells) {
        int record = batch.addRecord(1);
        for (int field = 0; field < cells.length; field++) {
            batch.setText(batch.cell(record, field), cells[field]);
        }
        return record;
    }

    private CopyRows encode() {
        return Encoding.encode(COLUMNS, FormatSpec.DEFAULT, batch);
    }
}
