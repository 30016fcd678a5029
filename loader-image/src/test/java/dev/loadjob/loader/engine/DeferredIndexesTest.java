package dev.loadjob.loader.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.loadjob.protocol.Assignment;
import dev.loadjob.protocol.Outcome;
import dev.loadjob.protocol.Report;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A load that is stopped leaves its indexes dropped, and says so. */
class DeferredIndexesTest extends EngineTest {
    @BeforeEach
    void stopALoad() {
        db.execute("create index by_a on t (a)");
        Load load = job.csv("id\n" + lines(1, 500, String::valueOf))
                .newRun("target: {deferIndexes: true}, rowsPerSecond: 10");
        var report = CompletableFuture.supplyAsync(load::attempt);
        await().atMost(Duration.ofMinutes(1)).until(() -> load.progress().rows().read() > 0);
        load.stop();
        assertThat(report.join().deferredIndexes()).containsExactly("public.by_a");
    }

    private Report restore() {
        Assignment usual = job.assignment("", "restore");
        return job.newLoad(new Assignment(
                        usual.version(),
                        usual.namespace(),
                        usual.name(),
                        "restore",
                        false,
                        1,
                        usual.spec(),
                        0,
                        true,
                        null))
                .attempt();
    }

    private String indexedTable() {
        return db.value("select (select indrelid::regclass from pg_index where indexrelid = to_regclass('by_a'))");
    }

    @Test
    void anyJobOnTheTableBuildsThem() {
        job.named("other").hide("t.csv").file("u.csv", "id\n0\n").load("");

        assertThat(indexedTable()).isEqualTo("t");
    }

    @Test
    void theJobBuildsThemAfterItsTargetHasBeenEdited() {
        db.execute("create table u (like t)");

        assertThat(job.load("target: {table: u}").deferredIndexes()).isEmpty();
        assertThat(indexedTable()).isEqualTo("t");
    }

    @Test
    void theyAreBuiltWithNoSourceOnATableThatHasBeenRenamed() {
        job.hide("t.csv");
        db.execute("alter table t rename to u");

        Report report = restore();

        assertThat(report.outcome()).isEqualTo(Outcome.Succeeded);
        assertThat(report.deferredIndexes()).isEmpty();
        assertThat(indexedTable()).isEqualTo("u");
    }

    @Test
    void oneThatNoLongerFitsIsNamedAndKept() {
        db.execute("alter table t rename a to c");

        Report report = restore();

        assertThat(report.message()).contains("public.by_a", "deferred_indexes");
        assertThat(report.deferredIndexes()).containsExactly("public.by_a");
    }
}
