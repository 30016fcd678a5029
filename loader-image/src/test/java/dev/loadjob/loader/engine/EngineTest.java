package dev.loadjob.loader.engine;

import static java.util.stream.Collectors.joining;

import dev.loadjob.api.Rows;
import dev.loadjob.loader.testing.TestDatabase;
import dev.loadjob.loader.testing.TestJob;
import dev.loadjob.protocol.Report;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a database with the table {@code t (id, a, b)}, and a job that loads it. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class EngineTest {
    @TempDir
    Path folder;

    TestDatabase db;
    TestJob job;

    @BeforeEach
    void createTable() {
        db = TestDatabase.create();
        db.execute("create table t (id int primary key, a text, b text)");
        job = new TestJob(db, folder);
    }

    @AfterEach
    void disconnect() {
        db.close();
    }

    void recreate(String definition) {
        db.execute("drop table t cascade; create table t " + definition);
    }

    void trigger(String when, String body) {
        db.execute("create function judge() returns trigger language plpgsql as $$ begin " + body + " end $$;"
                + "create trigger judge " + when + " on t for each row execute function judge()");
    }

    List<String> table() {
        return db.rows("select * from t order by 1");
    }

    /** Line, kind and column of each stored reject. */
    List<String> rejects() {
        return db.rows("select line, kind, column_name from loadjob.rejects order by file, line");
    }

    /** The job as a new role, which has the journal's schema and these grants, written for {@code %s}. */
    TestJob jobWith(String grants) {
        String role = db.name() + "_loader";
        db.execute("create role %1$s login; create schema loadjob authorization %1$s;".formatted(role)
                + grants.replace("%s", role));
        return new TestJob(db.uriAs(role), folder, "job");
    }

    static String lines(int first, int last, IntFunction<String> line) {
        return IntStream.rangeClosed(first, last).mapToObj(line).collect(joining("\n", "", "\n"));
    }

    /** The counters that aren't zero, {@code read} aside, which must be their sum. */
    static String counts(Report report) {
        Rows rows = report.rows();
        long[] values = {
            rows.inserted(),
            rows.updated(),
            rows.unchanged(),
            rows.deleted(),
            rows.skipped(),
            rows.rejected(),
            rows.pruned()
        };
        String[] names = {"inserted", "updated", "unchanged", "deleted", "skipped", "rejected", "pruned"};
        var text = new StringJoiner(", ");
        long sum = -rows.pruned();
        for (int index = 0; index < values.length; index++) {
            sum += values[index];
            if (values[index] != 0) {
                text.add(values[index] + " " + names[index]);
            }
        }
        return sum == rows.read() ? text.toString() : text + ", but " + rows.read() + " read";
    }
}
