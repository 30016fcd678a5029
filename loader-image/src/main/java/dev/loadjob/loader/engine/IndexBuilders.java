package dev.loadjob.loader.engine;

import dev.loadjob.loader.journal.DeferredIndexes;
import dev.loadjob.loader.postgres.Background;
import dev.loadjob.loader.postgres.Session;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Builds the deferred indexes side by side, one on each session. */
record IndexBuilders(DeferredIndexes indexes, List<Session> sessions, Scoreboard scoreboard) {

    void restoreAll() {
        Queue<String> pending = new ConcurrentLinkedQueue<>(indexes.pending(sessions.get(0)));
        if (pending.isEmpty()) {
            return;
        }
        scoreboard.doing("Building the deferred indexes.");
        Background.await(CompletableFuture.allOf(sessions.stream()
                .map(session -> Background.start("index-builder", () -> restoreFrom(pending, session)))
                .toArray(CompletableFuture<?>[]::new)));
    }

    private void restoreFrom(Queue<String> pending, Session session) {
        for (String name = pending.poll(); name != null; name = pending.poll()) {
            indexes.restore(session, name);
        }
    }
}
