package dev.loadjob.loader.pack.value;

import dev.loadjob.loader.plan.ColumnType;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Which types have an encoder. */
public final class ValueEncoders {
    private ValueEncoders() {}

    /** A new encoder, or null if values of the type always go as text. The zone is that of times with no offset. */
    public static @Nullable ValueEncoder of(ColumnType type, ZoneId zone) {
        ColumnType element = type.element();
        if (element != null) {
            ValueEncoder elements = isPlainArray(type) && element.element() == null ? of(element, zone) : null;
            return elements == null ? null : new ArrayEncoder(element.oid(), elements);
        }
        if (type.category() == 'E') {
            return new EnumEncoder(type.name(), type.labels());
        }
        if (!type.builtIn()) {
            return type.category() == 'S' && type.name().equals("citext") ? new TextEncoder(-1) : null;
        }
        return switch (type.name()) {
            case "int2" -> new IntegerEncoder(Short.BYTES, "smallint");
            case "int4" -> new IntegerEncoder(Integer.BYTES, "integer");
            case "int8" -> new IntegerEncoder(Long.BYTES, "bigint");
            case "float4" -> new FloatEncoder(Float.BYTES, "real");
            case "float8" -> new FloatEncoder(Double.BYTES, "double precision");
            case "numeric" -> new NumericEncoder(type.typmod());
            case "bool" -> new BooleanEncoder();
            case "text", "varchar", "bpchar", "json" -> new TextEncoder(type.typmod());
            case "jsonb" -> new JsonbEncoder();
            case "bytea" -> new ByteaEncoder();
            case "uuid" -> new UuidEncoder();
            case "date" -> new DateEncoder();
            case "time" -> new TimeEncoder();
            case "timestamp" -> new TimestampEncoder(null);
            case "timestamptz" -> new TimestampEncoder(zone);
            default -> null;
        };
    }

    /** int2vector and oidvector have elements too, but a spelling of their own. */
    private static boolean isPlainArray(ColumnType type) {
        return type.category() == 'A' && type.name().startsWith("_");
    }
}
