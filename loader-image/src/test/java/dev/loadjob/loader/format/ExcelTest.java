package dev.loadjob.loader.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.protocol.Report;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The files in the resources are LibreOffice's. Those written here have what it never writes. */
class ExcelTest extends FileTest {
    private static final String HEADER = "<row><c t='str'><v>id</v></c><c t='str'><v>a</v></c></row>";

    @ParameterizedTest
    @ValueSource(strings = {"orders.xlsx", "orders-1904.xlsx"})
    void cellsLoadByValueAndType(String name) throws IOException {
        db.execute(
                "create table t (order_id int, zip text, placed timestamp, opens time, took interval, amount numeric,"
                        + " paid boolean, note text)");
        job.file("export", resource("excel/" + name));

        Report report = job.load("format: {sheet: orders}, pack: 1");
        job.load("format: {sheet: orders}");

        assertThat(db.rows("table t order by 1"))
                .containsExactly(
                        "1|00126|2024-02-29 00:00:00|09:30:15|36:15:00|1234.567|t|Zoë \"a\\b\"\n_x0041_",
                        "2|00501|1899-07-04 23:59:59|null|null|0.3|f|no. 2",
                        "3|null|null|null|null|null|null|null");
        assertThat(report.rows().skipped()).isEqualTo(1);
    }

    @Test
    void initListsTheSheetsAndProposesATableForOne() throws IOException {
        job.file("t.xlsx", resource("excel/orders.xlsx"));

        assertThat(initAndRun("t.xlsx").err()).contains("format.sheet", "\"Orders\", \"Ratios\"");
        initAndRun("t.xlsx", "--format", "sheet=Orders");

        assertThat(db.rows("select order_id, zip, pg_typeof(placed), amount from t limit 1"))
                .containsExactly("1|00126|timestamp without time zone|1234.567");
    }

    @Test
    void tablesTakeASheetEach() throws IOException {
        db.execute("create table orders (order_id int, zip text); create table ratios (id int, ratio numeric)");

        job.file("t.xlsx", resource("excel/orders.xlsx")).load("""
                source: {volume: {path: .}}, target: {table: null}, format: {extraFields: Ignore, nullIf: ['', '#DIV/0!']},
                tables: [{table: orders, path: t.xlsx, format: {sheet: Orders}}, {table: ratios, path: t.xlsx, format: {sheet: Ratios}}]""");

        assertThat(db.rows("table orders")).containsExactly("1|00126", "2|00501", "3|null");
        assertThat(db.rows("table ratios")).containsExactly("1|null", "2|0.0000001");
    }

