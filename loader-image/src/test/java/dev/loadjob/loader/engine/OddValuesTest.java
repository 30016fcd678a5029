package dev.loadjob.loader.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.protocol.Report;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A few values that only the server can read, among many that go in binary. */
class OddValuesTest extends EngineTest {
    private static final int RECORDS = 3000;

    private static String day(int record) {
        return record % 100 == 0 ? "Feb 3 00:00 2018" : "2018-02-03";
    }

    @ParameterizedTest
    @ValueSource(strings = {"Append", "Upsert", "Upsert, upsert: {strategy: UpdateFirst}", "Replace", "Sync"})
    void loadAndAreRejectedInTheirOwnPlace(String mode) {
        recreate("(id int primary key, day date)");
        job.csv("id,day\n" + lines(1, RECORDS, n -> n + "," + (n == 1500 ? "Feb 30 00:00 2018" : day(n))));

        Report report = job.load("errorLimit: 1, pack: 1000, mode: " + mode);

        assertThat(counts(report)).isEqualTo("2999 inserted, 1 rejected");
        assertThat(db.rows("select day, count(*) from t group by 1")).containsExactly("2018-02-03|2999");
        assertThat(rejects()).containsExactly("1501|Conversion|day");
    }

    @Test
    void anOddRecordKeepsItsKeyFromALaterOne() {
        recreate("(id int primary key, day date, n int)");
        job.csv("id,day,n\n" + lines(1, RECORDS, n -> (n == 1250 ? 1200 : n) + "," + day(n) + "," + n));

        job.load("errorLimit: 1, pack: 1000");

        assertThat(db.value("select n from t where id = 1200")).isEqualTo("1200");
        assertThat(rejects()).containsExactly("1251|Uniqueness|id");
    }

    @Test
    void rowsAreNumberedInFileOrder() {
        recreate("(number serial, id int, day date)");
        job.csv("id,day\n" + lines(1, RECORDS, n -> n + "," + day(n))).load("pack: 1000");

        assertThat(db.value("select count(*) from t where number = id")).isEqualTo("3000");
    }
}
