package dev.loadjob.loader.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.loadjob.loader.pack.CopyRows;
import dev.loadjob.loader.plan.Binding;
import dev.loadjob.loader.plan.Column;
import dev.loadjob.loader.plan.TableShape;
import dev.loadjob.loader.postgres.Session;
import dev.loadjob.loader.postgres.Sql;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;

/**
 * A temporary table that holds records for a statement to work on. It lasts until the transaction ends.
 *
 * <p>Its columns have the real names and types, so a value is read exactly as the target would read it, and an error
 * names the right column. It is named after its purpose and definition, so all files of a load share one.
 */
public final class StagingTable {
    /** The column with each record's index in its pack. */
    static final String RECORD = Sql.identifier("loadjob record");

    /** The column with a bit for each of the mapping's bindings, which is set if the record omits it. */
    static final String OMITTED = Sql.identifier("loadjob omitted");

    /** The server's limit, less those two. A wider stage is two tables, joined. */
    private static final int MOST_COLUMNS = 1598;

    private static final int MOST_DELETED_ROWS = 5000;
    private static final int MOST_LEFT_BETWEEN_PACKS = 400;

    private final String purpose;
    private final Map<String, String> declarations;
    private final List<String> filled;
    private final CopyRows.Suffix suffix;
    private final List<String> tables = new ArrayList<>();
    private final List<CopyTarget> targets = new ArrayList<>();
    private final String creation;
    private final String truncation;

    /**
     * A stage with these columns.
     *
     * @param declarations each column's type, by its name
     * @param filled the columns of the rows that it is given
     */
    StagingTable(String purpose, Map<String, String> declarations, List<String> filled, CopyRows.Suffix suffix) {
        this.purpose = purpose;
        this.declarations = declarations;
        this.filled = filled;
        this.suffix = suffix;
        List<String> names = List.copyOf(declarations.keySet());
        var statements = new StringBuilder();
        for (int from = 0; from == 0 || from < names.size(); from += MOST_COLUMNS) {
            List<String> part = names.subList(from, Math.min(names.size(), from + MOST_COLUMNS));
            CopyRows.Suffix ending = from == 0 ? suffix : CopyRows.Suffix.INDEX;
            String definition = part.stream()
                            .map(name -> Sql.identifier(name) + " " + declarations.get(name) + ", ")
                            .collect(joining())
                    + RECORD
                    + (from == 0 ? " integer" : " integer UNIQUE")
                    + (ending == CopyRows.Suffix.INDEX ? "" : ", " + OMITTED + " bytea");
            String table = "pg_temp.loadjob_" + purpose + "_" + digest(definition);
            String create = "CREATE TEMP TABLE IF NOT EXISTS %s (%s) ON COMMIT DROP;".formatted(table, definition);
            statements.append(create);
            tables.add(table);
            targets.add(new CopyTarget(table, create, filled, Set.copyOf(part)::contains, ending));
        }
        this.creation = statements.toString();
        this.truncation = creation + "TRUNCATE " + String.join(", ", tables);
    }

    /** A stage for keys. */
    static StagingTable ofKeys(String purpose, TableShape table, List<Binding> key) {
        List<Column> columns = Binding.columns(key).stream().map(table::column).toList();
        return new StagingTable(
                purpose, declare(columns, Column::declaration), Binding.columns(key), CopyRows.Suffix.INDEX);
    }

    /** A stage for some of the columns of rows that have these bindings. */
    static StagingTable ofSome(String purpose, TableShape table, List<String> some, List<Binding> bindings) {
        List<Column> columns = some.stream().map(table::column).toList();
        return new StagingTable(
                purpose,
                declare(columns, Column::nullableDeclaration),
                Binding.columns(bindings),
                CopyRows.Suffix.INDEX);
    }

    /** A purpose for a stage that keeps its records, and so can't be shared with a job's other tables. */
    static String purposeFor(String purpose, TableShape table) {
        return purpose + "_" + digest(table.name());
    }

    /** A name for any other temporary object that serves one table. */
    static String temporaryName(String purpose, TableShape table) {
        return "pg_temp.loadjob_" + purposeFor(purpose, table);
    }

