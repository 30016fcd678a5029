package dev.loadjob.loader.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.loadjob.loader.pack.CopyRows;
import dev.loadjob.loader.pack.TextArrays;
import dev.loadjob.loader.plan.Binding;
import dev.loadjob.loader.plan.ColumnType;
import dev.loadjob.loader.plan.Expressions;
import dev.loadjob.loader.postgres.Planner;
import dev.loadjob.loader.postgres.Session;
import dev.loadjob.loader.postgres.Sql;
import dev.loadjob.loader.record.RecordBatch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/**
 * The query that works out a job's SQL over the fields of some records. Each field goes to the server as one array, in
 * a setting of the transaction, which costs it less than a temporary table with a row for each record.
 */
final class FieldQuery {
    private static final Set<String> INTEGERS = Set.of("int2", "int4", "int8");

    private final Expressions expressions;
    private final String setting;
    private final String beforeCount;
    private final String afterCount;

    FieldQuery(Expressions expressions) {
        this.expressions = expressions;
        // In the order of the values. Within a subquery a setting is read once, and not by the planner too.
        var columns = new ArrayList<String>();
        for (Binding input : expressions.inputs()) {
            columns.add("unnest((SELECT %s::text[])) AS %s".formatted(read(columns), Sql.identifier(input.column())));
        }
        columns.add("(SELECT %s) AS _file".formatted(read(columns)));
        columns.add("unnest((SELECT %s::bigint[])) AS _line".formatted(read(columns)));
        if (!expressions.reads(Expressions.RUN)) {
            columns.add("(SELECT %s::bigint) AS _run".formatted(read(columns)));
        }
        this.setting = Planner.USE_ANY_PLAN
                + "SELECT count(set_config('loadjob.value' || place, convert_from(value, 'UTF8'), true)) FROM (VALUES %s) v(place, value)"
                        .formatted(Sql.list(columns.size(), place -> "(" + place + ", ?::bytea)"));
        String results = expressions.expressions().stream()
                .map(expression -> ", " + asText(expression))
                .collect(joining());
        this.beforeCount = "SELECT " + StagingTable.RECORD + results + " FROM (SELECT generate_series(0, ";
        // Each piece of the user's SQL ends its line, in case it ends in a comment.
        this.afterCount = " - 1) AS " + StagingTable.RECORD + ", " + String.join(", ", columns) + ") fields"
                + (expressions.where() == null ? "" : " WHERE (" + expressions.where() + "\n)");
    }

    private static String read(List<String> earlier) {
        return "current_setting('loadjob.value" + earlier.size() + "')";
    }

    /** A number goes to an integer column as an assignment would put it there, since 1250.00 is no integer's text. */
    private static String asText(Expressions.Expression expression) {
        ColumnType type = expression.result().type();
        boolean integer = type.builtIn() && INTEGERS.contains(type.name());
        return "(" + expression.sql() + "\n)" + (integer ? "::" + type.name() : "") + "::text";
    }

    /** Gives the server the records' fields, and what the built-in names stand for. */
    void send(Session session, RecordBatch batch, CopyRows inputs, int[] records, String file, long run) {
        var values = new ArrayList<>(TextArrays.of(inputs, expressions.inputs().size(), records));
        values.add(UTF_8.encode(file));
        values.add(UTF_8.encode(expressions.mayRead(Expressions.LINE) ? lines(batch, records) : "{}"));
        if (!expressions.reads(Expressions.RUN)) {
            values.add(UTF_8.encode(Long.toString(run)));
        }
        session.query(setting, row -> true, values.toArray());
    }

    private static String lines(RecordBatch batch, int[] records) {
        return Arrays.stream(records)
                .mapToObj(record -> Long.toString(batch.line(record)))
                .collect(joining(",", "{", "}"));
    }

    /** For each record sent that {@code where} keeps: its place among them, and the expressions' results as text. */
    String over(int records) {
        return beforeCount + records + afterCount;
    }

    /** The same for a job with no expression, as one array of places, which costs both sides less than a row for each. */
    String placesOver(int records) {
        return "SELECT ARRAY(" + over(records) + ")";
    }
}
