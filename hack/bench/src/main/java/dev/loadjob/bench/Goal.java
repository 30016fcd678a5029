package dev.loadjob.bench;

import dev.loadjob.bench.Result.Run;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** A bound on one figure of a case's first contender, alone or against a peer. */
record Goal(
        String what,
        boolean atLeast,
        double bound,
        String unit,
        @Nullable Contender peer,
        Figure figure) {
    static final Goal SMALL_RSS = atMost("peak RSS", 256, " MiB", Result::peakRssMiB);

    /** With no peer, both arguments are the same. */
    interface Figure {
        double of(Result ours, Result peer);
    }

    /** In rows a second, so that a slow peer may be given fewer rows. */
    static Goal faster(double times, Contender peer) {
        return new Goal("speed", true, times, "x", peer, (ours, other) -> ours.rowsPerSecond() / other.rowsPerSecond());
    }

    static Goal timeWithin(double times, Contender peer) {
        return new Goal("time", false, times, "x", peer, (ours, other) -> ours.wall() / other.wall());
    }

    static Goal serverCpuWithin(double times, Contender peer) {
        return new Goal(
                "server CPU",
                false,
                times,
                "x",
                peer,
                (ours, other) -> ours.median(Run::serverCpu) / other.median(Run::serverCpu));
    }

    static Goal rssWithin(double times, Contender peer) {
        return new Goal("peak RSS", false, times, "x", peer, (ours, other) -> ours.peakRssMiB() / other.peakRssMiB());
    }

    static Goal probedWithin(String what, double percent) {
        return atMost(what, percent, "%", ours -> ours.median(Run::probed));
    }

    static Goal atMost(String what, double bound, String unit, ToDoubleFunction<Result> figure) {
        return new Goal(what, false, bound, unit, null, (ours, same) -> figure.applyAsDouble(ours));
    }

    static Goal atLeast(String what, double bound, String unit, ToDoubleFunction<Result> figure) {
        return new Goal(what, true, bound, unit, null, (ours, same) -> figure.applyAsDouble(ours));
    }

    double measure(List<Result> results) {
        Result against = results.stream()
                .filter(result -> peer == null || result.contender().name().equals(peer.name()))
                .findFirst()
                .orElseThrow();
        return figure.of(results.get(0), against);
    }

    boolean isMetBy(double measured) {
        return atLeast ? measured >= bound : measured <= bound;
    }
}
