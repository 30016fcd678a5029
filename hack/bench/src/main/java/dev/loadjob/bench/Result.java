package dev.loadjob.bench;

import java.util.List;
import java.util.function.ToDoubleFunction;

/** The runs of one contender. Times are in seconds. */
record Result(Contender contender, long rows, List<Run> runs) {
    record Run(double wall, double serverCpu, double clientCpu, double rssMiB, double probed) {}

    double median(ToDoubleFunction<Run> figure) {
        double[] sorted = runs.stream().mapToDouble(figure).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    double least(ToDoubleFunction<Run> figure) {
        return runs.stream().mapToDouble(figure).min().orElseThrow();
    }

    double most(ToDoubleFunction<Run> figure) {
        return runs.stream().mapToDouble(figure).max().orElseThrow();
    }

    double wall() {
        return median(Run::wall);
    }

    double rowsPerSecond() {
        return rows / wall();
    }

    double peakRssMiB() {
        return most(Run::rssMiB);
    }
}
