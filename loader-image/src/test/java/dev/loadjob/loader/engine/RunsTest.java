package dev.loadjob.loader.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.journal.History;
import dev.loadjob.protocol.Assignment;
import dev.loadjob.protocol.Report;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RunsTest extends EngineTest {
    private static final String TRUNCATING = "beforeLoad: truncate t, source: {volume: {path: '%s'}}";

    private List<String> runs() {
        return db.rows(
                "select run, outcome, reason, read, inserted, rejected, finished_at >= started_at from loadjob.runs order by 1");
    }

    @Test
    void everyRunHasARowAndEveryFileATime() {
        job.csv("id\n1\n").load("");
        job.load("");
        job.file("u.csv", "id\n2\noops\n").fail(LoadReason.ErrorLimitExceeded, "");

        assertThat(runs())
                .containsExactly(
                        "1|Succeeded|null|1|1|0|t", "2|Succeeded|null|0|0|0|t", "3|Failed|ErrorLimitExceeded|1|1|0|t");
        assertThat(db.rows("select file, run from loadjob.journal where loaded_at <= now() order by loaded_at"))
                .containsExactly("t.csv|1", "u.csv|3");
    }

    @Test
    void aFailedSyncIsInTheHistory() {
        job.csv("id\n1\noops\n").fail(LoadReason.ErrorLimitExceeded, "mode: Sync");

        assertThat(runs()).containsExactly("1|Failed|ErrorLimitExceeded|0|0|0|t");
    }

    @Test
    void aRunKeepsOneNumberThroughItsFailures() {
        String settings = "columns: [{name: a, expression: _run}]";
        job.csv("id\n1\noops\n");
        Assignment plain = job.assignment(settings, "first");
        var seventh = new Assignment(
                plain.version(), plain.namespace(), plain.name(), "first", false, 1, plain.spec(), 7, false, null);

        assertThat(job.newLoad(seventh).attempt().run()).isEqualTo(7);
        job.fail(LoadReason.ErrorLimitExceeded, settings);
        Report report = job.load(settings + ", errorLimit: 1");

        assertThat(report.run()).isEqualTo(7);
        assertThat(runs()).containsExactly("7|Succeeded|null|2|1|1|t");
        assertThat(db.value("select (select run from loadjob.rejects), a from t"))
                .isEqualTo("7|7");
    }

    @Test
    void aRejectAndItsCountStayWhenItsFileIsMovedAway() {
        String settings = "mode: Upsert, errorLimit: 10";
        job.file("1.csv", "id\n1\noops\n").file("2.csv", "id,unknown\n2,x\n").fail(LoadReason.UnknownField, settings);

        Report report = job.hide("1.csv").file("2.csv", "id\n2\n").load(settings);

        assertThat(counts(report)).isEqualTo("2 inserted, 1 rejected");
        var listed = new ArrayList<String>();
        job.history().rejects(History.Filter.ALL, row -> listed.add(row.reject().file()));
        assertThat(listed).containsExactly("1.csv");
    }

    @Test
    void aRejectStaysStoredWhenItsFileLoadsAgain() {
        job.csv("id\noops\nworse\n").fail(LoadReason.ErrorLimitExceeded, "mode: Upsert, errorLimit: 1");

        assertThat(counts(job.csv("id\n1\n2\n").load("mode: Upsert"))).isEqualTo("2 inserted");
        assertThat(db.rows("select line, superseded from loadjob.rejects")).containsExactly("2|t");
    }

    @Test
    void anotherSourceIsANewRunWithItsHook() {
        job.file("day1.csv", "id\n1\noops\n").file("day2.csv", "id\n2\n");
        job.fail(LoadReason.ErrorLimitExceeded, TRUNCATING.formatted("day1.csv"));

        assertThat(job.load(TRUNCATING.formatted("day2.csv")).run()).isEqualTo(2);
        assertThat(db.rows("select id from t")).containsExactly("2");

        job.file("day1.csv", "id\n1\n3\n").load(TRUNCATING.formatted("day1.csv"));
        assertThat(db.rows("select id from t order by 1")).containsExactly("1", "3");
    }

    @Test
    void soIsTheNextDaysFileInPlaceOfTheFailedOne() {
        job.file("day1.csv", "id\n1\noops\n").fail(LoadReason.ErrorLimitExceeded, TRUNCATING.formatted("*"));

        job.hide("day1.csv").file("day2.csv", "id\n2\n").load(TRUNCATING.formatted("*"));

        assertThat(db.rows("select id from t")).containsExactly("2");
    }

    @Test
    void aCorrectedCopyUnderAnotherNameCarriesTheRunOn() {
        String hook = "beforeLoad: delete from t where id < 10, onDuplicateFile: Skip";
        db.execute("insert into t values (10)");
        job.file("day1.csv", "id\n1\noops\n").fail(LoadReason.ErrorLimitExceeded, hook);

        Report report = job.hide("day1.csv").file("fixed.csv", "id\n1\n2\n").load(hook);

        assertThat(report.run()).isEqualTo(1);
        assertThat(db.rows("select id from t order by 1")).containsExactly("1", "2", "10");
    }
}
