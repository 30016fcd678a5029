package dev.loadjob.loader.plan;

import dev.loadjob.loader.record.Action;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * How the records of one file become rows.
 *
 * @param action what a record does unless an exit says otherwise
 * @param bindings the columns that get values, in the table's order
 * @param key what identifies a row; an insert can do without
 * @param width the cells of a record: its fields, then the results of the expressions
 * @param blankCell a cell that is always NULL, which stands in for the fields that the file lacks
 * @param newFields those that {@code extraFields: AddColumn} has yet to make columns for
 */
public record Mapping(
        Action action,
        List<Binding> bindings,
        @Nullable UniqueKey key,
        Expressions expressions,
        int width,
        OptionalInt blankCell,
        List<String> newFields) {

    /** The key's columns, in the key's order. A record that omits one of them has no key. */
    public List<Binding> keyBindings() {
        return key == null
                ? List.of()
                : key.columns().stream()
                        .flatMap(name -> bindings.stream()
                                .filter(binding -> binding.column().equals(name)))
                        .map(Binding::demanded)
                        .toList();
    }

    public boolean fills(Column column) {
        return bindings.stream().anyMatch(binding -> binding.column().equals(column.name()));
    }

    /** Whether the table has a unique key besides the one that records are matched by. */
    public boolean hasContestedColumns(TableShape table) {
        return key != null && !table.contestedColumns(key).isEmpty();
    }

    /** Whether an insert's duplicates can be found as a set. If not, the server's errors find them one by one. */
    public boolean findsDuplicates(TableShape table) {
        return key != null
                && table.readable()
                && table.mayStage()
                && !table.traits().mayAlterRows();
    }

    /** Whether the server could tell that packs were applied side by side, even when their keys differ. */
    public boolean needsFileOrder(TableShape table) {
        boolean numbersRows = table.columns().stream().anyMatch(column -> column.sequence() != null && !fills(column));
        return table.traits().linksRows() || (action.mayInsert() && numbersRows);
    }
}
