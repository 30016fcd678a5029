package dev.loadjob.loader.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.cli.Workspace;
import dev.loadjob.loader.journal.JournalSchema;
import dev.loadjob.loader.testing.OwnServer;
import dev.loadjob.loader.testing.TestDatabase;
import dev.loadjob.loader.testing.TestJob;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A real subscriber follows a database that publishes all its tables. */
@DisabledOnOs(OS.WINDOWS)
class SubscriberTest {
    @TempDir
    static Path data;

    static OwnServer server;

    @TempDir
    Path folder;

    TestDatabase publisher;
    TestDatabase subscriber;
    TestJob job;

    @BeforeAll
    static void start() throws IOException {
        server = new OwnServer(data);
    }

    @AfterAll
    static void stop() throws IOException {
        server.close();
    }

    @AfterEach
    void disconnect() {
        publisher.close();
        subscriber.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theJournalIsCreatedOrUpgradedOnlyByHand(boolean hasVersion1) throws IOException {
        subscribe(hasVersion1);

        assertThat(job.fail(LoadReason.JournalPublished, "").message()).contains("everything", "loadjob journal");
        assertThat(publisher.value("select to_regclass('loadjob.runs')")).isEqualTo("null");

        String script = Workspace.loadjob("journal").out();
        subscriber.execute(script);
        publisher.execute(script);
        job.load("errorLimit: 1");
        await().atMost(Duration.ofMinutes(1))
                .until(() -> subscriber.rows("table t").equals(List.of("1")));

        subscriber.execute("alter subscription " + subscriber.name() + " refresh publication");
        awaitCopy();
        assertThat(subscriber.rows("select outcome, rejected from loadjob.runs"))
                .containsExactly("Succeeded|1");
    }

    private void subscribe(boolean hasVersion1) throws IOException {
        publisher = TestDatabase.createOn(server.port());
        subscriber = TestDatabase.createOn(server.port());
        for (TestDatabase db : List.of(publisher, subscriber)) {
            db.execute("create table t (id int primary key)");
            if (hasVersion1) {
                try (InputStream script = JournalSchema.class.getResourceAsStream("version-1.sql")) {
                    db.execute("create schema loadjob;"
                            + new String(script.readAllBytes(), UTF_8).replace("@", "loadjob."));
                }
            }
        }
        if (hasVersion1) {
            publisher.execute("insert into loadjob.version values (1)");
        }
        publisher.execute("create publication everything for all tables");
        publisher.execute("select pg_create_logical_replication_slot('" + subscriber.name() + "', 'pgoutput')");
        subscriber.execute("create subscription %s connection '%s' publication everything with (create_slot = false)"
                .formatted(subscriber.name(), publisher.uri()));
        awaitCopy();
        job = new TestJob(publisher, folder).csv("id\n1\noops\n");
    }

    /** A copied table becomes ready only once the publisher's WAL has moved on, and can't be dropped before. */
    private void awaitCopy() {
        await().atMost(Duration.ofMinutes(1)).until(() -> {
            publisher.execute("select pg_logical_emit_message(true, 'test', '')");
            return subscriber
                    .rows("select from pg_subscription_rel where srsubstate <> 'r'")
                    .isEmpty();
        });
    }
}
