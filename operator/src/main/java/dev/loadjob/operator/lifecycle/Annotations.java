package dev.loadjob.operator.lifecycle;

import dev.loadjob.api.LoadJob;
import dev.loadjob.api.SessionBudgetSpec;
import dev.loadjob.rules.Durations;
import dev.loadjob.rules.Patience;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The runtime overrides of sleep and tenacity. No schema checks annotations, so a bad one is passed over. */
final class Annotations {
    private Annotations() {}

    static Patience patience(LoadJob job, @Nullable SessionBudgetSpec budget) {
        return Patience.resolve(usable(job, LoadJob.SLEEP), usable(job, LoadJob.TENACITY), job.getSpec(), budget);
    }

    static List<String> ignored(LoadJob job) {
        return Stream.of(LoadJob.SLEEP, LoadJob.TENACITY)
                .filter(name -> job.annotation(name) != null && usable(job, name) == null)
                .toList();
    }

    private static @Nullable String usable(LoadJob job, String name) {
        String value = job.annotation(name);
        Duration least = name.equals(LoadJob.SLEEP) ? Patience.SHORTEST_SLEEP : Duration.ZERO;
        return value != null
                        && Durations.isValid(value)
                        && Durations.parse(value).compareTo(least) >= 0
                ? value
                : null;
    }
}
