package dev.loadjob.bench;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.IntConsumer;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Starts a follower with a latency of 1s, feeds it batches at a steady rate, and times each until it is in the table. */
public final class Feeder implements Callable<Integer> {
    private static final String HEADER = "batch,last,note\n";
    private static final int ROWS_PER_FILE = 20;
    private static final int WRITES_PER_SECOND = 100;
    private static final long TIMEOUT_NANOS = 3_600_000_000_000L;

    enum Figure {
        LATENCY,
        CPU,
        GROWTH
    }

    @Parameters
    Figure figure = Figure.LATENCY;

    @Option(names = "--files", description = "Files a second.")
    int files;

    @Option(names = "--lines", description = "Lines a second, in one log.")
    int lines;

    @Option(names = "--loaded", description = "Files that are loaded before the timing starts, and stay.")
    int loaded = 1;

    @Option(names = "--seconds")
    int seconds = 20;

    @Option(names = "--archive")
    boolean archive;

    private final Path root = Path.of(System.getenv("WORK"), "follow");
    private final BitSet visible = new BitSet();

    public static void main(String[] args) {
        System.exit(new CommandLine(new Feeder()).execute(args));
    }

    @Override
    public Integer call() throws IOException, SQLException, InterruptedException {
        var shell = new Shell(root.resolveSibling(""), System.getenv());
        shell.run("rm -rf follow; mkdir -p follow/in");
        Path job =
                Files.writeString(root.resolve("job.yaml"), """
                {apiVersion: loadjob.dev/v1alpha1, kind: LoadJob, metadata: {name: bench}, spec: {follow: {latency: 1s},
                  source: {volume: {claimName: files, path: 'in/*.csv'}%s}, target: {secretName: database, table: feed}}}
                """.formatted(archive ? ", archive: {moveTo: done}" : ""));
        for (int batch = 0; batch < loaded; batch++) {
            write(batch, 1);
        }
        Process follower = new ProcessBuilder(System.getenv("LOADJOB"), "run", job.toString())
                .redirectErrorStream(true)
                .redirectOutput(root.resolveSibling("follow.log").toFile())
                .start();
        try (Connection connection = DriverManager.getConnection(
                        "jdbc:postgresql://%s:%s/%s"
                                .formatted(
                                        System.getenv("PGHOST"), System.getenv("PGPORT"), System.getenv("PGDATABASE")),
                        System.getenv("PGUSER"),
                        System.getenv("PGPASSWORD"));
                PreparedStatement query =
                        connection.prepareStatement("select batch from feed where last and batch >= ?")) {
            long start = System.nanoTime();
            while (visible.cardinality() < loaded) {
                poll(query, follower, start, batch -> {});
                Thread.sleep(200);
            }
            // The compiler's threads come to rest.
            Thread.sleep(figure == Figure.LATENCY ? 500 : 3000);
            System.out.println(measure(query, follower));
        } finally {
            follower.destroy();
            follower.waitFor();
            shell.run("rm -rf follow");
        }
        return 0;
    }

    private double measure(PreparedStatement query, Process follower)
            throws IOException, SQLException, InterruptedException {
        int rate = lines > 0 ? WRITES_PER_SECOND : files;
        long[] delays = new long[rate * seconds];
        long duration = seconds * 1_000_000_000L;
        double cpuBefore = cpuSeconds(follower);
        double halfway = 0;
        int written = 0;
        long start = System.nanoTime();
        for (long now = 0;
                now < duration || visible.cardinality() < loaded + delays.length;
                now = System.nanoTime() - start) {
            for (; written < delays.length && written <= now * rate / 1e9; written++) {
                delays[written] = -System.nanoTime();
                write(loaded + written, lines > 0 ? lines / rate : ROWS_PER_FILE);
            }
            poll(query, follower, start, batch -> delays[batch - loaded] += System.nanoTime());
            halfway = halfway == 0 && now >= duration / 2 ? rssMiB(follower) : halfway;
            Thread.sleep(figure == Figure.LATENCY ? 10 : 100);
        }
        double cpu = 100 * (cpuSeconds(follower) - cpuBefore) / ((System.nanoTime() - start) / 1e9);
        double rss = rssMiB(follower);
        Arrays.sort(delays);
        double latency = delays.length == 0 ? 0 : delays[delays.length * 99 / 100] / 1e9;
        System.out.printf(
                Locale.ROOT,
                "99th percentile %.2f s; %.2f%% of a core; RSS %.0f MiB halfway, %.0f at the end%n",
                latency,
                cpu,
                halfway,
                rss);
        return switch (figure) {
            case LATENCY -> latency;
            case CPU -> cpu;
            case GROWTH -> 100 * (rss / halfway - 1);
        };
    }

    private void write(int batch, int rows) throws IOException {
        String line = batch + ",%s,GET /shop/orders/recent?page=1 200 Mozilla/5.0\n";
        String text = line.formatted("f").repeat(rows - 1) + line.formatted("t");
        if (lines > 0) {
            Files.writeString(root.resolve("in/log.csv"), (batch == 0 ? HEADER : "") + text, CREATE, APPEND);
        } else {
            Files.move(Files.writeString(root.resolve("in/.new"), HEADER + text), root.resolve("in/" + batch + ".csv"));
        }
    }

    private void poll(PreparedStatement query, Process follower, long start, IntConsumer onVisible)
            throws SQLException {
        if (!follower.isAlive() || System.nanoTime() - start > TIMEOUT_NANOS) {
            throw new IllegalStateException(
                    "The follower has ended or is stuck: see " + root.resolveSibling("follow.log"));
        }
        query.setInt(1, visible.nextClearBit(0));
        try (ResultSet rows = query.executeQuery()) {
            while (rows.next()) {
                int batch = rows.getInt(1);
                if (!visible.get(batch)) {
                    visible.set(batch);
                    onVisible.accept(batch);
                }
            }
        }
    }

    private static double cpuSeconds(Process process) {
        return process.info().totalCpuDuration().orElseThrow().toMillis() / 1e3;
    }

    private static double rssMiB(Process process) throws IOException {
        String status = Files.readString(Path.of("/proc/" + process.pid() + "/status"));
        return Long.parseLong(status.replaceFirst("(?s).*VmRSS:\\s*(\\d+).*", "$1")) / 1024.0;
    }
}
