package dev.loadjob.loader.engine;

import dev.loadjob.loader.executor.Destination;
import dev.loadjob.loader.journal.JobJournal;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.source.SourceFile;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/**
 * An attempt's part in its run. As it is written here the loader has all of it, and asks nobody. A {@link SharedRun}
 * has a part beside other loaders.
 */
class Sharing {
    /** Runs the attempt, from before it claims the journal. */
    void takePart(Runnable attempt) {
        attempt.run();
    }

    void claimed(JobJournal journal) {}

    /** Refuses a load whose result would depend on which loader comes first. */
    void check(List<ClaimedTable> tables, boolean writesOutput) {}

    /** The table's files that this loader is to go through. Each batch must be committed before the next is asked for. */
    Iterator<List<SourceFile>> batches(List<SourceFile> files, Destination destination, SplitFiles splits) {
        return Stream.of(splits.withParts(files)).filter(all -> !all.isEmpty()).iterator();
    }

    /** Does what only one loader may do at a time, with the journal as it stands now. */
    void exclusively(Runnable work) {
        work.run();
    }

    /** Keeps other loaders from adding to a run that has failed. */
    void stopOthers(LoadException fault) {}

    /** Takes a run's last step, after which no other loader adds to it. */
    void end(Runnable commit) {
        commit.run();
    }

    /** Returns once the run has succeeded, for which the last loader to get here takes these two steps. */
    void finish(Runnable prepare, Runnable commit) {
        prepare.run();
        commit.run();
    }
}
