package dev.loadjob.loader.pack;

import dev.loadjob.loader.plan.Binding;
import dev.loadjob.loader.plan.TableShape;
import java.util.BitSet;
import java.util.List;

/**
 * The rows that a pack may touch, as hashes of their keys. Equal keys always have equal hashes; a collision only makes
 * a pack wait or take another round.
 */
public final class KeySet {
    /** For a pack that only inserts. The table's indexes show its conflicts, so it needs no keys of its own. */
    public static final KeySet INSERTS = new KeySet(new long[0], true);

    /** For a pack whose keys only the server can compare, or whose order the table can notice. */
    public static final KeySet UNKNOWN = new KeySet(new long[0], true);

    /** An open-addressed table, in which zero marks a free slot. */
    private final long[] slots;

    private final boolean repeats;

    private KeySet(long[] slots, boolean repeats) {
        this.slots = slots;
        this.repeats = repeats;
    }

    static KeySet of(Pack pack, TableShape table) {
        List<Binding> key = pack.mapping().keyBindings();
        boolean comparable = key.stream()
                .allMatch(binding -> RowEncoder.equalWhenBytesAre(binding.type())
                        && table.column(binding.column()).bytewise());
        if (key.isEmpty() || !comparable || !pack.keys().binary()) {
            return UNKNOWN;
        }
        CopyRows keys = pack.keys();
        BitSet unchanged = pack.unchanged();
        int size = pack.batch().size();
        long[] slots = new long[Integer.highestOneBit(size - unchanged.cardinality() + 1) * 4];
        boolean repeats = false;
        for (int record = unchanged.nextClearBit(0); record < size; record = unchanged.nextClearBit(record + 1)) {
            if (keys.has(record)) {
                long hash = keys.hash(record) | 1;
                int slot = slotOf(slots, hash);
                repeats |= slots[slot] != 0;
                slots[slot] = hash;
            }
        }
        return new KeySet(slots, repeats);
    }

    public boolean isKnown() {
        return slots.length > 0;
    }

    /** Whether two of the pack's records may have one key. */
    public boolean mayRepeat() {
        return repeats;
    }

    /** Whether a pack with these keys must wait for an earlier one with those. */
    public boolean mayOverlap(KeySet other) {
        if (this == INSERTS) {
            return other == UNKNOWN;
        }
        if (!isKnown() || !other.isKnown()) {
            return true;
        }
        for (long hash : slots) {
            if (hash != 0 && other.slots[slotOf(other.slots, hash)] != 0) {
                return true;
            }
        }
        return false;
    }

    /** The slot that holds the hash, or else the free one that would. */
    private static int slotOf(long[] slots, long hash) {
        int mask = slots.length - 1;
        int slot = (int) (hash >>> 40) & mask;
        while (slots[slot] != 0 && slots[slot] != hash) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }
}
