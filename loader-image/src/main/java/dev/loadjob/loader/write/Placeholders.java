package dev.loadjob.loader.write;

import static java.util.stream.Collectors.joining;

import dev.loadjob.loader.plan.Column;
import dev.loadjob.loader.plan.TableShape;
import dev.loadjob.loader.plan.UniqueKey;
import dev.loadjob.loader.postgres.ForeignKey;
import dev.loadjob.loader.postgres.Planner;
import dev.loadjob.loader.postgres.ServerError;
import dev.loadjob.loader.postgres.Session;
import dev.loadjob.loader.postgres.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Gives rows that are about to be pruned other values in a unique column, which no row has and no record wants. No
 * other transaction ever sees them. Children that point to the value itself go along, and come back once a new row has it.
 */
final class Placeholders {
    private static final String VALUE = Sql.identifier("loadjob value");
    private static final String PLACEHOLDER = Sql.identifier("loadjob placeholder");
    private static final List<String> ALPHABETS =
            List.of("0123456789", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "abcdefghijklmnopqrstuvwxyz");
    private static final int SHIFTS = 25;

    /** The temporary table with the key, the value and the placeholder of each row that has got one in this column. */
    private record Moves(String table, String column) {}

    private final OwnedRows rows;
    private final TableShape table;
    private final UniqueKey key;
    private final List<ForeignKey> followers;
    private final List<Moves> made = new ArrayList<>();

    /** @param followers the foreign keys of the tables whose rows the job's own files decide */
    Placeholders(OwnedRows rows, List<ForeignKey> followers) {
        this.rows = rows;
        this.table = rows.plan().table();
        this.key = rows.plan().mapper().requiredKey();
        this.followers = followers;
    }

    /** The condition that a unique index may take two values for one, whether or not it ignores their case. */
    static String alike(String one, String other) {
        return "lower(" + one + "::text) = lower(" + other + "::text)";
    }

    /**
     * Tries one kind of placeholder after another, in any of the columns, and says whether no row is left in the way.
     *
     * @param inTheWay a condition over the row {@code t}, which a placeholder makes false
     * @param wanted a table with the values of the records
     */
    boolean replace(Session session, String inTheWay, List<String> columns, String wanted) {
        long left = rows.count(session, inTheWay);
        for (String column : columns) {
            for (String candidate : candidates(table.column(column), wanted)) {
                if (left > 0) {
                    left -= tryToMove(session, inTheWay, column, candidate, wanted);
                }
            }
        }
        return left == 0;
    }

    /** SQL over the row {@code t}. Shifting letters and digits keeps the form that a check may ask for. */
    private List<String> candidates(Column column, String wanted) {
        String name = Sql.identifier(column.name());
        String highest = "greatest((SELECT max(%1$s) FROM %2$s), (SELECT max(%1$s) FROM %3$s))"
                .formatted(name, table.ownRows(), wanted);
        Stream<String> values =
                switch (column.type().category() == 'S' ? "text" : column.type().name()) {
                    case "text" ->
                        Stream.concat(
                                Stream.of("md5(random()::text)"),
                                IntStream.rangeClosed(1, SHIFTS)
                                        .mapToObj(by -> "translate(t.%s::text, '%s', '%s')"
                                                .formatted(name, shifted(0), shifted(by))));
                    case "int2", "int4", "int8", "numeric" ->
                        Stream.of(highest + " + row_number() OVER ()", "-row_number() OVER ()");
                    case "date", "timestamp", "timestamptz" ->
                        Stream.of(highest + " + row_number() OVER () * interval '1 day'");
                    case "uuid" -> Stream.of("gen_random_uuid()");
                    default -> Stream.empty();
                };
        boolean mayBeNull = !column.notNull() && followersOf(column.name()).isEmpty();
        return Stream.concat(mayBeNull ? Stream.of("NULL") : Stream.empty(), values)
                .toList();
    }

    private static String shifted(int by) {
        return ALPHABETS.stream()
                .map(letters -> letters.substring(by % letters.length()) + letters.substring(0, by % letters.length()))
                .collect(joining());
    }

    /** Returns how many rows have got this placeholder: none if the table refuses it. */
    private long tryToMove(Session session, String inTheWay, String column, String candidate, String wanted) {
        var moves = new Moves(StagingTable.temporaryName("moves" + made.size(), table), column);
        String name = Sql.identifier(column);
        String unused = Stream.of(table.ownRows(), wanted)
                .map(source -> "NOT EXISTS (SELECT FROM %s o WHERE %s)"
                        .formatted(source, alike("o." + name, "s." + PLACEHOLDER)))
                .collect(joining(" AND "));
        String choice =
                "CREATE TEMP TABLE %s ON COMMIT DROP AS SELECT * FROM (SELECT %s, t.%s AS %s, (%s)::%s AS %s FROM %s t WHERE %s OFFSET 0) s WHERE %s"
                        .formatted(
                                moves.table(),
                                KeyedSql.of("t", key.columns()),
                                name,
                                VALUE,
                                candidate,
                                table.column(column).declaration(),
                                PLACEHOLDER,
                                rows.source(),
                                inTheWay,
                                unused);
        List<ForeignKey> children = followersOf(column);
        // One statement, since foreign keys are checked when it ends.
        String move = (children.isEmpty() ? "" : "WITH ")
                + Sql.list(
                        children.size(),
                        index -> "child%s AS (%s)".formatted(index, pointing(children.get(index), moves, PLACEHOLDER)))
                + " UPDATE %s t SET %s = s.%s FROM %s s WHERE %s"
                        .formatted(rows.target(), name, PLACEHOLDER, moves.table(), KeyedSql.sameKey(key));
        try {
            long moved = session.atomically(() -> {
                session.execute(choice + "; ANALYZE " + moves.table());
                return session.change(move);
            });
            made.add(moves);
            return moved;
        } catch (ServerError error) {
            if (!error.mayBlameRecord()) {
                throw error;
            }
            return 0;
        }
    }

    /** Gives the children their values again, where a row has taken those over. */
    void pointChildrenBack(Session session) {
        for (Moves moves : made) {
            for (ForeignKey child : followersOf(moves.column())) {
                String equality = child.equalities().get(child.parentColumns().indexOf(moves.column()));
                session.execute(Planner.USE_ANY_PLAN
                        + pointing(child, moves, VALUE)
                        + " AND EXISTS (SELECT FROM %s o WHERE o.%s %s s.%s)"
                                .formatted(table.ownRows(), Sql.identifier(moves.column()), equality, VALUE));
            }
        }
    }

    /** An update that gives the children of the moved rows one of the two values. */
    private String pointing(ForeignKey child, Moves moves, String value) {
        return "UPDATE %s c SET %s = s.%s FROM %s s JOIN %s t ON %s WHERE %s"
                .formatted(
                        child.child(),
                        Sql.identifier(child.columns().get(child.parentColumns().indexOf(moves.column()))),
                        value,
                        moves.table(),
                        table.ownRows(),
                        KeyedSql.sameKey(key),
                        child.matches("t", "c"));
    }

    /** The condition that the row {@code t} has got none. */
    String absent() {
        return made.stream()
                .map(moves -> " AND " + RowCondition.keyIn(moves.table(), key).opposite())
                .collect(joining("", "true", ""));
    }

    private List<ForeignKey> followersOf(String column) {
        return followers.stream()
                .filter(child -> child.parentColumns().contains(column))
                .toList();
    }
}