    @Test
    void anErrorCellIsARejectThatIsExportedAsCsv() throws IOException {
        db.execute("create table t (id int, ratio text)");
        job.file("t.xlsx", resource("excel/orders.xlsx"));
        here.job("t.xlsx", "format: {sheet: Ratios}", "errorLimit: 1");

        here.run();
        here.onJob("rejects", "--output", here.path("rejects.csv"));

        assertThat(db.rows("table t")).containsExactly("2|0.0000001");
        assertThat(here.onJob("rejects").out()).contains("cell B2", "#DIV/0!");
        assertThat(here.read("rejects.csv")).isEqualTo("\"id\",\"ratio\"\n\"1\",\"#DIV/0!\"\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <c><v>1.1000000000000001</v></c>                                  | 1.1
            <c><v>1234567890123456789</v></c>                                 | 1234567890123456789
            <c s='1'><v>59</v></c>                                            | 1900-02-28
            <c s='1'><v>61.999999999</v></c>                                  | 1900-03-02
            <c s='1'><v>60</v></c>                                            | rejected
            <c t='d'><v>2024-02-29T10:00:00</v></c>                           | 2024-02-29T10:00:00
            <c t='inlineStr'><is><r><t>a</t></r><rPh><t>x</t></rPh><r><t>b</t></r></is></c> | ab
            <c t='str'><v>#N/A</v></c>                                        | #N/A
            <c t='e'><v>#N/A</v></c>                                          | rejected
            <c><f>A1+1</f><v/></c>                                            | rejected
            <c r='D2'><v>1</v></c>                                            | rejected
            """)
    void isReadAs(String cell, String value) throws IOException {
        var reading = new Reading("t.xlsx", workbook(HEADER + "<row><c><v>1</v></c>" + cell + "</row>", ""));

        assertThat(reading.outcomes()).containsExactly(value.equals("rejected") ? "2: rejected" : "2: 1|" + value);
    }

    @Test
    void anErrorStartsNoComment() throws IOException {
        String rows = "<row><c t='str'><v># a note</v></c></row><row><c t='e'><v>#REF!</v></c></row>"
                + "<row><c t='e'><v>#N/A</v></c><c><v>1</v></c></row>";
        var reading = new Reading("t.xlsx", workbook(HEADER + rows, "")).format("comment: '#', nullIf: ['#N/A']");

        assertThat(reading.outcomes()).endsWith("3: rejected", "4: #N/A|1");
    }

    @Test
    void manySharedTextsAreKeptOffTheHeap() throws IOException {
        String texts = IntStream.range(0, 400_000)
                .mapToObj(n -> "<si><t>text " + n + "</t></si>")
                .collect(joining());
        String row = "<row><c t='s'><v>0</v></c><c t='s'><v>399999</v></c></row>";

        assertThat(new Reading("t.xlsx", workbook(HEADER + row, texts)).outcomes())
                .containsExactly("2: text 0|text 399999");
    }

    @Test
    void aWorkbookThatUnpacksBeyondReasonOrIsDamagedIsRefused() throws IOException {
        new Reading("t.xlsx", workbook(HEADER + " ".repeat(65 << 20), ""))
                .assertFault(LoadReason.LimitExceeded, "64 MiB");
        new Reading("t.xlsx", workbook(HEADER + "<row><c t='s'><v>7</v></c></row>", ""))
                .assertFault(LoadReason.SourceCorrupt, "damaged");
        Reading.of("t.xlsx", "id,a\n").assertFault(LoadReason.SourceCorrupt, "not an .xlsx workbook");
    }

    @Test
    void aFlippedBitNeverChangesAValue() throws IOException {
        byte[] file = resource("excel/orders.xlsx");
        List<String> intact = new Reading("t.xlsx", file)
                .columns("zip", "note")
                .format("sheet: Orders")
                .outcomes();
        var random = new Random(1);
        for (int round = 0; round < 300; round++) {
            byte[] damaged = file.clone();
            damaged[random.nextInt(file.length)] ^= (byte) (1 << random.nextInt(8));
            var reading = new Reading("t.xlsx", damaged).columns("zip", "note").format("sheet: Orders");

            Throwable refusal =
                    catchThrowable(() -> assertThat(reading.outcomes()).isEqualTo(intact));

            assertThat(refusal)
                    .satisfiesAnyOf(
                            it -> assertThat(it).isNull(), it -> assertThat(it).isInstanceOf(LoadException.class));
        }
    }

    private static byte[] workbook(String rows, String texts) throws IOException {
        String relation = "<Relationship Id='%1$s' Type='http://example.com/%1$s' Target='/%1$s.xml'/>";
        Map<String, String> parts = Map.of(
                "_rels/.rels",
                "<Relationships>" + relation.formatted("officeDocument") + "</Relationships>",
                "_rels/officeDocument.xml.rels",
                Stream.of("worksheet", "styles", "sharedStrings")
                        .map(relation::formatted)
                        .collect(joining("", "<Relationships>", "</Relationships>")),
                "officeDocument.xml",
                "<workbook xmlns:r='r'><sheets><sheet name='S' r:id='worksheet'/></sheets></workbook>",
                "styles.xml",
                "<styleSheet><cellXfs><xf/><xf numFmtId='14'/></cellXfs></styleSheet>",
                "sharedStrings.xml",
                "<sst>" + texts + "</sst>",
                "worksheet.xml",
                "<worksheet><sheetData>" + rows + "</sheetData></worksheet>");
        var bytes = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }
}
