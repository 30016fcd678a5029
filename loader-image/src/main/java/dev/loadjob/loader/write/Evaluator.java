package dev.loadjob.loader.write;

import dev.loadjob.loader.pack.CopyRows;
import dev.loadjob.loader.pack.Pack;
import dev.loadjob.loader.pack.RowEncoder;
import dev.loadjob.loader.plan.Expressions;
import dev.loadjob.loader.plan.TablePlan;
import dev.loadjob.loader.postgres.ServerError;
import dev.loadjob.loader.postgres.Session;
import dev.loadjob.loader.record.RecordBatch;
import dev.loadjob.loader.record.RecordError;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Has the server work out {@code where} and the columns' expressions, and puts the results into the batch as if the
 * file had held them. Later stages need not know, and a record that is filtered out is never converted.
 */
public final class Evaluator {
    private static final RecordError SEVERAL_VALUES = new RecordError(
            RecordError.Kind.Conversion,
            null,
            "21000",
            "an expression gives more than one value; use a function that returns one, such as regexp_match or split_part");

    private final TablePlan plan;
    private final Expressions expressions;
    private final FieldQuery query;
    private final int[] resultFields;

    public Evaluator(TablePlan plan, Expressions expressions) {
        this.plan = plan;
        this.expressions = expressions;
        this.query = new FieldQuery(expressions);
        this.resultFields = expressions.expressions().stream()
                .mapToInt(expression -> expression.result().field())
                .toArray();
    }

    /**
     * Fills the expressions' cells for a range of records, skips those that {@code where} leaves out, and rejects those
     * that fail. It stops early once the results take so many bytes.
     *
     * @return where the evaluated range ends
     */
    public int evaluate(Session session, Pack pack, String file, long run, int from, int to, int mostBytes) {
        RecordBatch batch = pack.batch();
        // The pack's own rows are encoded afterwards, so until then their memory is free.
        CopyRows inputs = pack.rows();
        new RowEncoder(expressions.inputs(), plan.format()).encode(batch, from, to, Integer.MAX_VALUE, inputs);
        for (int record = from; record < to; record++) {
            RecordError recordError = batch.isLive(record) ? inputs.recordError(record) : null;
            if (recordError != null) {
                batch.reject(record, recordError);
            }
        }
        var results = new Results(batch, from, to, mostBytes);
        Bisector.Step step = (first, last) -> {
            int[] records = Pack.select(first, last, record -> record < results.end && batch.isLive(record));
            if (records.length > 0) {
                query.send(session, batch, inputs, records, file, run);
                results.fetch(session, records);
            }
            return new WriteResult();
        };
        try {
            Bisector.Result result =
                    new Bisector().run(session, step, from, to, plan.writes().errorLimit());
            result.written().rejects.forEach(batch::reject);
            if (result.excess() != null) {
                // The job fails here at the latest, so the rest will never be counted.
                Arrays.stream(Pack.select(result.end(), batch.size(), batch::isLive))
                        .forEach(batch::skip);
                batch.reject(result.end(), result.excess());
            }
            return results.end;
        } catch (ServerError error) {
            throw error.asLoadException("evaluate the job's where and expressions over the fields of " + file);
        }
    }

    /** Takes results into the batch as they arrive, until there is no room. The first record's always fit. */
    private final class Results {
        private final RecordBatch batch;
        private final int first;
        private final long mostLength;
        private final BitSet kept = new BitSet();
        private int end;

        Results(RecordBatch batch, int first, int end, int mostBytes) {
            this.batch = batch;
            this.first = first;
            this.end = end;
            this.mostLength = (long) batch.length() + mostBytes;
        }

        void fetch(Session session, int[] records) {
            int lengthBefore = batch.length();
            int endBefore = end;
            kept.clear();
            try {
                if (resultFields.length == 0) {
                    session.copyOut(query.placesOver(records.length), this::takePlaces);
                } else {
                    session.copyOut(query.over(records.length), row -> take(row, records));
                }
            } catch (ServerError error) {
                batch.setLength(lengthBefore);
                end = endBefore;
                throw error;
            }
            for (int place = kept.nextClearBit(0); place < records.length; place = kept.nextClearBit(place + 1)) {
                batch.skip(records[place]);
            }
        }

        private void takePlaces(ByteBuffer row) {
            for (long place : BinaryArray.read(row, ByteBuffer::getInt)) {
                kept.set((int) place);
            }
        }

        private void take(ByteBuffer row, int[] records) {
            row.getInt();
            int place = row.getInt();
            int record = records[place];
            if (kept.get(place)) {
                batch.reject(record, SEVERAL_VALUES);
                return;
            }
            kept.set(place);
            if (record > first && batch.length() + row.remaining() > mostLength) {
                end = Math.min(end, record);
            }
            if (record >= end) {
                return;
            }
            for (int field : resultFields) {
                int cell = batch.cell(record, field);
                int length = row.getInt();
                if (length < 0) {
                    batch.setNull(cell);
                } else {
                    int from = row.arrayOffset() + row.position();
                    int start = batch.append(row.array(), from, from + length);
                    batch.setCell(cell, start, batch.length(), true);
                    row.position(row.position() + length);
                }
            }
        }
    }
}
