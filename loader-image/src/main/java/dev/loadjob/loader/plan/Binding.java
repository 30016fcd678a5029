package dev.loadjob.loader.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where one column of the table gets its values.
 *
 * @param field which cell of a record holds the value
 * @param computed whether the server wrote the cell from an expression, so that no spelling of the file applies
 * @param required whether a NULL is sure to be refused, and so can be rejected without asking the server
 * @param format the column's own date pattern
 * @param nullIf the spellings of NULL: the column's own, or else the format's; null for the default
 */
public record Binding(
        String column,
        ColumnType type,
        int field,
        boolean computed,
        boolean required,
        @Nullable String format,
        @Nullable List<String> nullIf) {

    public Binding withField(int field) {
        return new Binding(column, type, field, computed, required, format, nullIf);
    }
}
