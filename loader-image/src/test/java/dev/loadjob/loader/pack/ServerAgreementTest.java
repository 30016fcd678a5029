package dev.loadjob.loader.pack;

import static dev.loadjob.loader.pack.Agreement.COUNT;
import static dev.loadjob.loader.pack.Agreement.generate;
import static dev.loadjob.loader.pack.Samples.pick;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.api.FormatSpec;
import dev.loadjob.loader.plan.Binding;
import dev.loadjob.loader.testing.TestDatabase;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every encoder of a built-in type is in {@link Agreement} with the server. */
class ServerAgreementTest {
    private static TestDatabase database;

    @BeforeAll
    static void createDatabase() {
        database = TestDatabase.create();
        database.execute("create extension citext; create type mood as enum ('sad', 'ok', 'très bien', 'a,b');"
                + "create type textrange as range (subtype = text)");
    }

    @AfterAll
    static void closeDatabase() {
        database.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            smallint         | INTEGERS
            integer          | INTEGERS
            bigint           | INTEGERS
            real             | DECIMALS
            double precision | DECIMALS
            numeric          | DECIMALS
            numeric(5,2)     | DECIMALS
            numeric(4,4)     | DECIMALS
            numeric(20,0)    | DECIMALS
            boolean          | BOOLEANS
            text             | TEXTS
            varchar(3)       | TEXTS
            char(3)          | TEXTS
            citext           | TEXTS
            uuid             | UUIDS
            date             | TIMESTAMPS
            timestamp        | TIMESTAMPS
            timestamp(0)     | TIMESTAMPS
            timestamptz      | TIMESTAMPS
            timestamptz(2)   | TIMESTAMPS
            time             | TIMES
            time(1)          | TIMES
            json             | JSON
            jsonb            | JSON
            bytea            | BYTES
            mood             | MOODS
            inet             | ADDRESSES
            cidr             | NETWORKS
            point            | POINTS
            interval         | INTERVALS
            interval(1)      | INTERVALS
            interval year    | INTERVALS
            interval day to hour      | INTERVALS
            interval minute to second | INTERVALS
            """)
    void values(String type, Samples samples) throws SQLException {
        new Agreement(database).assertFor(type, FormatSpec.DEFAULT, true, generate(samples::next, samples.edges()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bigint[]       | INTEGERS
            numeric(9,2)[] | DECIMALS
            text[]         | TEXTS
            varchar(3)[]   | TEXTS
            uuid[]         | UUIDS
            timestamptz[]  | TIMESTAMPS
            bytea[]        | BYTES
            mood[]         | MOODS
            inet[]         | ADDRESSES
            interval[]     | INTERVALS
            """)
    void arrays(String type, Samples samples) throws SQLException {
        String[] edges = {"{}", "{ }", "{,}", "{1,}", "{{1},{2}}", "[0:1]={1,2}", " {1}", "{\"1\" }", "{\"1\\\"}", "{"};
        new Agreement(database).assertFor(type, FormatSpec.DEFAULT, true, generate(samples::nextArray, edges));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int8range | INTEGERS
            numrange  | DECIMALS
            daterange | TIMESTAMPS
            tstzrange | TIMESTAMPS
            textrange | TEXTS
            """)
    void ranges(String type, Samples samples) throws SQLException {
        String[] edges = {
            "empty", "EMPTY", " empty", "[,]", "(,)", "[]", "[1]", "[1,1)", "[1,2,3]", "[\"\",)", "[\",\"]"
        };
        new Agreement(database).assertFor(type, FormatSpec.DEFAULT, true, generate(samples::nextRange, edges));
    }

    @Test
    void intervalsWhereOneSignMayStandForAll() throws SQLException {
        database.execute("set intervalstyle = sql_standard");
        try {
            values("interval", Samples.INTERVALS);
        } finally {
            database.execute("reset intervalstyle");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            smallint         | INTEGERS
            bigint           | INTEGERS
            numeric          | DECIMALS
            numeric(5,2)     | DECIMALS
            numeric(4,4)     | DECIMALS
            real             | DECIMALS
            real             | FLOATS
            double precision | DECIMALS
            double precision | FLOATS
            numeric          | FLOATS
            boolean          | BOOLEANS
            uuid             | UUIDS
            text             | UUIDS
            date             | TIMES
            timestamp(3)     | TIMES
            timestamptz      | TIMES
            real[]           | ARRAYS
            float8[]         | ARRAYS
            jsonb            | LISTS
            """)
    void typedValuesAreStoredAsTheirText(String type, TypedSamples samples) throws SQLException {
        samples.assertAgreement(database, type);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Europe/Berlin", "America/Sao_Paulo", "Australia/Lord_Howe", "Europe/Dublin", "Etc/GMT-2"})
    void timesWithNoOffset(String zone) throws SQLException {
        // The small hours of late March and October and early April, when these zones change their clocks.
        Function<Random, String> nearChanges = random -> random.nextInt(1975, 2045)
                + pick(random, "-03-2|-10-2|-10-1|-10-0|-04-0") + random.nextInt(1, 10)
                + " 0" + random.nextInt(4) + pick(random, ":00|:15|:30|:59:59.999999");
        FormatSpec format = Encoding.format(Map.of("timeZone", zone));
        new Agreement(database)
                .assertFor("timestamptz", format, true, generate(nearChanges, Samples.TIMESTAMPS.edges()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"DMY", "MDY"})
    void datesInAGivenOrder(String order) throws SQLException {
        Function<Random, String> dates = random -> String.join(
                        pick(random, "/|.|-"),
                        pick(random, "|0") + random.nextInt(10),
                        Integer.toString(random.nextInt(33)),
                        pick(random, "00|18|69|70|99|1999|2018|0018|5|123"))
                + (random.nextBoolean() ? "" : " " + Samples.time(random));
        FormatSpec format = Encoding.format(Map.of("dateOrder", order));
        new Agreement(database)
                .assertFor("timestamptz", format, false, generate(dates, "03/02/18 BC", "03-Feb-18", "2018-02-03"));
    }

    @ParameterizedTest
    @CsvSource({"date,", "timestamptz,", "timestamptz,DMY", "timestamp,MDY"})
    void datesWithNamesOrWithTheYearFirst(String type, String order) throws SQLException {
        Function<Random, String> dates = random -> {
            String year = pick(random, "1999|2018|2024|0018|0000");
            String last = order != null && random.nextBoolean() ? pick(random, "00|18|69|70") : year;
            String name = pick(random, "Feb|FEB|february|May|sep|Sept|Dec|December|Decem");
            String day = pick(random, "0|1|03|12|13|29|31|32");
            String month = pick(random, "2|02|12|13");
            String mark = pick(random, "-|/|.| ");
            List<String> spellings = List.of(
                    String.join(mark, day, name, last),
                    String.join(mark, name, day, last),
                    String.join(mark, year, name, day),
                    String.join(mark, year, month, day),
                    pick(random, "|Sat |sat, |Saturday, ")
                            + pick(random, "%1$s %2$s, |%2$s %1$s |%1$s-%2$s-").formatted(name, day)
                            + last,
                    year + pick(random, "0203|0229|1231|1301|0100"));
            return spellings.get(random.nextInt(spellings.size()))
                    + pick(random, "|||| BC| 10:11 BC| 10:11:12 GMT| 10:11 EST| " + Samples.time(random));
        };
        FormatSpec format = order == null ? FormatSpec.DEFAULT : Encoding.format(Map.of("dateOrder", order));

        new Agreement(database).assertFor(type, format, false, generate(dates));
    }

    @Test
    void aDateThatNeedsNoOrderMeansTheSameInEveryOrder() throws SQLException {
        Function<Random, String> dates = random -> Samples.mistype(
                random,
                pick(random, "|||Sat |10:11 ")
                        + String.join(
                                pick(random, "/|.|-| |, |"),
                                pick(random, "3|03|11|2018|Feb"),
                                pick(random, "2|02|Feb|march"),
                                pick(random, "10|2018|2010"))
                        + pick(random, "|| 10:11|T10:11:12.5+01| 4:05 PM EST"));
        List<String> values = generate(dates);
        var column = List.of(
                new Binding("v", Encoding.createTable(database, "timestamptz"), 0, false, false, false, null, null));
        CopyRows rows = Encoding.encode(column, FormatSpec.DEFAULT, Encoding.column(values));
        List<String> passed = IntStream.range(0, values.size())
                .filter(rows::has)
                .mapToObj(values::get)
                .toList();

        Encoding.configure(database, FormatSpec.DEFAULT);
        Map<String, String> stored = TextInput.outcomes(database, passed);
        stored.values().removeIf(outcome -> !outcome.startsWith("="));
        assertThat(stored.size()).isGreaterThan(COUNT / 20);
        for (String order : List.of("DMY", "MDY")) {
            Encoding.configure(database, Encoding.format(Map.of("dateOrder", order)));
            Map<String, String> inOrder = TextInput.outcomes(database, passed);
            assertThat(stored.keySet())
                    .filteredOn(value -> inOrder.get(value).startsWith("=")
                            && !inOrder.get(value).equals(stored.get(value)))
                    .isEmpty();
        }
    }
}
