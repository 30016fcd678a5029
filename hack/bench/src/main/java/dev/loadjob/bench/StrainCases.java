package dev.loadjob.bench;

import static dev.loadjob.bench.Contender.LOADJOB;
import static dev.loadjob.bench.Contender.PSQL;
import static dev.loadjob.bench.Contender.loadjob;
import static dev.loadjob.bench.Goal.SMALL_RSS;
import static dev.loadjob.bench.Goal.timeWithin;
import static dev.loadjob.bench.Shape.ID;
import static dev.loadjob.bench.Shell.psql;
import static dev.loadjob.bench.Table.BARE;
import static dev.loadjob.bench.Table.KEYED;

import dev.loadjob.bench.Shape.Column;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Inputs and histories on which memory or time could grow faster than the job does. */
final class StrainCases {
    /** Loads one file, and leaves a journal with just that. */
    private static final Contender FIRST_FILE = loadjob(in -> in.smallFile(0), "");

    private static final Contender NEW_FILE =
            loadjob(in -> in.smallFile(1), "").storing(2 * Inputs.ROWS_PER_SMALL_FILE);

    /** The journal has a file for each row of the case's data. */
    private static final Contender AFTER_MANY_FILES = NEW_FILE.after(in ->
            FIRST_FILE.script().apply(in) + "\n" + psql("""
                    insert into loadjob.journal
                    select other.* from loadjob.journal first, generate_series(2, %d::bigint) n,
                      jsonb_populate_record(first, jsonb_build_object('file', 'archive/orders-' || n || '.csv',
                        'hash', hashint8extended(n, 1), 'head', hashint8extended(n, 2), 'identity', n)) other""".formatted(in.data().rows()), "analyze loadjob.journal"));

    private StrainCases() {}

    static List<Case> journal() {
        Contender fresh = NEW_FILE.after(FIRST_FILE.script()).named("loadjob, one file in the journal");
        return List.of(Case.of("journal/1m-files", Data.of(Shape.NARROW, 1_000_000), BARE, AFTER_MANY_FILES, fresh)
                .goals(timeWithin(1.5, fresh), SMALL_RSS));
    }

    static List<Case> memory() {
        return List.of(
                longValue(),
                memory("160000-files-loaded", Data.of(Shape.NARROW, 160_000), BARE, AFTER_MANY_FILES),
                memory(
                        "growing-expression",
                        Data.of(Shape.NARROW, 600_000),
                        new Table("; alter table t add note text", false),
                        loadjob("columns: [{name: note, expression: 'repeat(chr(120), 300)'}]")),
                memory("arrays", arrays("arrays", 100, 200_000), BARE, loadjob("sessions: {min: 4, max: 4}")),
                memory("4mib-arrays", arrays("long-arrays", 2 << 20, 10), BARE, LOADJOB),
                memory(
                        "4000-json-files",
                        Data.of(Shape.NARROW, 4_000L * Inputs.ROWS_PER_SMALL_FILE),
                        KEYED,
                        loadjob(Inputs::smallJsonFiles, "mode: Sync")),
                largeRejects(),
                oneKey(),
                memory("1600-columns", widest().with(Data.Keys.CHANGED), Table.FILLED, loadjob("mode: Upsert")),
                manyPacks("sync", loadjob("mode: Sync, pack: 100")),
                manyPacks(
                        "dry-run",
                        loadjob("mode: Upsert, dryRun: true, pack: 100").storing(0)));
    }

    private static Case memory(String name, Data data, Table table, Contender job) {
        return Case.of("memory/" + name, data, table, job).goals(SMALL_RSS).once();
    }

    private static Case timed(String name, Data data, Table table, Contender job, double within, Contender peer) {
        return Case.of("memory/" + name, data, table, job, peer).goals(SMALL_RSS, timeWithin(within, peer));
    }

    /** 4 MB of short lines in one value, beside a type that only the server parses. Most of the time is the JVM's start. */
    private static Case longValue() {
        var shape = new Shape(
                "long-value",
                List.of(
                        ID,
                        new Column("address", "inet", "'10.0.0.1'"),
                        new Column("body", "text", "repeat('abc' || chr(10), 1000000)")));
        return timed("4mb-of-lines", Data.of(shape, 1), BARE, LOADJOB, 5, PSQL);
    }

    /** Elements of one digit, which take six times the room in binary. */
    private static Data arrays(String name, int elements, long rows) {
        var readings = new Column("readings", "bigint[]", "array_fill(random(10), array[" + elements + "])");
        return Data.of(new Shape(name, List.of(ID, readings)), rows);
    }

    private static Case largeRejects() {
        var shape = new Shape("large-rejects", List.of(ID, new Column("amount", "integer", "repeat('x', 1000000)")));
        Contender listing = Contender.of("loadjob rejects", in -> """
                "$LOADJOB" rejects "$WORK/job.yaml" --root . > /dev/null
                "$LOADJOB" rejects "$WORK/job.yaml" --root . --output "$WORK/rejects.csv"
                cmp "$WORK/rejects.csv" %s
                rm "$WORK/rejects.csv\"""".formatted(in.csv()));
        return memory(
                "1mb-rejects",
                Data.of(shape, 100),
                BARE,
                listing.after(loadjob("errorLimit: 100").script()).storing(0));
    }

    private static Case oneKey() {
        var shape = new Shape("one-key", List.of(ID.from("1"), new Column("amount", "integer", "i")));
        var checked = new Table(KEYED.sql() + ", add constraint positive check (amount > 0)", false);
        Contender upsert = loadjob("mode: Upsert");
        Contender unchecked =
                upsert.named("loadjob, no CHECK").after(in -> psql("alter table t drop constraint positive"));
        return timed("one-key", Data.of(shape, 20_000), checked, upsert, 2, unchecked);
    }

    private static Data widest() {
        Stream<Column> others =
                IntStream.range(1, 1600).mapToObj(n -> new Column("c" + n, "smallint", "(i + v) % " + n));
        return Data.of(new Shape("widest", Stream.concat(Stream.of(ID), others).toList()), 10_000);
    }

    /** 5,000 packs in one transaction, against the same packs in one each. */
    private static Case manyPacks(String name, Contender job) {
        Contender committing =
                loadjob("mode: Upsert, pack: 100, sessions: {max: 1}").named("Upsert on one session");
        return timed(name + "-of-5000-packs", Data.of(Shape.NARROW, 500_000), KEYED, job, 1.5, committing);
    }
}
