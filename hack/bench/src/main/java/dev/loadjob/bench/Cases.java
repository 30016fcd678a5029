package dev.loadjob.bench;

import static dev.loadjob.bench.Contender.CURL;
import static dev.loadjob.bench.Contender.DELETE_AND_COPY;
import static dev.loadjob.bench.Contender.FLOOR;
import static dev.loadjob.bench.Contender.FROM_HTTP;
import static dev.loadjob.bench.Contender.FROM_S3;
import static dev.loadjob.bench.Contender.LOADJOB;
import static dev.loadjob.bench.Contender.PARALLEL_PSQL;
import static dev.loadjob.bench.Contender.PGLOADER;
import static dev.loadjob.bench.Contender.PSQL;
import static dev.loadjob.bench.Contender.UPSERT_FLOOR;
import static dev.loadjob.bench.Contender.UPSERT_SCRIPT;
import static dev.loadjob.bench.Contender.loadjob;
import static dev.loadjob.bench.Goal.SMALL_RSS;
import static dev.loadjob.bench.Goal.faster;
import static dev.loadjob.bench.Goal.timeWithin;
import static dev.loadjob.bench.Table.BARE;
import static dev.loadjob.bench.Table.FILLED;
import static dev.loadjob.bench.Table.KEYED;

import dev.loadjob.bench.Data.Keys;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Every benchmark, with its goals. */
final class Cases {
    private static final Data TYPED_5M = Data.of(Shape.TYPED, 5_000_000);
    private static final Data TYPED_2M = Data.of(Shape.TYPED, 2_000_000);
    private static final Data TYPED_1M = Data.of(Shape.TYPED, 1_000_000);

    private static final Contender UPSERT = loadjob("mode: Upsert");
    private static final Contender INSERT_FIRST =
            loadjob("mode: Upsert, upsert: {strategy: InsertFirst}").named("InsertFirst");
    private static final Contender UPDATE_FIRST =
            loadjob("mode: Upsert, upsert: {strategy: UpdateFirst}").named("UpdateFirst");

    private Cases() {}

    static List<Case> all() {
        return Stream.of(
                        append(),
                        upsert(),
                        strategy(),
                        shape(),
                        ValueCases.all(),
                        format(),
                        codec(),
                        source(),
                        rejects(),
                        feature(),
                        size(),
                        CommandCases.all(),
                        ScriptCases.all(),
                        TableCases.all(),
                        ReadingCases.far(),
                        ReadingCases.serial(),
                        FollowCases.all(),
                        ParallelismCases.all(),
                        StrainCases.memory(),
                        StrainCases.journal())
                .flatMap(List::stream)
                .toList();
    }

    /** Sets a case against another build. Compressed input may pay for verifying its checksum, so it has no goal. */
    static Case withBaseline(Case work, Path command) {
        if (Stream.of(
                        "command",
                        "far",
                        "serial",
                        "follow",
                        "memory",
                        "journal",
                        "format/packed",
                        "format/excel",
                        "format/json-wrapped",
                        "embeddings")
                .anyMatch(work::isSelectedBy)) {
            // An older build may fail these, or take hours.
            return work;
        }
        Contender baseline = work.contenders().get(0).builtAs(command);
        return work.isSelectedBy("codec") ? work.against(baseline) : work.against(baseline, timeWithin(1.05, baseline));
    }

    private static List<Case> append() {
        Contender pgloader = PGLOADER.on("a tenth of the rows", Data::tenth);
        Contender deferring = loadjob("target: {secretName: database, table: t, deferIndexes: true}");
        return List.of(
                Case.of("append/typed", TYPED_5M, BARE, LOADJOB, PSQL, PARALLEL_PSQL, FLOOR)
                        .goals(
                                faster(2.1, PSQL),
                                faster(1.25, PARALLEL_PSQL),
                                Goal.serverCpuWithin(0.6, PSQL),
                                SMALL_RSS),
                Case.of("append/key", TYPED_5M, KEYED, LOADJOB, PSQL, FLOOR).goals(faster(1.6, PSQL)),
                Case.of("append/deferred-indexes", TYPED_2M, Table.FIVE_INDEXES, deferring, PSQL)
                        .goals(faster(2, PSQL)),
                Case.of(
                                "append/replace",
                                TYPED_2M.with(Keys.CHANGED),
                                FILLED,
                                loadjob("mode: Replace"),
                                DELETE_AND_COPY)
                        .goals(faster(1, DELETE_AND_COPY)),
                Case.of(
                                "append/truncate",
                                TYPED_2M.with(Keys.CHANGED),
                                FILLED,
                                loadjob("mode: Replace, replace: {strategy: Truncate}"),
                                Contender.TRUNCATE_AND_COPY)
                        .goals(faster(1.6, Contender.TRUNCATE_AND_COPY)),
                Case.of(
                                "append/pgloader",
                                TYPED_5M,
                                BARE,
                                LOADJOB,
                                pgloader,
                                PSQL.on("a tenth of the rows", Data::tenth))
                        .goals(faster(25, pgloader))
                        .once());
    }

