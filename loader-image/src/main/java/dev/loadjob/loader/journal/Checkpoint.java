package dev.loadjob.loader.journal;

import dev.loadjob.api.Rows;
import dev.loadjob.loader.record.Position;
import dev.loadjob.loader.record.StoredReject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one transaction adds to a file's {@link dev.loadjob.loader.plan.FileEntry}.
 *
 * @param rows what became of the records since the last checkpoint
 */
public record Checkpoint(
        String file,
        @Nullable String stamp,
        String mapping,
        Position position,
        long passedOver,
        boolean finished,
        Rows rows,
        List<StoredReject> rejects) {}
