package dev.loadjob.loader.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.api.FileCounts;
import dev.loadjob.api.LoadReason;
import dev.loadjob.protocol.Report;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LateFilesTest extends EngineTest {
    private static final String UPSERT = "mode: Upsert";

    @Test
    void aFileThatComesBackIsSkippedAsLoaded() {
        job.file("1.csv", "id,a\n1,one\n").file("2.csv", "id,a\n1,two\n").load(UPSERT);
        job.hide("1.csv").hide("2.csv").file("3.csv", "id,a\n1,three\n").load(UPSERT);

        Report report = job.move(".1.csv", "1.csv").load(UPSERT);

        assertThat(report.files()).isEqualTo(new FileCounts(2, 0, 2));
        assertThat(table()).containsExactly("1|three|null");
    }

    @Test
    void aFileWithAHigherNumberLeavesTheApplicationsChangesAlone() {
        job.file("f9.csv", "id,a\n1,nine\n2,nine\n3,nine\n").load(UPSERT);
        db.execute("update t set a = 'app' where id = 1; delete from t where id = 2");

        job.file("f10.csv", "id,a\n3,ten\n").load(UPSERT);

        assertThat(table()).containsExactly("1|app|null", "3|ten|null");
    }

    @Test
    void aLateFileWritesOnlyItsOwnKeysAndLaterFilesStillWin() {
        job.file("2.csv", "id,a\n1,two\n2,two\n3,two\n4,two\n").load(UPSERT);
        db.execute("update t set a = 'app' where id = 1; delete from t where id = 2");

        Report report = job.file("1.csv", "id,a,b\n3,one,one\n4,one,one\n5,one,one\n")
                .file("3.csv", "id,a\n4,three\n")
                .load(UPSERT);

        assertThat(table()).containsExactly("1|app|null", "3|two|one", "4|three|one", "5|one|one");
        assertThat(report.rows().read()).isEqualTo(4);
    }

    @Test
    void aFileThatGrowsWritesOnlyItsNewKeys() {
        job.file("1.csv", "id,a\n1,one\n").file("2.csv", "id,a\n1,two\n2,two\n").load(UPSERT);
        db.execute("update t set a = 'app'");

        job.file("1.csv", "id,a\n1,one\n2,one\n").load(UPSERT);

        assertThat(table()).containsExactly("1|app|null", "2|two|null");
    }

    @Test
    void keysAreComparedAsTheTableComparesThem() {
        db.execute("create extension citext");
        recreate("(id citext primary key, a text)");
        String settings = UPSERT + ", columns: [{name: id, expression: trim(id)}]";
        job.file("2.csv", "id,a\nANN,two\n").load(settings);

        job.file("1.csv", "id,a\n ann,one\n").load(settings);

        assertThat(table()).containsExactly("ANN|two");
    }

    @Test
    void aLateFileThatFailsIsPutInOrderOnce() {
        job.file("2.csv", "id,a\n1,two\n").load(UPSERT);

        job.file("1.csv", "id,a\n1,one\noops,one\n").fail(LoadReason.ErrorLimitExceeded, UPSERT);
        assertThat(table()).containsExactly("1|two|null");

        db.execute("update t set a = 'app'");
        job.fail(LoadReason.ErrorLimitExceeded, UPSERT);
        assertThat(table()).containsExactly("1|app|null");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "oops,one\n"})
    void aLateFileThatIsRenamedBeforeItsRunEndsIsStillPutInOrder(String unloaded) {
        job.file("3.csv", "id,a\n1,three\n").load(UPSERT);
        db.execute("""
                create function fail() returns trigger language plpgsql as 'begin raise disk_full; end';
                create trigger fail before update on t for each row when (new.a = 'three') execute function fail()""");
        job.file("1.csv", "id,a\n1,one\n" + unloaded).attempt(UPSERT);
        assertThat(table()).containsExactly("1|one|null");
        db.execute("drop trigger fail on t");

        job.move("1.csv", "2.csv").load(UPSERT + ", errorLimit: 1");

        assertThat(table()).containsExactly("1|three|null");
    }

    @Test
    void spellingOutADefaultAppliesNothingAgain() {
        job.csv("id,a\n1,file\n").load(UPSERT);
        db.execute("update t set a = 'app'");

        job.load(UPSERT + ", format: {type: CSV, encoding: UTF-8}");

        assertThat(table()).containsExactly("1|app|null");
    }

    @Test
    void noDeleteIsAppliedTwice() {
        db.execute("insert into t select generate_series(1, 3)");
        job.csv("id\n1\n").load("mode: Delete");
        db.execute("insert into t values (1)");

        job.load("mode: Delete, format: {type: CSV, delimiter: ','}");
        job.csv("id\n1\n2\n").load("mode: Delete");
        job.csv("id\n3\n1\n2\n").fail(LoadReason.FileChanged, "mode: Delete");

        assertThat(db.rows("select id from t order by 1")).containsExactly("1", "3");
    }

    @Test
    void aJobMayDeleteWhatItLoadedAndLoadItAgain() {
        db.execute("insert into t values (0)");
        job.csv("id\n1\n").load("");

        assertThat(counts(job.load("mode: Delete"))).isEqualTo("1 deleted");
        assertThat(counts(job.load(""))).isEqualTo("1 inserted");
    }

    @Test
    void aFaultWhileFilesArePutInOrderStillMovesTheSequence() {
        recreate("(id serial primary key, a text)");
        job.file("2.csv", "id,a\n1,two\n").load("mode: Upsert");
        // Only the late file's keys get an index.
        db.execute("""
                create function refuse() returns event_trigger language plpgsql as $$ begin raise 'no'; end $$;
                create event trigger refuse on ddl_command_start when tag in ('CREATE INDEX') execute function refuse()""");

        job.file("1.csv", "id,a\n1,one\n500,one\n").fail(LoadReason.SqlFailed, "mode: Upsert");

        assertThat(db.value("select nextval('t_id_seq')")).isEqualTo("501");
    }
}
