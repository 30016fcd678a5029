package dev.loadjob.loader.format.text;

import dev.loadjob.loader.record.RecordBatch;

/** Splits the lines of one text format into records. */
public interface RecordScanner {
    /**
     * Adds the window's next record to its batch.
     *
     * @return false, having added nothing, if the record runs past the window's limit
     */
    boolean scan(Window window);

    /** Called when the batch has all its raw bytes, after which values that had to be rewritten can be added. */
    void finish(RecordBatch batch);
}