    private static List<Case> upsert() {
        return List.of(
                upsert("new", Keys.NEW, FLOOR).goals(faster(3, UPSERT_SCRIPT)),
                upsert("unchanged", Keys.PLAIN, UPSERT_FLOOR).goals(faster(3, UPSERT_SCRIPT)),
                upsert("changed", Keys.CHANGED, UPSERT_FLOOR).goals(faster(1.6, UPSERT_SCRIPT)),
                upsert("random-order", Keys.CHANGED_SHUFFLED, UPSERT_FLOOR),
                updateWhere("where-passes", Keys.CHANGED),
                updateWhere("where-declines", Keys.PLAIN));
    }

    /** The token differs exactly where the row does, so both jobs write the same rows. */
    private static Case updateWhere(String name, Keys keys) {
        Contender plain = UPSERT.named("loadjob, no updateWhere");
        return Case.of(
                        "upsert/" + name,
                        TYPED_2M.with(keys),
                        FILLED,
                        loadjob("mode: Upsert, updateWhere: new.token <> old.token"),
                        plain)
                .goals(timeWithin(1.15, plain));
    }

    private static Case upsert(String name, Keys keys, Contender floor) {
        return Case.of("upsert/" + name, TYPED_2M.with(keys), FILLED, UPSERT, UPSERT_SCRIPT, floor);
    }

    private static List<Case> strategy() {
        return List.of(
                strategy("new-then-changed", Keys.NEW_THEN_CHANGED, 1),
                strategy("new", Keys.NEW, 1.05),
                strategy("unchanged", Keys.PLAIN, 1.05),
                strategy("changed", Keys.CHANGED, 1.05));
    }

    private static Case strategy(String name, Keys keys, double within) {
        return Case.of(
                        "strategy/" + name,
                        TYPED_2M.with(keys),
                        FILLED,
                        UPSERT.named("Heuristic"),
                        INSERT_FIRST,
                        UPDATE_FIRST)
                .goals(timeWithin(within, INSERT_FIRST), timeWithin(within, UPDATE_FIRST));
    }

    private static List<Case> shape() {
        // The default, from which the command departs because the link starts on localhost.
        Contender asIfRemote = loadjob("sessions: {max: 4}");
        return List.of(
                shape("narrow", Data.of(Shape.NARROW, 10_000_000), BARE),
                shape("200-columns", Data.of(Shape.WIDE, 1_000_000), BARE),
                shape("text", Data.of(Shape.TEXT, 2_000_000), BARE),
                shape("jsonb-and-arrays", Data.of(Shape.DOCUMENTS, 2_000_000), BARE),
                shape("nulls", Data.of(Shape.SPARSE, 5_000_000), BARE),
                shape("five-indexes", TYPED_1M, Table.FIVE_INDEXES),
                shape("partitioned", TYPED_2M, Table.PARTITIONED),
                shape("2ms-round-trip", TYPED_2M, BARE).overSlowLink(2),
                Case.of("shape/20ms-round-trip", TYPED_5M, BARE, asIfRemote, PSQL)
                        .goals(faster(2, PSQL), SMALL_RSS)
                        .overSlowLink(20));
    }

    private static Case shape(String name, Data data, Table table) {
        return Case.of("shape/" + name, data, table, LOADJOB, PSQL, FLOOR).goals(faster(1.3, PSQL), SMALL_RSS);
    }

    /** The peer loads the same rows from CSV. */
    private static List<Case> format() {
        Contender fixed = Contender.job(
                "loadjob",
                in -> Contender.volume(in.fixed()) + ", format: {type: Fixed, fields: " + in.fixedFields() + "}");
        Contender array = loadjob(Inputs::jsonArray, "").named("loadjob, one array");
        return List.of(
                Case.of(
                                "format/packed",
                                TYPED_5M,
                                BARE,
                                loadjob(Inputs::packed, "format: " + PackedFile.format(Shape.TYPED)),
                                PSQL)
                        .goals(faster(2, PSQL), SMALL_RSS),
                Case.of(
                                "format/excel",
                                Data.of(Shape.SHEET, 1_000_000),
                                BARE,
                                loadjob(Inputs::workbook, ""),
                                Contender.LIBREOFFICE)
                        .goals(faster(2, Contender.LIBREOFFICE), SMALL_RSS)
                        .once(),
                Case.of(
                                "format/json-wrapped",
                                TYPED_2M.times(4),
                                BARE,
                                loadjob(Inputs::wrappedJson, "format: {recordsAt: data.items}"),
                                array)
                        .goals(timeWithin(1.1, array), SMALL_RSS),
                format("json-lines", loadjob(Inputs::jsonLines, "")).goals(faster(1.8, PSQL), SMALL_RSS),
                format("json-array", loadjob(Inputs::jsonArray, "")).goals(faster(1.8, PSQL), SMALL_RSS),
                format("parquet", loadjob(Inputs::parquet, "")).goals(faster(2.2, PSQL), SMALL_RSS),
                Case.of("format/parquet-5m", TYPED_5M, BARE, loadjob(Inputs::parquet, ""), PSQL)
                        .goals(faster(2.8, PSQL), SMALL_RSS),
                format("text", loadjob(Inputs::copyText, "format: {type: Text, header: false}")),
                format("fixed", fixed));
    }

