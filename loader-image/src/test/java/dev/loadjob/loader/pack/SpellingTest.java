package dev.loadjob.loader.pack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.loadjob.api.FormatSpec;
import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.plan.Binding;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.record.RecordError;
import dev.loadjob.loader.testing.TestDatabase;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A setting is {@code name=value} for one of the format's, or else the column's own format. */
class SpellingTest {
    private static TestDatabase database;

    @BeforeAll
    static void createDatabase() {
        database = TestDatabase.create();
    }

    @AfterAll
    static void closeDatabase() {
        database.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            date        | dateOrder=DMY            | 03/02/2018                 | 2018-02-03
            date        | dateOrder=MDY            | 03/02/2018                 | 2018-03-02
            date        | dateOrder=DMY            | 3.2.18                     | 2018-02-03
            date        | dateOrder=DMY            | 03-Feb-85                  | 1985-02-03
            date        | dateOrder=DMY            | 2018-02-03                 | 2018-02-03
            date[]      | dateOrder=DMY            | {03/02/2018}               | {2018-02-03}
            timestamp   | dateOrder=MDY            | 2/3/2018 4:05 PM           | 2018-02-03 16:05:00
            date        |                          | 3 February 2018            | 2018-02-03
            date        |                          | Feb 3, 2018                | 2018-02-03
            date        |                          | 20180203                   | 2018-02-03
            timestamptz |                          | Sat Feb 3 4:05:06 EST 2018 | 2018-02-03 09:05:06+00
            date[]      |                          | {2018-02-03,"Feb 4, 2018"} | {2018-02-03,2018-02-04}
            daterange   |                          | [2018-02-03,)              | [2018-02-03,)
            timestamptz | timeZone=Asia/Kolkata    | 2018-02-03 10:00Z          | 2018-02-03 15:30:00+05:30
            timestamptz | timeZone=Europe/Berlin   | 2018-03-25 02:30           | 2018-03-25 03:30:00+02
            timestamptz | timeZone=Europe/Berlin   | 2018-10-28 02:30           | 2018-10-28 02:30:00+01
            timestamp   | dd-MMM-yy hh.mm.ss.SSSSSSSSS a | 03-FEB-18 04.05.06.123000000 PM | 2018-02-03 16:05:06.123
            date        | ddMMyyyy                 | 03022018                   | 2018-02-03
            date        | d-MMM-yy                 | 3-FEB-85                   | 1985-02-03
            date        | yyyy.DDD                 | 2018.034                   | 2018-02-03
            date        | d/M/y G                  | 15/3/44 BC                 | 0044-03-15 BC
            timestamp   | yyyyMMddHHmmss           | 20180203040506             | 2018-02-03 04:05:06
            timestamp   | dd.MM.yyyy[ HH:mm]       | 03.02.2018                 | 2018-02-03 00:00:00
            timestamptz | dd/MMM/yyyy:HH:mm:ss Z   | 03/Feb/2018:04:05:06 -0700 | 2018-02-03 11:05:06+00
            timestamptz | yyyy-MM-dd HH:mm VV      | 2018-02-03 04:05 GMT+02:00 | 2018-02-03 02:05:00+00
            timestamptz | yyyy-MM-dd HH:mm VV      | 2018-02-03 04:05 Asia/Baku | 2018-02-03 00:05:00+00
            time        | HHmm                     | 0405                       | 04:05:00
            timestamptz | epochSeconds             | 1517630706.5               | 2018-02-03 04:05:06.5+00
            timestamp   | epochMillis              | 1517630706123.456          | 2018-02-03 04:05:06.123456
            timestamp   | epochSeconds             | -1.25                      | 1969-12-31 23:59:58.75
            timestamp   | epochMillis              | -1                         | 1969-12-31 23:59:59.999
            numeric     | decimalSeparator=,       | -1,234                     | -1.234
            numeric     | decimalSeparator=,       | 1.234.567,80               | 1234567.80
            float8      | decimalSeparator=,       | 1,5e3                      | 1500
            numeric     |                          | 1,234.50                   | 1234.50
            money       | decimalSeparator=,       | 12,50                      | $12.50
            money       |                          | $1,234.50                  | $1,234.50
            integer     |                          | 50.0                       | 50
            bigint      |                          | -1e+05                     | -100000
            integer     | decimalSeparator=.       | 12.000                     | 12
            smallint    | decimalSeparator=,       | 50,00                      | 50
            bytea       |                          | 0xygen                     | \\x30787967656e
            text        | decimalSeparator=,       | 1,5                        | 1,5
            """)
    void isStoredAs(String type, String setting, String value, String stored) throws SQLException {
        Encoding.copy(database, "t (v)", encode(type, setting, value), IntStream.of(0), false);

        assertThat(database.value("select format('%s', v) from t")).isEqualTo(stored);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            date        |                    | 03/02/2018                   | format.dateOrder
            date        |                    | 13/02/2018                   | format.dateOrder
            date        |                    | 3.2.18                       | format.dateOrder
            date        |                    | 18-02-03                     | format.dateOrder
            date        |                    | 03-Feb-18                    | format.dateOrder
            timestamptz |                    | 10:00 03/02/18               | format.dateOrder
            date[]      |                    | {2018-01-01, 03/02/18}       | format.dateOrder
            date[]      |                    | {"Feb 3, 18"}                | format.dateOrder
            tsrange     |                    | ["03/02/18 10:00",)          | format.dateOrder
            daterange[] |                    | {"[2018-01-01,03/02/18)"}    | format.dateOrder
            date        | dateOrder=MDY      | 13/02/2018                   | format.dateOrder
            date        | dateOrder=DMY      | 030218                       | columns[].format
            date        | dd.MM.yyyy         | 30.02.2018                   | dd.MM.yyyy
            date        | dd.MM.yyyy         | 2018-02-03                   | dd.MM.yyyy
            timestamptz | epochSeconds       | 1517630706000                | epochSeconds
            timestamptz | epochSeconds       | 15e8                         | epochSeconds
            timestamptz | epochSeconds       | 1517630706.                  | epochSeconds
            numeric     |                    | 0,234.5                      | format.decimalSeparator
            numeric     |                    | 1234,567.5                   | format.decimalSeparator
            numeric     |                    | 1,2345.6                     | format.decimalSeparator
            numeric     |                    | 1,234.5,6                    | format.decimalSeparator
            numeric     |                    | ,1.5                         | format.decimalSeparator
            integer     |                    | 50.01                        | numeric column
            numeric     |                    | 1,234                        | format.decimalSeparator
            integer     |                    | 1,234                        | format.decimalSeparator
            float8      |                    | 1.234,5                      | format.decimalSeparator
            money       |                    | 12,50                        | format.decimalSeparator
            numeric     | decimalSeparator=, | 1.234                        | format.decimalSeparator
            numeric     | decimalSeparator=, | 1.23,4                       | format.decimalSeparator
            integer     |                    | 50.5                         | numeric column
            integer     |                    | 12.000                       | format.decimalSeparator
            smallint    |                    | 1e5                          | out of range
            timestamp   |                    | 1700101010                   | epochSeconds
            date        | dateOrder=DMY      | 1700101010.5                 | epochSeconds
            timestamptz |                    | 1700101010123                | epochMillis
            date        |                    | 1180203                      | columns[].format
            date[]      |                    | {1700101010}                 | epochSeconds
            date        |                    | 45292                        | spreadsheet
            timestamp   | dateOrder=DMY      | 03-FEB-18 04.05.06.123000000 PM | hh.mm.ss
            time        |                    | 04.05.06.123000000 PM        | hh.mm.ss
            bytea       |                    | 0x4869                       | decode(
            integer     |                    | n/a                          | format.nullIf
            date        |                    | n/a                          | format.nullIf
            """)
    void isRefusedNaming(String type, String setting, String value, String named) {
        RecordError recordError = encode(type, setting, value).recordError(0);

        assertThat(recordError.kind()).isEqualTo(RecordError.Kind.Conversion);
        assertThat(recordError.column()).isEqualTo("v");
        assertThat(recordError.message()).contains(value, named);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            date        | YYYY-MM-dd           | a year (yyyy)
            date        | yyyy-mm-dd           | a month (MM)
            date        | yyyy-MM-dd'T         | incomplete string literal
            timestamp   | yyyy-MM-dd hh:mm     | HH
            timestamptz | yyyy-MM-dd HH:mm z   | XXX
            integer     | yyyy                 | only dates
            timestamptz | timeZone=Mars/Tharsis | format.timeZone
            timestamptz | timeZone=+02:00      | Etc/GMT-2
            """)
    void aSettingThatCannotWorkFailsTheJob(String type, String setting, String named) {
        assertThatExceptionOfType(LoadException.class)
                .isThrownBy(() -> encode(type, setting, "1"))
                .withMessageContaining(named)
                .extracting(LoadException::reason)
                .isEqualTo(LoadReason.InvalidSpec);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"20180203", "2018-2-3", "03/FEB/2018", "Feb 3, 2018 4:05 PM", "Sat, 03 Feb 2018 04:05:06 GMT"})
    void usualDatesGoAsBinary(String value) {
        assertThat(encode("timestamptz", null, value).binary()).isTrue();
    }

    @Test
    void theServersWordsStayTheServers() {
        for (String word : List.of("now", "today", "tomorrow 10:00", "Yesterday", "epoch")) {
            CopyRows rows = encode("timestamptz", null, word);

            assertThat(rows.has(0)).isTrue();
            assertThat(rows.binary()).isFalse();
        }
    }

    @Test
    void aComputedValueIsSpelledAsTheServerWroteIt() throws SQLException {
        var column = new Binding(
                "v", Encoding.createTable(database, "numeric"), 0, true, false, false, null, List.of("1.5"));
        FormatSpec format = Encoding.format(Map.of("decimalSeparator", ","));

        CopyRows rows = Encoding.encode(List.of(column), format, Encoding.column(List.of("1.5")));
        Encoding.copy(database, "t (v)", rows, IntStream.of(0), false);

        assertThat(database.value("select v from t")).isEqualTo("1.5");
    }

    private static CopyRows encode(String type, String setting, String value) {
        String[] parts = setting == null ? new String[0] : setting.split("=", 2);
        FormatSpec format = parts.length == 2 ? Encoding.format(Map.of(parts[0], parts[1])) : FormatSpec.DEFAULT;
        String pattern = parts.length == 1 ? setting : null;
        var column = new Binding("v", Encoding.createTable(database, type), 0, false, false, false, pattern, null);
        CopyRows rows = Encoding.encode(List.of(column), format, Encoding.column(List.of(value)));
        Encoding.configure(database, format);
        return rows;
    }
}
