package dev.loadjob.bench;

import dev.loadjob.bench.Result.Run;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;

/** Results as tables. */
final class Markdown {
    static final String GOALS_HEADER = "| Case | Figure | Goal | Measured | Met |\n|---|---|---|--:|---|\n";

    private Markdown() {}

    static String times(Case work, List<Result> results) {
        var text = new StringBuilder("### " + work.name() + "\n\n")
                .append("| | Rows | Runs | Median s | Range s | Server CPU s | Client CPU s | Peak RSS MiB |\n")
                .append("|---|--:|--:|--:|--:|--:|--:|--:|\n");
        for (Result result : results) {
            text.append(String.format(
                    Locale.ROOT,
                    "| %s | %,d | %d | %.2f | %.2f to %.2f | %.2f | %.2f | %.0f |\n",
                    result.contender().name(),
                    result.rows(),
                    result.runs().size(),
                    result.wall(),
                    result.least(Run::wall),
                    result.most(Run::wall),
                    result.median(Run::serverCpu),
                    result.median(Run::clientCpu),
                    result.peakRssMiB()));
        }
        return text.toString();
    }

    /** Rows for the table under {@link #GOALS_HEADER}. Goals are set for the full size, and are judged only there. */
    static String goals(Case work, List<Result> results, boolean fullSize) {
        var text = new StringBuilder();
        for (Goal goal : work.goals()) {
            double measured = goal.measure(results);
            String verdict = goal.isMetBy(measured) ? "yes" : "**no**";
            text.append(String.format(
                    Locale.ROOT,
                    measured < 100 ? "| %s | %s | %s %s%s | %.2f%s | %s |\n" : "| %s | %s | %s %s%s | %.0f%s | %s |\n",
                    work.name(),
                    goal.peer() == null
                            ? goal.what()
                            : goal.what() + " against " + goal.peer().name(),
                    goal.atLeast() ? "at least" : "at most",
                    BigDecimal.valueOf(goal.bound()).stripTrailingZeros().toPlainString(),
                    goal.unit(),
                    measured,
                    goal.unit(),
                    fullSize ? verdict : "not judged"));
        }
        return text.toString();
    }
}