    private static Case format(String name, Contender job) {
        return Case.of("format/" + name, TYPED_2M, BARE, job, PSQL).goals(SMALL_RSS);
    }

    private static List<Case> codec() {
        return List.of(
                codec("gzip", TYPED_2M, Codec.GZIP).goals(faster(1.4, Contender.expandIntoPsql(Codec.GZIP)), SMALL_RSS),
                codec("zstd", TYPED_2M, Codec.ZSTD),
                codec("zip", TYPED_2M, Codec.ZIP),
                codec("bzip2", TYPED_1M, Codec.BZIP2)
                        .goals(faster(1, Contender.expandIntoPsql(Codec.BZIP2)), SMALL_RSS),
                codec("xz-blocks", TYPED_1M, Codec.XZ_BLOCKS)
                        .goals(faster(1, Contender.expandIntoPsql(Codec.XZ_BLOCKS)), SMALL_RSS),
                codec("xz", TYPED_1M, Codec.XZ));
    }

    private static Case codec(String name, Data data, Codec codec) {
        return Case.of(
                        "codec/" + name,
                        data,
                        BARE,
                        loadjob(in -> in.compressed(codec), ""),
                        Contender.expandIntoPsql(codec))
                .goals(SMALL_RSS);
    }

    private static List<Case> source() {
        Data small = Data.of(Shape.TYPED, 5_000L * Inputs.ROWS_PER_SMALL_FILE);
        return List.of(
                Case.of("source/http", TYPED_2M, BARE, FROM_HTTP, CURL).goals(SMALL_RSS),
                Case.of("source/s3", TYPED_2M, BARE, FROM_S3, CURL).goals(SMALL_RSS),
                Case.of("source/5000-files", small, BARE, loadjob(Inputs::smallFiles, ""))
                        .goals(Goal.atLeast(
                                "files a second", 200, "", ours -> ours.rowsPerSecond() / Inputs.ROWS_PER_SMALL_FILE)));
    }

    /** One added record in a thousand is bad: its quantity is no number, or its store does not exist. */
    private static List<Case> rejects() {
        Contender clean = LOADJOB.named("loadjob, no bad records");
        Contender badValues = loadjob(in -> in.csvWithBadRecords(4, "many"), "errorLimit: 1000");
        Contender orphans = loadjob(in -> in.csvWithBadRecords(3, "9999"), "errorLimit: 1000");
        return List.of(
                Case.of("rejects/seen-by-loader", TYPED_1M, BARE, badValues, clean)
                        .goals(timeWithin(2, clean)),
                Case.of("rejects/seen-by-server", TYPED_1M, Table.WITH_FOREIGN_KEY, orphans, clean)
                        .goals(timeWithin(5, clean)));
    }

    private static List<Case> feature() {
        Contender noExits = LOADJOB.named("loadjob, no exits");
        int rate = 50_000;
        return List.of(
                Case.of("feature/journal", TYPED_5M, BARE, LOADJOB)
                        .probing(Probe.JOURNAL_SHARE)
                        .goals(Goal.probedWithin("journal and commits, of all statement time", 5)),
                Case.of("feature/exit", TYPED_5M, BARE, loadjob("exits: [{name: pass-through}]"), noExits)
                        .goals(timeWithin(1.25, noExits)),
                Case.of("feature/rate-limit", TYPED_1M, BARE, loadjob("rowsPerSecond: " + rate))
                        .goals(Goal.atMost(
                                "distance from the rate",
                                5,
                                "%",
                                ours -> 100 * Math.abs(ours.rowsPerSecond() / rate - 1)))
                        .once(),
                Case.of(
                                "feature/partition-estimate",
                                TYPED_5M.with(Keys.SKEWED),
                                KEYED,
                                loadjob("estimatePartitions: " + Probe.RANGES))
                        .probing(Probe.RANGE_ERROR)
                        .goals(Goal.probedWithin("worst range's distance from even", 5), SMALL_RSS)
                        .once());
    }

    private static List<Case> size() {
        return List.of(
                Case.of("size/1000-rows", Data.of(Shape.TYPED, 1000), BARE, LOADJOB, PSQL)
                        .goals(Goal.atMost("time", 0.6, " s", Result::wall)),
                Case.of(
                                "size/50m-rows",
                                TYPED_5M,
                                BARE,
                                LOADJOB.on("ten times the rows", data -> data.times(10)),
                                LOADJOB)
                        .goals(timeWithin(11, LOADJOB), Goal.rssWithin(1.2, LOADJOB), SMALL_RSS)
                        .once(),
                Case.of("size/10gb-stream", TYPED_5M.times(15), BARE, FROM_HTTP)
                        .goals(SMALL_RSS)
                        .once(),
                Case.of(
                                "size/1gb-unclosed-quote",
                                TYPED_5M.times(2),
                                BARE,
                                loadjob(Inputs::csvWithOpenQuote, "errorLimit: 1"))
                        .goals(SMALL_RSS)
                        .once());
    }
}
