package dev.loadjob.loader.plan;

import dev.loadjob.api.UpsertSpec.Strategy;
import java.util.BitSet;

/** Remembers which of the latest records found their row, and from that picks the next pack's {@link WriteStrategy}. */
public final class UpsertHistory {
    private final Strategy strategy;
    private final int capacity;
    private final BitSet found = new BitSet();
    private long seen;
    private boolean lastPackFoundNone = true;

    /** How many packs in a row have changed a row with each record. */
    private long changingAll;

    /** How many must, for the next to be taken for one. A wrong guess writes a pack twice, so each makes this larger. */
    private long convincing = 1;

    private boolean updateFirst;
    private int switches;

    public UpsertHistory(Strategy strategy, int capacity) {
        this.strategy = strategy;
        this.capacity = capacity;
        this.updateFirst = strategy == Strategy.UpdateFirst;
    }

    /** Takes a committed pack's outcome: the records that had no row, those that had one, and how many changed it. */
    public void observe(BitSet absent, BitSet present, long updated) {
        var records = (BitSet) absent.clone();
        records.or(present);
        if (records.isEmpty()) {
            return;
        }
        for (int record = firstOfLatest(records); record >= 0; record = records.nextSetBit(record + 1)) {
            found.set((int) (seen++ % capacity), present.get(record));
        }
        lastPackFoundNone = present.isEmpty();
        boolean changedAll = updated == records.cardinality();
        convincing *= !changedAll && changingAll >= convincing ? 8 : 1;
        changingAll = changedAll ? changingAll + 1 : 0;
        long updates = found.cardinality();
        long inserts = Math.min(seen, capacity) - updates;
        if (strategy == Strategy.Heuristic && (updateFirst ? inserts > updates : updates > inserts)) {
            updateFirst = !updateFirst;
            switches++;
        }
    }

    private int firstOfLatest(BitSet records) {
        int first = records.length() - 1;
        for (int taken = 1; taken < capacity && records.previousSetBit(first - 1) >= 0; taken++) {
            first = records.previousSetBit(first - 1);
        }
        return first;
    }

    public WriteStrategy strategy() {
        if (updateFirst) {
            return changingAll >= convincing ? WriteStrategy.REWRITE : WriteStrategy.UPDATE;
        }
        return lastPackFoundNone && found.isEmpty() ? WriteStrategy.COPY : WriteStrategy.INSERT;
    }

    public int switches() {
        return switches;
    }
}
