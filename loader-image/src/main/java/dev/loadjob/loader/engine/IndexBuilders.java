package dev.loadjob.loader.engine;

import dev.loadjob.loader.journal.DeferredIndexes;
import dev.loadjob.loader.postgres.Background;
import dev.loadjob.loader.postgres.Session;
import dev.loadjob.loader.postgres.SessionPool;
import dev.loadjob.loader.report.ReportCollector;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/** Builds the deferred indexes side by side, one on each session. */
record IndexBuilders(DeferredIndexes indexes, SessionPool sessions, ReportCollector collector) {
    /** Tells the report which of the job's own are dropped, and returns all that are to be built. */
    static List<DeferredIndexes.Index> pending(DeferredIndexes indexes, Session session, ReportCollector collector) {
        List<DeferredIndexes.Index> pending = indexes.pending(session);
        collector.indexesPending(pending.stream()
                .filter(index -> index.owner().job().equals(indexes.job()))
                .map(DeferredIndexes.Index::name)
                .toList());
        return pending;
    }

    void restoreAll() {
        var pending = new ConcurrentLinkedQueue<>(pending(indexes, sessions.first(), collector));
        if (pending.isEmpty()) {
            return;
        }
        collector.doing("Building the deferred indexes.");
        Background.await(CompletableFuture.allOf(
                Stream.generate(() -> Background.start("index-builder", () -> restoreFrom(pending)))
                        .limit(sessions.size())
                        .toArray(CompletableFuture<?>[]::new)));
    }

    private void restoreFrom(Queue<DeferredIndexes.Index> pending) {
        Stream.generate(pending::poll)
                .takeWhile(Objects::nonNull)
                .forEach(index -> sessions.lend(session -> {
                    indexes.restore(session, index);
                    collector.indexRestored(index.name());
                    return index;
                }));
    }
}
