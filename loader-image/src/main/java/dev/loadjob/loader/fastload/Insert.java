package dev.loadjob.loader.fastload;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The INSERT that maps fields to columns.
 *
 * @param columns empty when it names none
 * @param values empty for {@code table.*}
 */
record Insert(int line, TableName table, List<String> columns, List<Value> values) {
    private static final Map<String, String> PATTERN_LETTERS = Map.ofEntries(
            Map.entry("YYYY", "yyyy"),
            Map.entry("Y4", "yyyy"),
            Map.entry("YY", "yy"),
            Map.entry("MMMM", "MMMM"),
            Map.entry("MMM", "MMM"),
            Map.entry("M3", "MMM"),
            Map.entry("MM", "MM"),
            Map.entry("DDD", "DDD"),
            Map.entry("DD", "dd"),
            Map.entry("HH", "HH"),
            Map.entry("MI", "mm"),
            Map.entry("SS", "ss"),
            Map.entry("B", " "));
    private static final Pattern FORMAT_PART =
            Pattern.compile("\\G(?:YYYY|Y4|YY|M{2,4}|M3|D{2,3}|HH|MI|SS|B|S\\(([1-6])\\)|[-/.:, ])");

    /** {@code :field}, perhaps with the pattern in which it spells a date. */
    record Value(String field, int line, @Nullable String pattern) {}

    static Insert read(Statement statement, @Nullable String defaultSchema, Notes notes) {
        statement.accept("INTO");
        TableName table = TableName.read(statement, defaultSchema);
        List<String> columns = List.of();
        List<Value> values = List.of();
        if (!table.allColumns()) {
            if (statement.accept("(") && !statement.at(":")) {
                columns = statement.listOf(statement::name);
            }
            if (!statement.at(":")) {
                statement.expect("VALUES");
                statement.expect("(");
            }
            values = statement.listOf(() -> readValue(statement, notes));
        }
        if (!columns.isEmpty() && columns.size() != values.size()) {
            throw statement.error("INSERT has %d columns and %d values.".formatted(columns.size(), values.size()));
        }
        return new Insert(statement.firstLine(), table, columns, values);
    }

    /** {@code :field [(attribute, ...)]...} */
    private static Value readValue(Statement statement, Notes notes) {
        int line = statement.line();
        if (!statement.accept(":")) {
            throw statement.error("only :field values can be converted: take this one out, and give it to the job as"
                    + " a columns[].expression.");
        }
        String field = statement.name();
        String pattern = null;
        for (int depth = 0; depth > 0 || statement.at("("); ) {
            if (statement.accept("FORMAT")) {
                String format = statement.text();
                pattern = patternOf(format);
                if (pattern == null) {
                    notes.add(line, "FORMAT '" + format + "' is left out: give the column a format or an expression.");
                }
            } else {
                Token token = statement.next(")");
                depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
            }
        }
        return new Value(field, line, pattern);
    }

    /** A Teradata date or time format as a {@code columns[].format}. Null if it is of another kind. */
    private static @Nullable String patternOf(String format) {
        var pattern = new StringBuilder();
        int end = 0;
        for (Matcher part = FORMAT_PART.matcher(format.toUpperCase(Locale.ROOT)); part.find(); end = part.end()) {
            pattern.append(
                    part.group(1) != null
                            ? "S".repeat(Integer.parseInt(part.group(1)))
                            : PATTERN_LETTERS.getOrDefault(part.group(), part.group()));
        }
        return end == format.length() && pattern.chars().anyMatch(Character::isLetter) ? pattern.toString() : null;
    }
}
