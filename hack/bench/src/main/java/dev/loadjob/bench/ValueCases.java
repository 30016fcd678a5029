package dev.loadjob.bench;

import static dev.loadjob.bench.Contender.LOADJOB;
import static dev.loadjob.bench.Contender.PSQL;
import static dev.loadjob.bench.Goal.SMALL_RSS;
import static dev.loadjob.bench.Goal.faster;
import static dev.loadjob.bench.Table.BARE;

import java.io.File;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Less common types and spellings. A case whose extension no installed server has is left out. */
final class ValueCases {
    private ValueCases() {}

    static List<Case> all() {
        return Stream.of(
                        value("inet", Shape.INET),
                        value("interval", Shape.INTERVAL),
                        value("point", Shape.POINT),
                        value("range", Shape.RANGE),
                        value("geometry", Shape.GEOMETRY),
                        value("vector", Shape.VECTOR),
                        value("named-months", Shape.NAMED_MONTHS),
                        value("odd", Shape.ODD),
                        embeddings("vector", Shape.EMBEDDINGS),
                        embeddings("array", Shape.FLOAT_ARRAYS))
                .filter(work -> work.data()
                        .shape()
                        .extension()
                        .map(ValueCases::isInstalled)
                        .orElse(true))
                .toList();
    }

    private static Case value(String name, Shape shape) {
        return Case.of("value/" + name, Data.of(shape, 2_000_000), BARE, LOADJOB, PSQL)
                .goals(faster(1.9, PSQL), SMALL_RSS);
    }

    private static Case embeddings(String name, Shape shape) {
        return Case.of(
                        "embeddings/" + name,
                        Data.of(shape, 200_000),
                        BARE,
                        Contender.loadjob(Inputs::parquet, ""),
                        PSQL)
                .goals(faster(4, PSQL), SMALL_RSS)
                .once();
    }

    private static boolean isInstalled(String extension) {
        File[] versions = new File("/usr/share/postgresql").listFiles();
        return versions != null
                && Arrays.stream(versions)
                        .anyMatch(version -> new File(version, "extension/" + extension + ".control").exists());
    }
}
