package dev.loadjob.loader.format.delimited;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What the head of a file turned out to say.
 *
 * @param names a name for each field, empty where a field has none
 * @param row the header line, if there is one
 * @param firstLine where the records start
 * @param records the first of them, split by the file's delimiter
 */
record Header(List<String> names, @Nullable SampleRow row, long firstLine, Sample records) {
    /** Where the header is, or 0 if there is none. */
    long line() {
        return row == null ? 0 : row.line();
    }

    /** Whether the header has a space after each delimiter. */
    boolean spaced() {
        return row != null && row.spaced();
    }

    boolean hasUnnamedValues() {
        return IntStream.range(0, named())
                .filter(field -> names.get(field).isEmpty())
                .anyMatch(field -> records.valuesOf(field).findAny().isPresent());
    }

    FieldLayout layout(FieldLayout.Widths widths, boolean ignoresUnnamed) {
        int width = records.recordWidth(named(), names.size());
        return FieldLayout.of(names, width, widths, ignoresUnnamed, row == null ? List.of() : row.values());
    }

    /** How many fields there are up to the last that has a name. */
    private int named() {
        int named = names.size();
        while (named > 0 && names.get(named - 1).isEmpty()) {
            named--;
        }
        return named;
    }
}
