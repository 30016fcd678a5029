package dev.loadjob.loader.journal;

import dev.loadjob.api.Mode;
import dev.loadjob.loader.postgres.Catalog;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A job's latest run. The table {@code jobs} explains each part. */
public record Run(
        String reloadToken,
        long number,
        String id,
        @Nullable Mode mode,
        boolean opened,
        boolean finished,
        List<String> numberedColumns,
        @Nullable String source,
        @Nullable String lastFile,
        List<String> filledColumns,
        @Nullable String snapshot,
        long orderedAt) {

    static final String COLUMNS = "*, " + Columns.micros("ordered_at") + " AS ordered_micros";

    static Run read(ResultSet row) throws SQLException {
        return new Run(
                row.getString("reload_token"),
                row.getLong("run"),
                row.getString("run_id"),
                Columns.mode(row),
                row.getBoolean("opened"),
                row.getBoolean("finished"),
                Catalog.strings(row, "numbered_columns"),
                row.getString("source"),
                row.getString("last_file"),
                Catalog.strings(row, "filled_columns"),
                row.getString("snapshot"),
                row.getLong("ordered_micros"));
    }

    /** Whether the job has been edited to load other files in place of this run's. */
    boolean isRedirectedBy(RunRequest request) {
        return source != null
                && !source.equals(request.source())
                && !request.files().contains(lastFile);
    }

    /** Whether the request is for the same kind of load. If not, a new run starts. */
    boolean isLike(RunRequest request) {
        return reloadToken.equals(request.reloadToken()) && (mode == null || mode == request.mode());
    }

    /**
     * Whether a loader carries this run on. A run lasts until it succeeds, whoever asks, so that its hooks run once and
     * its rejects count against one limit. It is given up only for a load of something else.
     *
     * @param filesRemain whether the source still has any of this run's files
     */
    boolean continuesAs(RunRequest request, BooleanSupplier filesRemain) {
        return id.equals(request.id()) || (!finished && (!opened || filesRemain.getAsBoolean()));
    }
}
