package dev.loadjob.loader.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.api.LoadReason;
import dev.loadjob.protocol.Report;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DryRunTest extends EngineTest {
    private static final String STATE = """
            select (select string_agg(concat(t, ctid, xmax), ' ') from t), (select last_value from t_n_seq),
              (select count(*) from pg_class where relpersistence <> 't'), to_regnamespace('loadjob')""";

    @ParameterizedTest
    @ValueSource(strings = {"Append", "Upsert", "Update", "Delete", "Replace", "Sync"})
    void itReportsWhatARealRunThenDoesAndChangesNothing(String mode) {
        recreate("""
                (id int primary key, a text check (a <> 'bad'), b inet, n serial unique);
                insert into t (id, a, b) values (1, 'same', '::1'), (2, 'old', '::1'), (9, 'gone', '::1')""");
        job.csv("id,a,b\n1,same,::1\n2,new,::1\n3,new,::1\n3,newer,::1\n2,bad,::1\n4,x,nowhere\n1,same,::1\n");
        String settings = "pack: 2, errorLimit: 9, beforeLoad: create table made (), mode: " + mode;
        String before = db.value(STATE);

        Report dry = job.load(settings + ", dryRun: true");

        assertThat(db.value(STATE)).isEqualTo(before);
        Report real = job.load(settings);
        assertThat(dry.rows()).isEqualTo(real.rows());
        assertThat(dry.rejects()).isEqualTo(real.rejects());
        assertThat(dry.message()).startsWith("Dry run, nothing written.");
    }

    @Test
    void theJobsSqlAndTheDefaultsWorkAsInEarnest() {
        db.execute("create sequence s");
        recreate(
                "(id int, code text unique default 'INV-' || nextval('s') check (code like 'INV-%')); insert into t values (5)");

        Report report = job.csv("id\n4\n6\n").load("dryRun: true, where: id::int > (select max(id) from t)");

        assertThat(counts(report)).isEqualTo("1 inserted, 1 skipped");
        assertThat(db.value("select nextval('s')")).isEqualTo("2");
    }

    @Test
    void itFailsWhereARealRunWould() {
        Report report = job.csv("id\n1\nx\n").fail(LoadReason.ErrorLimitExceeded, "dryRun: true");

        assertThat(report.message()).contains("line 3").doesNotContain("committed");
    }

    @Test
    void itStartsWhereTheJournalStandsAndLeavesItThere() {
        job.csv("id\n1\n").load("");
        job.csv("id\n1\n2\n");

        assertThat(counts(job.load("dryRun: true"))).isEqualTo("1 inserted");
        assertThat(counts(job.load(""))).isEqualTo("1 inserted");
    }
}
