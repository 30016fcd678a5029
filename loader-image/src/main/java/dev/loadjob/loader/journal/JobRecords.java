package dev.loadjob.loader.journal;

import dev.loadjob.loader.postgres.ServerError;
import dev.loadjob.loader.postgres.Session;
import dev.loadjob.loader.record.StoredReject;
import java.util.List;
import java.util.function.Consumer;

/** All that is stored under a job's name, whichever tables it has loaded and whether or not they still exist. */
public record JobRecords(JournalSchema schema, String job) {

    public void forEachReject(Session session, Consumer<StoredReject> consumer) {
        try {
            keys(session).forEach(key -> new Rejects(schema, key).forEachCurrent(session, consumer));
        } catch (ServerError error) {
            throw schema.explain(session, error);
        }
    }

    /** Removes it all, after building any deferred indexes, and returns how many files are forgotten. */
    public long forget(Session session) {
        try {
            List<JobKey> keys = keys(session);
            return keys.isEmpty() ? 0 : session.atomically(() -> forget(session, keys));
        } catch (ServerError error) {
            throw schema.explain(session, error);
        }
    }

    private long forget(Session session, List<JobKey> keys) {
        // This row first: it waits for a running loader's commit, and refuses its next one.
        session.update(schema.sql("DELETE FROM @jobs WHERE job = ?"), job);
        for (JobKey key : keys) {
            var indexes = new DeferredIndexes(schema, key);
            indexes.pending(session).forEach(name -> indexes.restore(session, name));
        }
        session.update(schema.sql("DELETE FROM @rejects WHERE job = ?"), job);
        return session.update(schema.sql("DELETE FROM @journal WHERE job = ?"), job);
    }

    private List<JobKey> keys(Session session) {
        if (!schema.exists(session)) {
            return List.of();
        }
        return session.query(
                schema.sql("SELECT target FROM @jobs WHERE job = ? ORDER BY target"),
                row -> new JobKey(job, row.getString(1)),
                job);
    }
}
