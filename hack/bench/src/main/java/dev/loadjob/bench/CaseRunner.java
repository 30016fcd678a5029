package dev.loadjob.bench;

import dev.loadjob.bench.Result.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Runs a case: its contenders take turns, each time on a fresh copy of the same database. */
final class CaseRunner {
    private static final String START = "start";
    private static final String DATABASE = "bench";

    private final Server server;
    private final Path cache;
    private final Shell database;

    /** The variables are those that contenders' scripts use. */
    CaseRunner(Server server, Path cache, Map<String, Object> variables) {
        this.server = server;
        this.cache = cache;
        Shell shell = server.shell(DATABASE);
        for (Map.Entry<String, Object> variable : variables.entrySet()) {
            shell = shell.with(variable.getKey(), variable.getValue());
        }
        database = shell;
    }

    private record Entrant(Contender contender, Inputs inputs, String script, List<Run> runs) {}

    List<Result> run(Case work, long maxRows, int runs) throws IOException {
        Data data = work.data().atMost(maxRows);
        var entrants = new ArrayList<Entrant>();
        for (Contender contender : work.contenders()) {
            var inputs = new Inputs(contender.resize().apply(data), cache, server);
            entrants.add(new Entrant(contender, inputs, contender.script().apply(inputs), new ArrayList<>()));
        }
        prepare(work.table(), data);
        var stored = new HashMap<Data, String>();
        try (var link = new SlowLink(server.port(), Duration.ofMillis(work.roundTripMillis()))) {
            int port = work.roundTripMillis() == 0 ? server.port() : link.port();
            for (int round = 0; round < Math.min(runs, work.maxRuns()); round++) {
                for (Entrant entrant : entrants) {
                    entrant.runs.add(time(work, entrant, port));
                    if (round == 0) {
                        checkRows(work, entrant, entrants, stored);
                    }
                }
            }
        }
        return entrants.stream()
                .map(entrant ->
                        new Result(entrant.contender, entrant.inputs.data().rows(), entrant.runs))
                .toList();
    }

    private void prepare(Table table, Data data) {
        server.recreate(START, "template0");
        Shell start = server.shell(START);
        data.shape().extension().ifPresent(extension -> start.sql("create extension " + extension));
        start.sql("create table t " + data.shape().definition() + " " + table.sql());
        if (table.filled()) {
            var before = new Inputs(data.with(Data.Keys.PLAIN), cache, server);
            start.in(before.folder()).run(Contender.PSQL.script().apply(before));
            start.sql("vacuum analyze t");
        }
    }

    private Run time(Case work, Entrant entrant, int port) throws IOException {
        server.recreate(DATABASE, START);
        Probe probe = work.probe();
        if (probe != null && !probe.setting().isEmpty()) {
            database.sql("alter database " + DATABASE + " set " + probe.setting());
        }
        Shell shell = database.in(entrant.inputs.folder()).with("PGPORT", port);

        String setup = entrant.contender.setup().apply(entrant.inputs);
        if (!setup.isEmpty()) {
            shell.run(setup);
            database.sql("checkpoint");
        }
        entrant.inputs.bringIntoCache(entrant.script);
        double cpuBefore = server.cpuSeconds();
        long started = System.nanoTime();
        String output = shell.run(
                "command time -f '%U %S %M' -o \"$WORK/usage\" bash -euo pipefail -c " + Shell.quote(entrant.script));
        double wall = (System.nanoTime() - started) / 1e9;
        double serverCpu = server.cpuSeconds() - cpuBefore;

        double[] usage = Stream.of(shell.run("cat \"$WORK/usage\"").split(" ", -1))
                .mapToDouble(Double::parseDouble)
                .toArray();
        System.err.printf(Locale.ROOT, "%s: %s: %.2f s%n", work.name(), entrant.contender.name(), wall);
        double probed = probe == null ? 0 : probe.take(server, database, output);
        return new Run(wall, serverCpu, usage[0] + usage[1], usage[2] / 1024, probed);
    }

    /** Contenders with the same input must store the same rows. One that is alone must store as many as it was given. */
    private void checkRows(Case work, Entrant entrant, List<Entrant> all, Map<Data, String> stored) {
        Data data = entrant.inputs.data();
        Long storedRows = entrant.contender.storedRows();
        boolean alone = storedRows != null
                || all.stream()
                                .filter(other -> other.contender.storedRows() == null
                                        && other.inputs.data().equals(data))
                                .count()
                        == 1;
        String found = database.sql(
                alone ? "select count(*) from t" : "select count(*), sum(hashtextextended(t::text, 0)) from t");
        String expected = alone
                ? Long.toString(Objects.requireNonNullElse(storedRows, data.rows()))
                : stored.computeIfAbsent(data, first -> found);
        if (!found.equals(expected)) {
            throw new IllegalStateException("In %s, %s stored other rows than it should: %s, not %s"
                    .formatted(work.name(), entrant.contender.name(), found, expected));
        }
    }
}
