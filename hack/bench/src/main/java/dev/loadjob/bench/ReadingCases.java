package dev.loadjob.bench;

import static dev.loadjob.bench.Contender.job;
import static dev.loadjob.bench.Contender.loadjob;
import static dev.loadjob.bench.Goal.SMALL_RSS;
import static dev.loadjob.bench.Goal.faster;
import static dev.loadjob.bench.Goal.timeWithin;
import static dev.loadjob.bench.Shell.psql;
import static dev.loadjob.bench.Table.BARE;

import dev.loadjob.bench.Result.Run;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** What keeps one loader from reading faster: a store that is far away, and the work that only one thread can do. */
final class ReadingCases {
    private static final Data TYPED_2M = Data.of(Shape.TYPED, 2_000_000);

    private static final Shape INTEGERS = new Shape(
            "integers",
            IntStream.range(0, 50)
                    .mapToObj(n -> new Shape.Column("c" + n, "integer", n == 0 ? "i" : "random(" + 20 * n + ")"))
                    .toList());

    /** Runs the command as it would in a pod of four cores and 2 GiB, and prints the CPU seconds of its reading thread. */
    private static final String WATCHED = """
            command=$LOADJOB LOADJOB=watched
            export LOADJOB_JAVA_OPTS="-XX:ActiveProcessorCount=4 -Xmx1216m $LOADJOB_JAVA_OPTS"
            watched() {
              "$command" "$@" > /dev/null & loader=$!
              until thread=$(grep -slx load /proc/$loader/task/*/comm || true); [[ $thread ]]; do
                kill -0 $loader || return
                sleep 0.02
              done
              while read -r nanos rest < "${thread%comm}schedstat"; do latest=$nanos; sleep 0.02; done 2> /dev/null
              wait $loader && echo "${latest}e-9"
            }
            """;

    private ReadingCases() {}

    static List<Case> far() {
        Contender oneByOne = Contender.of(
                        "curl, one by one, into psql",
                        in -> "printf \"url = %s\\n\" %s | curl -fsS -K - | grep -v '^id,' | %s"
                                .formatted(url(in, "%s"), in.smallFiles(), psql("\\copy t from pstdin csv")))
                .on("a tenth of the files", Data::tenth);
        Contender curl = Contender.of(
                "curl into psql",
                in -> "curl -fsS " + url(in, in.csv()) + " | " + psql("\\copy t from pstdin csv header"));
        Contender fromDisk = loadjob(Inputs::parquetWithSmallPages, "").named("loadjob, from disk");
        return List.of(
                Case.of(
                                "far/2000-files",
                                Data.of(Shape.TYPED, 2_000L * Inputs.ROWS_PER_SMALL_FILE),
                                BARE,
                                fromBucket(Inputs::smallFiles),
                                oneByOne)
                        .goals(faster(10, oneByOne), SMALL_RSS),
                Case.of("far/large-csv", TYPED_2M, BARE, fromUrl(Inputs::csv), curl)
                        .goals(faster(3, curl), SMALL_RSS),
                Case.of(
                                "far/parquet",
                                Data.of(INTEGERS, 1_000_000),
                                BARE,
                                fromUrl(Inputs::parquetWithSmallPages),
                                fromDisk)
                        .goals(timeWithin(1.3, fromDisk), SMALL_RSS));
    }

    private static Contender fromBucket(Function<Inputs, String> file) {
        return job(
                "loadjob",
                in -> "source: {s3: {url: 's3://%s/%s', endpoint: $FAR_SERVER}}"
                        .formatted(in.folder().getFileName(), file.apply(in)));
    }

    private static Contender fromUrl(Function<Inputs, String> file) {
        return job("loadjob", in -> "source: {http: {url: " + url(in, file.apply(in)) + "}}");
    }

    private static String url(Inputs in, String file) {
        return "$FAR_SERVER/" + in.folder().getFileName() + "/" + file;
    }

    static List<Case> serial() {
        return List.of(
                serial("csv", Inputs::csv),
                serial("json-lines", Inputs::jsonLines),
                serial("parquet", Inputs::parquet));
    }

    /** A load of a tenth of the rows shows what starting costs. */
    private static Case serial(String name, Function<Inputs, String> file) {
        Contender whole = Contender.of("loadjob", loadjob(file, "").script().andThen(WATCHED::concat));
        Contender tenth = whole.on("a tenth of the rows", Data::tenth);
        Goal.Figure perMillion =
                (ours, few) -> (ours.median(Run::probed) - few.median(Run::probed)) * 1e6 / (ours.rows() - few.rows());
        return Case.of("serial/" + name, TYPED_2M, BARE, whole, tenth)
                .probing(Probe.PRINTED)
                .goals(new Goal(
                        "reading thread's CPU time for a million more rows", false, 0.2, " s", tenth, perMillion));
    }
}
