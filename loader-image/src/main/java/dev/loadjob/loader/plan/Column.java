package dev.loadjob.loader.plan;

import org.jspecify.annotations.Nullable;

/**
 * A column of the target table.
 *
 * @param declaration its type and collation as SQL, to declare a column that takes and compares values alike
 * @param hasDefault whether the server supplies a value when the load gives none
 * @param generated whether the server computes it, so that it can't be loaded
 * @param bytewise whether its collation calls two strings equal only when their bytes are
 * @param sequence the sequence that its default draws on, as SQL
 */
public record Column(
        String name,
        String declaration,
        ColumnType type,
        boolean notNull,
        boolean hasDefault,
        boolean generated,
        boolean bytewise,
        @Nullable String sequence) {}
