package dev.loadjob.loader.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.loader.journal.History;
import dev.loadjob.protocol.Report;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GrowingRecordsTest extends EngineTest {
    @ParameterizedTest
    @ValueSource(strings = {"Append", "Upsert", "Sync"})
    void resultsThatOutgrowAPackLoadInPortionsAndShrinkTheNext(String mode) {
        job.csv("id\n" + lines(1, 4000, id -> id == 3500 ? "x" : Integer.toString(id)));

        Report report = job.load("errorLimit: 1, where: id::int <> 3900, mode: " + mode
                + ", columns: [{name: a, expression: \"repeat(id, case when id::int > 2500 then 5000 else 1 end)\"}]");

        assertThat(counts(report)).isEqualTo("3998 inserted, 1 skipped, 1 rejected");
        assertThat(db.value(
                        "select count(*) from t where a = repeat(id::text, case when id > 2500 then 5000 else 1 end)"))
                .isEqualTo("3998");
        assertThat(report.pack().effective()).isLessThan(400);
    }

    @Test
    void soDoArraysThatAreLargerInBinary() {
        recreate("(id int primary key, a bigint[])");
        String usual = "\"{" + "1,".repeat(199) + "1}\"";
        String huge = "\"{" + "1,".repeat(399_999) + "1}\"";

        job.csv("id,a\n" + lines(1, 12_000, id -> id + "," + (id == 11_999 ? huge : usual)))
                .load("");

        assertThat(db.value("select count(*), sum(cardinality(a)) from t")).isEqualTo("12000|2799800");
    }

    @Test
    void largeRejectsAmongSmallOnesAllComeBackInOrder() {
        job.csv("id,a\n" + lines(1, 450, id -> "x," + "y".repeat(id % 150 == 0 ? 3 << 20 : id)))
                .load("errorLimit: 450");
        var lines = new ArrayList<Long>();

        job.history().rejects(History.Filter.ALL, row -> lines.add(row.reject().line()));

        assertThat(lines).hasSize(450).isSorted().doesNotHaveDuplicates();
    }
}
