package dev.loadjob.loader.journal;

import dev.loadjob.api.Rows;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** A job's latest run, as a loader finds it on taking the job over. The table {@code jobs} explains each part. */
public record Run(
        long epoch,
        long commits,
        String reloadToken,
        long number,
        String id,
        boolean opened,
        boolean finished,
        long pruned,
        boolean leftRows,
        List<String> numberedColumns) {

    static Run read(ResultSet row) throws SQLException {
        return new Run(
                row.getLong("epoch"),
                row.getLong("commits"),
                row.getString("reload_token"),
                row.getLong("run"),
                row.getString("run_id"),
                row.getBoolean("opened"),
                row.getBoolean("finished"),
                row.getLong("pruned"),
                row.getBoolean("left_rows"),
                List.of((String[]) row.getArray("numbered_columns").getArray()));
    }

    /**
     * Whether a loader with these orders carries this run on. An unfinished run is carried on whoever asks, so that its
     * hooks run once and its rejects count against one limit.
     */
    boolean continuesAs(String runId, String token) {
        return reloadToken.equals(token) && (!finished || id.equals(runId));
    }

    public Run asOpened(boolean leftRows) {
        return new Run(epoch, commits, reloadToken, number, id, true, finished, pruned, leftRows, numberedColumns);
    }

    public Run asFinished(long pruned, boolean leftRows) {
        return new Run(epoch, commits, reloadToken, number, id, opened, true, pruned, leftRows, List.of());
    }

    public Run withNumberedColumns(List<String> numberedColumns) {
        return new Run(epoch, commits, reloadToken, number, id, opened, finished, pruned, leftRows, numberedColumns);
    }

    Run withId(String id) {
        return new Run(epoch, commits, reloadToken, number, id, opened, finished, pruned, leftRows, numberedColumns);
    }

    Run after(Rows pack) {
        boolean leftRows =
                pack.deleted() == 0 && (this.leftRows || pack.inserted() + pack.updated() + pack.unchanged() > 0);
        return new Run(epoch, commits, reloadToken, number, id, opened, finished, pruned, leftRows, numberedColumns);
    }

    Run committed() {
        return new Run(
                epoch, commits + 1, reloadToken, number, id, opened, finished, pruned, leftRows, numberedColumns);
    }
}
