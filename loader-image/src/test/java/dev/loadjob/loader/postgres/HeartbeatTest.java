package dev.loadjob.loader.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.loadjob.api.FormatSpec;
import dev.loadjob.loader.testing.TestDatabase;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class HeartbeatTest {
    private static final String LAST_HEARD =
            "select state_change from pg_stat_activity where datname = current_database() and application_name = 'beating'";

    @Test
    void itPingsAnOpenTransactionAndBeatsOnlyOutsideIt() {
        try (var db = TestDatabase.create();
                var logon = new Logon(DatabaseAddress.fromUri(db.uri(), Map.of()), "beating", FormatSpec.DEFAULT)) {
            db.execute("create table log (what text)");
            logon.require(1);
            Session session = logon.first();
            session.begin("insert into log values ('load')");
            String before = db.value(LAST_HEARD);

            try (var unused = new Heartbeat(
                    session, Duration.ofMillis(10), () -> session.execute("insert into log values ('beat')"))) {
                await().until(() -> !db.value(LAST_HEARD).equals(before));
                assertThat(session.holds("(select count(*) = 1 from log)")).isTrue();
                session.commit();

                await().until(
                                () -> db.rows("select distinct what from log order by 1"),
                                List.of("beat", "load")::equals);
            }
        }
    }

    @Test
    void itBeatsBetweenLongStatementsThatFollowWithNoPause() {
        try (var db = TestDatabase.create();
                var logon = new Logon(DatabaseAddress.fromUri(db.uri(), Map.of()), "beating", FormatSpec.DEFAULT)) {
            logon.require(1);
            Session session = logon.first();
            var beats = new AtomicInteger();
            session.begin();

            try (var unused = new Heartbeat(session, Duration.ofMillis(10), beats::incrementAndGet)) {
                for (int tries = 0; tries < 100 && beats.get() < 3; tries++) {
                    session.queryAndCommit("select pg_sleep(0.1)", row -> true);
                    session.begin();
                }
                assertThat(beats.get()).isGreaterThanOrEqualTo(3);
            }
        }
    }
}
