package dev.loadjob.operator.lifecycle;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import dev.loadjob.api.ScheduleSpec;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A job's cron schedule, in its time zone. */
record Schedule(ExecutionTime times, ZoneId zone) {
    private static final CronParser PARSER = new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX));
    private static final Map<String, String> NICKNAMES = Map.of(
            "@hourly",
            "0 * * * *",
            "@daily",
            "0 0 * * *",
            "@weekly",
            "0 0 * * 0",
            "@monthly",
            "0 0 1 * *",
            "@yearly",
            "0 0 1 1 *");

    /** Empty if the job has no schedule, or one with a {@link #problem}. */
    static Optional<Schedule> of(@Nullable ScheduleSpec spec) {
        return spec == null || problem(spec).isPresent() ? Optional.empty() : Optional.of(parse(spec));
    }

    static Optional<String> problem(@Nullable ScheduleSpec spec) {
        try {
            return spec != null && parse(spec).nextAfter(Instant.EPOCH).isEmpty()
                    ? Optional.of("spec.schedule.cron names a date that never comes: correct it.")
                    : Optional.empty();
        } catch (DateTimeException e) {
            return Optional.of("spec.schedule.timeZone is unknown: use a name such as Europe/Paris.");
        } catch (RuntimeException e) {
            // The parser fails on some input with an index out of bounds, whose text would help no one.
            return Optional.of(
                    "spec.schedule.cron is not five valid fields (minute, hour, day, month, weekday), such as '30 2 * * *': correct it.");
        }
    }

    private static Schedule parse(ScheduleSpec spec) {
        return new Schedule(
                ExecutionTime.forCron(PARSER.parse(NICKNAMES.getOrDefault(spec.cron(), spec.cron()))),
                ZoneId.of(spec.timeZoneOrDefault()));
    }

    Optional<Instant> nextAfter(Instant time) {
        return times.nextExecution(time.truncatedTo(ChronoUnit.SECONDS).atZone(zone))
                .map(ZonedDateTime::toInstant);
    }

    Optional<Instant> latestBy(Instant time) {
        return times.lastExecution(
                        time.truncatedTo(ChronoUnit.SECONDS).plusSeconds(1).atZone(zone))
                .map(ZonedDateTime::toInstant);
    }
}
