package dev.loadjob.loader.journal;

import dev.loadjob.api.Mode;
import dev.loadjob.api.Rows;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Reads the kinds of column that several of the journal's tables have. */
final class Columns {
    private Columns() {}

    /** SQL for a time as microseconds since 1970, or 0 for NULL. */
    static String micros(String column) {
        return "coalesce((extract(epoch FROM " + column + ") * 1000000)::bigint, 0)";
    }

    static @Nullable Mode mode(ResultSet row) throws SQLException {
        String mode = row.getString("mode");
        return mode == null ? null : Mode.valueOf(mode);
    }

    static Rows rows(ResultSet row, long pruned) throws SQLException {
        long inserted = row.getLong("inserted");
        long updated = row.getLong("updated");
        long unchanged = row.getLong("unchanged");
        long deleted = row.getLong("deleted");
        long skipped = row.getLong("skipped");
        long rejected = row.getLong("rejected");
        long read = inserted + updated + unchanged + deleted + skipped + rejected;
        return new Rows(read, inserted, updated, unchanged, deleted, skipped, rejected, pruned);
    }
}
