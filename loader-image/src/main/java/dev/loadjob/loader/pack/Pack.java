package dev.loadjob.loader.pack;

import dev.loadjob.api.FormatSpec;
import dev.loadjob.loader.plan.Mapping;
import dev.loadjob.loader.plan.TableShape;
import dev.loadjob.loader.record.Action;
import dev.loadjob.loader.record.Flaw;
import dev.loadjob.loader.record.RecordBatch;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** A batch of records with their values encoded for COPY. Its buffers are reused, so they bound a load's memory. */
public final class Pack {
    private final FormatSpec format;
    private final RecordBatch batch = new RecordBatch();
    private final CopyRows rows = new CopyRows();
    private final CopyRows keys = new CopyRows();
    private @Nullable Encoders encoders;
    private boolean keysEncoded;
    private @Nullable KeySet keySet;

    private record Encoders(Mapping mapping, RowEncoder rows, RowEncoder keys) {}

    public Pack(FormatSpec format) {
        this.format = format;
    }

    public RecordBatch batch() {
        return batch;
    }

    /** Encodes the batch as it now stands. */
    public void encode(Mapping mapping) {
        if (encoders == null || !encoders.mapping().equals(mapping)) {
            encoders = new Encoders(
                    mapping, new RowEncoder(mapping.bindings(), format), new RowEncoder(mapping.keyBindings(), format));
        }
        encoders.rows().encode(batch, rows);
        keysEncoded = false;
        keySet = null;
    }

    public Mapping mapping() {
        return encoders().mapping();
    }

    /** Every mapped column. */
    public CopyRows rows() {
        return rows;
    }

    /** The key's columns alone, so that a record's key can be known even when another of its values is bad. */
    public CopyRows keys() {
        if (!keysEncoded) {
            encoders().keys().encode(batch, keys);
            keysEncoded = true;
        }
        return keys;
    }

    public KeySet keySet(TableShape table) {
        if (keySet == null) {
            keySet = KeySet.of(this, table);
        }
        return keySet;
    }

    public Action action(int record) {
        return Objects.requireNonNullElse(batch.action(record), mapping().action());
    }

    /** Why the record is rejected without asking the server, if it is. */
    public @Nullable Flaw flaw(int record) {
        if (!batch.isLive(record)) {
            return batch.flaw(record);
        }
        return (action(record) == Action.DELETE ? keys() : rows).flaw(record);
    }

    /** Whether its flaws would take much memory, so that few such packs may be written at once. */
    public boolean hasManyFlaws() {
        return rows.refused() >= RecordBatch.MANY_FLAWS;
    }

    /** Whether every record has a row to send. */
    public boolean isFlawless() {
        return batch.allLive() && rows.refused() == 0;
    }

    public static int[] all(int from, int to) {
        int[] records = new int[to - from];
        for (int i = 0; i < records.length; i++) {
            records[i] = from + i;
        }
        return records;
    }

    /** The records of a range that pass a test, in order. */
    public static int[] select(int from, int to, IntPredicate test) {
        int[] records = new int[to - from];
        int count = 0;
        for (int record = from; record < to; record++) {
            if (test.test(record)) {
                records[count++] = record;
            }
        }
        return count == records.length ? records : Arrays.copyOf(records, count);
    }

    private Encoders encoders() {
        return Objects.requireNonNull(encoders, "not encoded");
    }
}
