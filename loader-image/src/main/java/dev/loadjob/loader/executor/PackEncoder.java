package dev.loadjob.loader.executor;

import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.pack.Pack;
import dev.loadjob.loader.plan.Expressions;
import dev.loadjob.loader.postgres.Session;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.record.RecordBatch;
import dev.loadjob.loader.write.Evaluator;
import java.util.function.IntFunction;

/**
 * The records of a pack that are evaluated and encoded at present. That is all of them, unless they grow past the
 * pack's share of memory, or one lacks a field that it must have.
 */
public final class PackEncoder {
    private final Pack pack;
    private final RecordBatch batch;
    private final WritePath writePath;
    private final IntFunction<String> fileOf;
    private final long run;
    private final int bytesPerPack;
    private final int lengthAsRead;
    private int start;
    private int end;
    private double bytesPerRecord;

    /**
     * Starts empty, before the pack's first record.
     *
     * @param fileOf the name of a record's file
     */
    public PackEncoder(Pack pack, WritePath writePath, IntFunction<String> fileOf, long run, int bytesPerPack) {
        this.pack = pack;
        this.batch = pack.batch();
        this.writePath = writePath;
        this.fileOf = fileOf;
        this.run = run;
        this.bytesPerPack = bytesPerPack;
        this.lengthAsRead = batch.length();
        pack.fillBlanks(writePath.mapping());
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    public boolean isLast() {
        return end == batch.size();
    }

    /** How much of a pack's bytes each of its records needs, with its computed values and encoded. */
    public double bytesPerRecord() {
        return bytesPerRecord;
    }

    /** Moves on to the next records of a job that has no SQL for them. There may be none. */
    public void encodeNext() {
        encodeUpTo(batch.size());
    }

    /** Moves on to the next records. There may be none. */
    public void prepareNext(Session session) {
        Evaluator evaluator = writePath.evaluator();
        if (evaluator == null) {
            encodeNext();
            return;
        }
        batch.setLength(lengthAsRead);
        // The server works out every result that it is asked for, also those that there is no room for.
        int to = end == start ? batch.size() : Math.min(batch.size(), end + 2 * (end - start));
        int evaluated = end;
        int wanted;
        do {
            wanted = writePath.mapping().expressions().mayRead(Expressions.FILE) ? endOfFile(evaluated, to) : to;
            int room = bytesPerPack - (batch.length() - lengthAsRead);
            evaluated = evaluator.evaluate(session, pack, fileOf.apply(evaluated), run, evaluated, wanted, room);
        } while (evaluated == wanted && evaluated < to && batch.length() - lengthAsRead < bytesPerPack);
        encodeUpTo(evaluated);
    }

    private int endOfFile(int from, int limit) {
        String file = fileOf.apply(from);
        int record = from;
        while (record < limit && fileOf.apply(record).equals(file)) {
            record++;
        }
        return record;
    }

    /** Moves on to the next records, or throws if the first of them lacks a field. It must not be the last portion. */
    public void advance(Session session) {
        prepareNext(session);
        if (end == start) {
            throw new LoadException(
                    LoadReason.MissingField,
                    "In %s, the record at line %s has no key for \"%s\", and format.missingFields is Fail; add the key, or set it to Default or Null."
                            .formatted(
                                    fileOf.apply(end),
                                    batch.line(end),
                                    pack.lacking(end).orElseThrow()));
        }
    }

    private void encodeUpTo(int evaluated) {
        start = end;
        boolean inOrder = writePath.mapping().needsFileOrder(writePath.table());
        end = pack.encode(writePath.mapping(), start, evaluated, 2 * bytesPerPack, inOrder);
        if (end > start) {
            double results = (double) (batch.length() - lengthAsRead) / (evaluated - start);
            double encoded = pack.encodedBytes() / 2.0 / (end - start);
            // Exits have added their values to what was read.
            double read = lengthAsRead / 2.0 / batch.size();
            bytesPerRecord = Math.max(results, Math.max(encoded, read));
        }
    }
}
