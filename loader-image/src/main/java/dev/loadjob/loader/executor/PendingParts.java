package dev.loadjob.loader.executor;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;

/** The parts of files that a pipeline has been given and has yet to commit, in order. Any thread may use it. */
public final class PendingParts {
    private final Deque<PackPart> parts = new ArrayDeque<>();
    private long committed;

    synchronized void add(PackPart part) {
        parts.add(part);
    }

    synchronized void removeFirst() {
        parts.removeFirst();
        committed++;
    }

    /** How many parts the pipeline has been given in all. */
    public synchronized long submitted() {
        return committed + parts.size();
    }

    /** How many of those it has committed whole. */
    public synchronized long committed() {
        return committed;
    }

    /** The hashes after the first record of their files, which the journal may not have yet. */
    public synchronized Set<Long> firstHeads() {
        var heads = new HashSet<Long>();
        for (PackPart part : parts) {
            if (!part.heads().isEmpty()) {
                heads.add(part.heads().get(0));
            }
        }
        return heads;
    }
}
