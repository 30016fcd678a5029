package dev.loadjob.loader.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.loadjob.protocol.Assignment;
import dev.loadjob.protocol.Grant;
import dev.loadjob.protocol.Report;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The server's own count of a load's sessions follows its grant. */
class ChangingGrantTest extends EngineTest {
    private static final String SLOW = "rowsPerSecond: 2000, pack: 20, sessions: {max: 4}";

    private Load load;
    private CompletableFuture<Report> ending;

    private void start(String settings, int granted) {
        Assignment usual = job.assignment(settings, "run");
        load = job.newLoad(new Assignment(
                usual.version(), usual.namespace(), usual.name(), "run", false, granted, usual.spec(), 0, false, null));
        ending = CompletableFuture.supplyAsync(load::attempt, task -> new Thread(task).start());
        await().until(() -> load.progress().rows().read() > 0);
    }

    @AfterEach
    void stop() {
        load.stop();
        ending.join();
    }

    private int backends() {
        return Integer.parseInt(
                db.value(
                        "select count(*) from pg_stat_activity where datname = current_database() and application_name like 'loadjob%'"));
    }

    private void awaitAnswer(long number, int sessions) {
        await().until(load::progress, report -> report.grant() == number && report.sessions() == sessions);
        await().until(() -> backends() == sessions);
    }

    @Test
    void itGrowsAndShrinksAndLoadsEachRecordOnce() {
        recreate("(id int)");
        job.csv("id\n" + lines(1, 8000, String::valueOf));
        start(SLOW, 1);
        assertThat(load.progress().usable()).isEqualTo(4);

        load.grant(new Grant(1, 4));
        awaitAnswer(1, 4);
        load.grant(new Grant(3, 2));
        load.grant(new Grant(2, 4));
        awaitAnswer(3, 2);

        assertThat(counts(ending.join())).isEqualTo("8000 inserted");
        assertThat(db.value("select count(*), count(distinct id) from t")).isEqualTo("8000|8000");
    }

    @Test
    void sessionsThatWereGivenBackStaySoWhenTheTableChanges() {
        trigger("before insert", "return new;");
        job.csv("id\n" + lines(1, 100_000, String::valueOf));
        start(SLOW, 4);
        awaitAnswer(0, 1);

        db.execute("drop trigger judge on t; alter table t add c int");
        await().until(() -> load.progress().usable() == 4);

        awaitAnswer(0, 1);
    }

    @Test
    void aTableThatNumbersItsRowsKeepsNoSessionThatItCannotUse() {
        recreate("(n serial, id int)");
        job.csv("id\n" + lines(1, 100_000, String::valueOf));

        start(SLOW, 4);

        awaitAnswer(0, 1);
        assertThat(load.progress().usable()).isEqualTo(1);
    }

    @Test
    void aGrantThatTheDatabaseRefusesIsAnsweredWithWhatThereIs() {
        job = jobWith("grant all on t to %s; alter role %s connection limit 2")
                .csv("id\n" + lines(1, 100_000, String::valueOf));
        start(SLOW, 1);

        load.grant(new Grant(1, 4));

        awaitAnswer(1, 2);
        assertThat(load.progress().usable()).isEqualTo(2);
    }
}
