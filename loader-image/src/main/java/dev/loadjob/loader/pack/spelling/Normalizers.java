package dev.loadjob.loader.pack.spelling;

import dev.loadjob.api.FormatSpec;
import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.plan.Binding;
import dev.loadjob.loader.plan.ColumnType;
import dev.loadjob.loader.record.LoadException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Which of a job's settings apply to which column. */
public final class Normalizers {
    private Normalizers() {}

    /** The spelling of a column's values, or null if it is always the server's own. */
    public static @Nullable Normalizer of(Binding binding, FormatSpec format) {
        if (binding.computed()) {
            return null;
        }
        if (binding.format() != null) {
            return ofColumnFormat(binding, binding.format(), zone(format));
        }
        return switch (builtInName(binding.type())) {
            case "float4", "float8", "numeric", "money" ->
                new DecimalNormalizer(format.decimalSeparatorOrDefault().charAt(0));
            case "int2", "int4", "int8" ->
                new IntegerNormalizer(format.decimalSeparatorOrDefault().charAt(0), format.decimalSeparator() != null);
            case "bytea" -> new ByteaNormalizer();
            case "time", "timetz" -> new TimeNormalizer();
            case "date", "timestamp", "timestamptz" -> new DateNormalizer(format.dateOrder());
            default ->
                NestedDateNormalizer.holdsDates(binding.type())
                        ? new NestedDateNormalizer(binding.type(), format.dateOrder() != null)
                        : null;
        };
    }

    /** The zone of times with no offset. Only names are taken: the server reads {@code +02:00} as west of Greenwich. */
    public static ZoneId zone(FormatSpec format) {
        String name = format.timeZoneOrDefault();
        if (name.equals("UTC")) {
            return ZoneOffset.UTC; // without loading the zone database
        }
        if (!ZoneId.getAvailableZoneIds().contains(name)) {
            throw new LoadException(
                    LoadReason.InvalidSpec,
                    "format.timeZone \"" + name + "\" is not a known time zone; use a name such as Europe/Berlin or"
                            + " UTC, or Etc/GMT-2 for a fixed offset of +02:00");
        }
        return ZoneId.of(name);
    }

    private static Normalizer ofColumnFormat(Binding binding, String format, ZoneId zone) {
        try {
            return switch (builtInName(binding.type())) {
                case "date", "timestamp", "timestamptz" ->
                    switch (format) {
                        case "epochSeconds" -> new EpochNormalizer(format, 1, zone);
                        case "epochMillis" -> new EpochNormalizer(format, 1000, zone);
                        default -> PatternNormalizer.ofDates(format);
                    };
                case "time", "timetz" -> PatternNormalizer.ofTimes(format);
                default ->
                    throw new IllegalArgumentException("only dates, times and timestamps take one, and the column is "
                            + binding.type().name() + "; use an expression");
            };
        } catch (IllegalArgumentException e) {
            throw new LoadException(
                    LoadReason.InvalidSpec,
                    "The format \"" + format + "\" of column " + binding.column() + " can't be used: " + e.getMessage(),
                    e);
        }
    }

    private static String builtInName(ColumnType type) {
        return type.builtIn() ? type.name() : "";
    }
}
