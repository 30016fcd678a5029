package dev.loadjob.loader.plan;

import dev.loadjob.api.Rows;
import dev.loadjob.loader.record.Position;
import org.jspecify.annotations.Nullable;

/**
 * The journal's account of one file.
 *
 * @param stamp the file's size and ETag or time when it was last read
 * @param mapping the fingerprint of the settings under which it was last read
 * @param position the end of what is committed
 * @param passedOver the number of the last record that {@code records.from} left unloaded before that, or 0
 * @param finished whether the position was then the end of the file
 * @param firstRun the run that last began at the file's start
 * @param run the run that last moved the position
 * @param rows what that run did with the file's records
 */
public record FileEntry(
        String file,
        @Nullable String stamp,
        String mapping,
        Position position,
        long passedOver,
        boolean finished,
        long firstRun,
        long run,
        Rows rows) {}
