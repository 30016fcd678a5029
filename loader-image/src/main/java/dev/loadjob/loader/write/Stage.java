package dev.loadjob.loader.write;

import dev.loadjob.loader.pack.CopyRows;
import dev.loadjob.loader.plan.Binding;
import dev.loadjob.loader.plan.TableShape;
import dev.loadjob.loader.postgres.Session;
import dev.loadjob.loader.postgres.Sql;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/**
 * A temporary table that holds records for a statement to work on. It lasts until the transaction ends.
 *
 * <p>Its columns have the real names and types, so a value is read exactly as the target would read it, and an error
 * names the right column.
 */
final class Stage {
    /** The column with each record's index in its pack. */
    static final String RECORD = Sql.identifier("loadjob record");

    private static final int MOST_DELETED_ROWS = 5000;
    private static final AtomicLong COUNT = new AtomicLong();

    private final String name = "pg_temp.loadjob_stage_" + COUNT.incrementAndGet();
    private final String creation;
    private final CopyTarget target = new CopyTarget(name, true);
    private final AtomicLong rowsSinceTruncation = new AtomicLong();

    /** A stage for some of a table's columns. */
    Stage(List<Binding> bindings, TableShape table) {
        this(bindings, binding -> table.column(binding.column()).declaration());
    }

    Stage(List<Binding> bindings, Function<Binding, String> declaration) {
        var columns = new StringBuilder();
        bindings.forEach(binding -> columns.append(Sql.identifier(binding.column()))
                .append(' ')
                .append(declaration.apply(binding))
                .append(", "));
        creation = "CREATE TEMP TABLE IF NOT EXISTS %s (%s%s integer) ON COMMIT DROP;".formatted(name, columns, RECORD);
    }

    String name() {
        return name;
    }

    /** Makes the stage hold just these records. */
    void fill(Session session, CopyRows rows, int[] records) {
        fill(session, rows, records, "");
    }

    /** The same, with statements that go in the same round trip. */
    void fill(Session session, CopyRows rows, int[] records, String first) {
        session.execute(first + creation + emptying(session, records.length));
        target.copy(session, rows, records);
    }

    /**
     * Under a savepoint, each TRUNCATE leaves catalog rows that slow the rest of the transaction. Deleted rows slow it
     * too, but only until the next TRUNCATE.
     */
    private String emptying(Session session, int incoming) {
        if (session.isNested() && rowsSinceTruncation.addAndGet(incoming) <= MOST_DELETED_ROWS) {
            return "DELETE FROM " + name + " WHERE true";
        }
        rowsSinceTruncation.set(incoming);
        return "TRUNCATE " + name;
    }

    void add(Session session, CopyRows rows, int[] records) {
        session.execute(creation);
        target.copy(session, rows, records);
    }
}
