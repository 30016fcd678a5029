package dev.loadjob.loader.plan;

import static java.util.stream.Collectors.toSet;

import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.record.LoadException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What the catalog says about the target table. Partitions count as part of it.
 *
 * @param name qualified and quoted for SQL
 * @param signature changes whenever a column's name or type does, or the table's storage, as with TRUNCATE
 * @param keys the primary key first
 * @param exclusiveColumns for each unique index and exclusion constraint, the columns that it looks at
 * @param constraintColumns the columns of each constraint and index, by its name
 * @param referencedBy the other tables whose foreign keys point here
 * @param readable whether the role can read every row
 * @param mayStage whether the role can create temporary tables
 */
public record TableShape(
        String name,
        String signature,
        Layout layout,
        List<Column> columns,
        List<UniqueKey> keys,
        List<Set<String>> exclusiveColumns,
        Map<String, String> constraintColumns,
        List<String> referencedBy,
        boolean readable,
        boolean mayStage,
        Traits traits) {

    /** Where a row that is inserted into the table is kept. */
    public enum Layout {
        /** In the table itself. Any inheritance children are tables of their own, as no unique index spans them. */
        PLAIN,
        PARTITIONED,
        /** In a chunk of TimescaleDB's, which is an inheritance child with the table's unique indexes. */
        HYPERTABLE,
        /** Wherever a trigger or rule puts it, which may be any of the table's inheritance children. */
        ROUTED
    }

    /**
     * What makes a row cost more than its bytes, or depend on other rows.
     *
     * @param triggers the user's own, enabled ones
     * @param rowTriggers whether one of them fires for each row
     * @param lateInsertTriggers whether one fires for each inserted row, but only once the statement has ended
     * @param checked whether anything but a column's type, NOT NULL and one unique key can refuse a row
     * @param rowSecurity whether policies apply to the role
     * @param replicated whether a standby or a publication follows the table
     */
    public record Traits(
            int indexes,
            int foreignKeys,
            int triggers,
            boolean rowTriggers,
            boolean lateInsertTriggers,
            boolean selfReferencing,
            boolean checked,
            boolean rowSecurity,
            boolean replicated) {

        /** Whether something other than a constraint may change or drop a row on its way in. */
        public boolean mayAlterRows() {
            return triggers > 0 || rowSecurity;
        }

        /** Whether one row's write may read or change other rows of the table. */
        public boolean linksRows() {
            return triggers > 0 || selfReferencing;
        }

        /** Whether nothing can tell that a row was never given values which a later record overwrites. */
        public boolean seesOnlyFinalValues() {
            return !checked && !mayAlterRows();
        }
    }

    /** Whether what was planned for the other holds for this one, though it may have been truncated. */
    @SuppressWarnings("ReferenceEquality") // the first equals of a record adds 5 ms to the start
    public boolean isLike(TableShape other) {
        return this == other
                || (columns.equals(other.columns)
                        && keys.equals(other.keys)
                        && traits.equals(other.traits)
                        && constraintColumns.equals(other.constraintColumns));
    }

    /** The same shape under another name, as that of a view which statements go through. */
    public TableShape named(String other) {
        return new TableShape(
                other,
                signature,
                layout,
                columns,
                keys,
                exclusiveColumns,
                constraintColumns,
                referencedBy,
                readable,
                mayStage,
                traits);
    }

    /** The shape of this copy of a table, if it had the foreign keys of the original. */
    public TableShape withForeignKeysOf(TableShape original) {
        var constraints = new HashMap<>(original.constraintColumns);
        constraints.putAll(constraintColumns);
        var all = new Traits(
                traits.indexes,
                original.traits.foreignKeys,
                traits.triggers,
                traits.rowTriggers,
                traits.lateInsertTriggers,
                original.traits.selfReferencing,
                original.traits.checked,
                traits.rowSecurity,
                traits.replicated);
        return new TableShape(
                name,
                signature,
                layout,
                columns,
                keys,
                exclusiveColumns,
                constraints,
                referencedBy,
                readable,
                mayStage,
                all);
    }

    public Column column(String name) {
        return columns.stream().filter(c -> c.name().equals(name)).findFirst().orElseThrow();
    }

    /** The columns that can be given values, in the table's order. */
    public List<Column> loadable() {
        return columns.stream().filter(column -> !column.generated()).toList();
    }

    /** The table as a statement's source or target. */
    public String ownRows() {
        return layout == Layout.PLAIN ? "ONLY " + name : name;
    }

    /** Throws unless a row can be found again where it was inserted. */
    public void requireOwnRows(String user) {
        if (layout == Layout.ROUTED) {
            throw new LoadException(
                    LoadReason.UnsupportedTable,
                    "%s has inheritance children and a trigger or rule that may route rows to them, where %s can't tell them apart; load a child, use Append, or make it a partitioned table."
                            .formatted(name, user));
        }
    }

    /** The columns besides this key's whose values one row can keep another from having. */
    public Set<String> contestedColumns(UniqueKey key) {
        return exclusiveColumns.stream()
                .flatMap(Set::stream)
                .filter(column -> !key.columns().contains(column))
                .collect(toSet());
    }
}
