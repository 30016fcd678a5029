package dev.loadjob.loader.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.api.LoadReason;
import dev.loadjob.protocol.Report;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MappingTest extends EngineTest {
    @Test
    void fieldsMatchColumnsAsPeopleSpellThemAndExactlyWhereThatMatters() {
        recreate("(order_id int, \"Name\" text, name text)");

        job.csv("Order ID,name,Name\n1,lower,upper\n").load("");

        assertThat(table()).containsExactly("1|upper|lower");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            id,a,A   |                                 | AmbiguousField | "a" and "A" both match column "a"
            id,a,c   |                                 | UnknownField   | "c" matches no column of public.t
            a,b,c    | format: {extraFields: Ignore}   | MissingField   | column "id", which is NOT NULL
            a,b,c    | mode: Update, where: c = 'x'    | MissingField   | column "id", which is part of the key
            id,a,b   | columns: [{name: z, field: a}]  | UnknownColumn  | "z", which public.t lacks
            id,a,b   | columns: [{name: a, field: z}]  | MissingField   | the field "z", which the file lacks
            id,a,b   | columns: [{name: a, field: b}]  | UnknownField   | "a" would be lost
            id,a,b   | columns: [{name: a}, {name: A}] | InvalidSpec    | two entries for column "a"
            id,a,b   | where: z = 'x'                  | SqlFailed      | column "z" does not exist
            id,a,b   | format: {timeZone: Mars}        | InvalidSpec    | format.timeZone
            """)
    void whatDoesNotFitIsNamedAndNothingLoads(String header, String settings, LoadReason reason, String cause) {
        Report report = job.csv(header + "\n1,2,3\n").fail(reason, settings == null ? "" : settings);

        assertThat(report.message()).contains(cause);
        assertThat(table()).isEmpty();
    }

    @Test
    void aColumnMayTakeAnotherFieldAndItsOwnNulls() {
        job.csv("Number,x,b,junk\n1,-,-,j\n")
                .load(
                        "format: {extraFields: Ignore}, columns: [{name: id, field: number}, {name: a, field: x, nullIf: ['-']}]");

        assertThat(table()).containsExactly("1|null|-");
    }

    @Test
    void expressionsSeeFieldsAsTextAndTheFileAndLine() {
        job.file("it's.csv", "Price,First Name,last\n12.50,Ada,\n\n3,Bo,Li\n").load("""
                columns: [
                  {name: id, expression: "price::numeric * 100"},
                  {name: a, expression: "concat_ws(' ', \\"First Name\\", last) -- whole name"},
                  {name: b, expression: "_file || ':' || _line || ('{\\"k\\": 1}'::jsonb ? 'k')"}]""");

        assertThat(table()).containsExactly("300|Bo Li|it's.csv:4true", "1250|Ada|it's.csv:2true");
    }

    @Test
    void aRecordThatWhereLeavesOutIsNeverConverted() {
        Report report = job.csv("id,a,kind\n1,x,row\nTOTAL,x,sum\n2,x,\n").load("where: kind <> 'sum'");

        assertThat(table()).containsExactly("1|x|null");
        assertThat(counts(report)).isEqualTo("1 inserted, 2 skipped");
    }

    @Test
    void anExpressionThatFailsRejectsOnlyItsRecord() {
        recreate("(id int primary key, a varchar(3))");
        job.csv("n,word\n" + lines(1, 30, n -> (n == 7 ? "x" : n) + (n == 9 ? ",long" : ",ok")));
        String columns =
                "mode: Upsert, columns: [{name: id, expression: n::int + 100}, {name: a, expression: upper(word)}]";

        assertThat(job.fail(LoadReason.ErrorLimitExceeded, columns).message()).contains("line 8", "\"x\"");
        assertThat(counts(job.load(columns + ", errorLimit: 2"))).isEqualTo("28 inserted, 2 rejected");
        assertThat(rejects()).containsExactly("8|Conversion|null", "10|Conversion|a");
    }

    @Test
    void aHeaderNeverBecomesSql() {
        job.csv("id,\"a\"\" text); drop table t; --\"\n1,x\n")
                .load("format: {extraFields: Ignore}, columns: [{name: b, expression: id}]");

        assertThat(table()).containsExactly("1|null|1");
    }

    @Test
    void valuesThatTheServerReadsFollowTheJobsZoneAndDateOrder() {
        recreate("(id inet, at timestamptz, days daterange)");

        job.csv("id,at,days\n::1,2024-07-01 12:00,\"[03/02/2018,04/02/2018)\"\n")
                .load("format: {timeZone: Europe/Paris, dateOrder: DMY}");

        assertThat(db.value("select at at time zone 'UTC', days from t"))
                .isEqualTo("2024-07-01 10:00:00|[2018-02-03,2018-02-04)");
    }

    @Test
    void anExpressionWithSeveralValuesRejectsItsRecord() {
        job.csv("id,a\n1,x\n2,x y z\n3,z\n");

        Report report = job.load("errorLimit: 1, columns: [{name: a, expression: \"string_to_table(a, ' ')\"}]");

        assertThat(counts(report)).isEqualTo("2 inserted, 1 rejected");
        assertThat(db.rows("select id, a from t order by 1")).containsExactly("1|x", "3|z");
    }
}
