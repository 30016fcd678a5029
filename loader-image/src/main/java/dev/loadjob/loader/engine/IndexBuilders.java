package dev.loadjob.loader.engine;

import dev.loadjob.loader.journal.DeferredIndexes;
import dev.loadjob.loader.postgres.Session;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Builds the deferred indexes side by side, one on each session. */
record IndexBuilders(DeferredIndexes indexes, List<Session> sessions, Scoreboard scoreboard) {

    void restoreAll() {
        Queue<String> pending = new ConcurrentLinkedQueue<>(indexes.pending(sessions.get(0)));
        if (pending.isEmpty()) {
            return;
        }
        scoreboard.doing("Building the deferred indexes.");
        CompletableFuture<?>[] builders = sessions.stream()
                .map(session -> CompletableFuture.runAsync(
                        () -> restoreFrom(pending, session), task -> new Thread(task, "index-builder").start()))
                .toArray(CompletableFuture<?>[]::new);
        try {
            CompletableFuture.allOf(builders).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private void restoreFrom(Queue<String> pending, Session session) {
        for (String name = pending.poll(); name != null; name = pending.poll()) {
            indexes.restore(session, name);
        }
    }
}
