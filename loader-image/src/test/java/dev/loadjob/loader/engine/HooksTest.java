package dev.loadjob.loader.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.api.LoadReason;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HooksTest extends EngineTest {
    private static final String HOOKS = """
            beforeLoad: "insert into log (what) select 'before ' || count(*) from t",
            afterLoad: "select '{}'::jsonb ? 'a'; insert into log (what) select 'after ' || count(*) from t -- done"
            """;

    @BeforeEach
    void createLog() {
        db.execute("create table log (n serial, what text)");
    }

    private List<String> log() {
        return db.rows("select what from log order by n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Append", "Sync"})
    void eachRunsOncePerRunThatHasSomethingToLoad(String mode) {
        String settings = HOOKS + ", mode: " + mode;
        job.csv("id\n1\nx\n").fail(LoadReason.ErrorLimitExceeded, settings);
        job.csv("id\n1\n2\n").load(settings);
        job.csv("id\r\n1\r\n2\r\n").load(settings);
        job.csv("id\n1\n2\n3\n").load(settings);

        assertThat(log()).containsExactly("before 0", "after 2", "before 2", "after 3");
    }

    @Test
    void neitherRunsForAFileThatHasNoRecordsOrDoesNotFit() {
        job.csv("id,a,b\n").load(HOOKS);
        job.csv("id,colour\n1,red\n").fail(LoadReason.UnknownField, HOOKS);

        assertThat(log()).isEmpty();
    }

    @Test
    void aFailedAfterLoadRunsAgainWithoutTheLoad() {
        assertThat(job.csv("id\n1\n")
                        .fail(LoadReason.SqlFailed, "afterLoad: select 1 / 0")
                        .message())
                .contains("afterLoad", "division by zero");

        assertThat(counts(job.load(HOOKS))).isEqualTo("1 inserted");
        assertThat(log()).containsExactly("after 1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Append", "Replace"})
    void beforeLoadMayCreateOrAlterTheTable(String mode) {
        job.csv("id\n1\n").load("target: {table: u}, beforeLoad: create table u (id int), mode: " + mode);
        job.load("beforeLoad: alter table t alter id type numeric, mode: " + mode);

        assertThat(db.rows("select id from u union all select id from t")).containsExactly("1", "1");
    }

    @Test
    void aHookCannotCommitHalfOfAReplace() {
        db.execute("insert into t values (9)");

        job.csv("id\n1\n").fail(LoadReason.SqlFailed, "mode: Replace, beforeLoad: delete from t; commit");

        assertThat(table()).containsExactly("9|null|null");
    }

    @Test
    void aTableThatAfterLoadDrainsIsNotTakenForEmptied() {
        job.csv("id\n1\n").load("afterLoad: truncate t");

        assertThat(counts(job.csv("id\n1\n2\n").load("afterLoad: truncate t"))).isEqualTo("1 inserted");
    }
}