    private static String digest(String text) {
        return Long.toHexString(UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).getLeastSignificantBits());
    }

    /** A stage for rows. It has every column, whichever of them a file fills. */
    static StagingTable ofRows(TableShape table, List<Binding> bindings, boolean withOmissions) {
        return new StagingTable(
                "rows",
                declare(table.loadable(), withOmissions ? Column::nullableDeclaration : Column::declaration),
                Binding.columns(bindings),
                withOmissions ? CopyRows.Suffix.INDEX_AND_OMISSIONS : CopyRows.Suffix.INDEX);
    }

    private static Map<String, String> declare(List<Column> columns, Function<Column, String> declaration) {
        var declarations = new LinkedHashMap<String, String>();
        columns.forEach(column -> declarations.put(column.name(), declaration.apply(column)));
        return declarations;
    }

    /** The same tables, for rows that have other columns. */
    StagingTable filledWith(List<Binding> bindings) {
        return new StagingTable(purpose, declarations, Binding.columns(bindings), suffix);
    }

    boolean hasOmissions() {
        return suffix == CopyRows.Suffix.INDEX_AND_OMISSIONS;
    }

    /** The records as SQL for a FROM clause, to be followed by an alias. */
    String name() {
        if (tables.size() == 1 && filled.containsAll(declarations.keySet())) {
            return tables.get(0);
        }
        String from = tables.get(0)
                + tables.stream()
                        .skip(1)
                        .map(table -> " JOIN " + table + " USING (" + RECORD + ")")
                        .collect(joining());
        return "(SELECT %s%s%s FROM %s)"
                .formatted(
                        filled.stream()
                                .filter(declarations::containsKey)
                                .map(name -> Sql.identifier(name) + ", ")
                                .collect(joining()),
                        RECORD,
                        hasOmissions() ? ", " + OMITTED : "",
                        from);
    }

    /** The table of a narrow stage, with all its columns, whichever of them these rows fill. */
    String table() {
        return tables.get(0);
    }

    /** Makes the stage hold just these records. */
    void fill(Session session, CopyRows rows, int[] records) {
        fill(session, rows, records, "");
    }

    /** The same, with statements that go in the same round trip. */
    void fill(Session session, CopyRows rows, int[] records, String first) {
        session.execute(first + emptying(session, records.length));
        copy(session, rows, records);
    }

    /**
     * Under a savepoint, each TRUNCATE leaves catalog rows that slow the rest of the transaction. Deleted rows slow it
     * too, but only until the next TRUNCATE.
     */
    private String emptying(Session session, int incoming) {
        long used = session.stagedRows().getOrDefault(truncation, 0L);
        boolean deletes = session.isNested() && used <= MOST_DELETED_ROWS;
        session.stagedRows().put(truncation, (deletes ? used : 0) + incoming);
        return deletes
                ? tables.stream()
                        .map(table -> "DELETE FROM " + table + " WHERE true")
                        .collect(joining(";", creation, ""))
                : truncation;
    }

    /**
     * Clears the stages between two packs of one transaction. Outside the packs' savepoints, the server truncates the
     * transaction's own tables in place and keeps no trace, so the last pack is as quick as the first.
     */
    public static void clearAll(Session session) {
        session.stagedRows().replaceAll((truncation, rows) -> {
            if (rows <= MOST_LEFT_BETWEEN_PACKS) {
                return rows;
            }
            session.execute(truncation);
            return 0L;
        });
    }

    /** Adds a range's records, less those that the server can't read. The stage exists even if that leaves none. */
    void addReadable(Session session, CopyRows rows, int from, int to) {
        session.execute(creation);
        Bisector.eachReadable(session, from, to, rows::has, records -> copy(session, rows, records));
    }

    void add(Session session, CopyRows rows, int[] records) {
        session.execute(creation);
        copy(session, rows, records);
    }

    private void copy(Session session, CopyRows rows, int[] records) {
        targets.forEach(target -> target.copy(session, rows, records));
    }
}
