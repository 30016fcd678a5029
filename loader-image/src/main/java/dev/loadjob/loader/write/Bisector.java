package dev.loadjob.loader.write;

import dev.loadjob.loader.pack.Pack;
import dev.loadjob.loader.postgres.ServerError;
import dev.loadjob.loader.postgres.Session;
import dev.loadjob.loader.record.RecordError;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Works through a range of records in order, in pieces under savepoints, and halves a piece that the server refuses
 * until one record is to blame. It remembers how far apart bad records have been, and sizes its pieces to that.
 */
public final class Bisector {
    private static final int WHOLE = 1 << 24;

    /** Something to do with records, which the server may refuse. */
    public interface Step {
        WriteResult apply(int from, int to);

        /** What follows an error. A step that has other ways to send the records switches to them here. */
        default Recovery recover(ServerError error, int from, int to) {
            return Recovery.after(error, new Recovery.Write(to - from, 0));
        }

        /** The reject for a record that the server has refused. */
        default RecordError describe(ServerError error) {
            return error.asRecordError(Map.of());
        }
    }

    /**
     * What a run through a range came to.
     *
     * @param end where the work stopped: the range's end, or the reject that was one too many
     * @param excess that reject's error
     * @param troubled whether the server refused anything on the way
     */
    public record Result(
            WriteResult written, int end, @Nullable RecordError excess, boolean troubled) {}

    private int stride = WHOLE;
    private long sinceLastRefused;

    /** Stages the range's records that pass a test, and passes over those that the server can't read. */
    static void eachReadable(Session session, int from, int to, IntPredicate test, Consumer<int[]> staging) {
        Step step = (first, last) -> {
            staging.accept(Pack.select(first, last, test));
            return new WriteResult();
        };
        new Bisector().run(session, step, from, to, Long.MAX_VALUE);
    }

    /** Applies the range in the caller's transaction, up to the first reject beyond the allowance. */
    public Result run(Session session, Step step, int from, int to, long allowance) {
        var total = new WriteResult();
        RecordError excess = null;
        boolean troubled = false;
        int at = from;
        int end = to;
        var bad = Suspicion.NONE;
        while (at < end) {
            int next = Math.min(end, bad.covers(at) ? bad.pieceEnd(at) : at + stride);
            WriteResult piece;
            boolean applied = true;
            session.begin();
            try {
                piece = step.apply(at, next);
            } catch (ServerError thrown) {
                session.rollbackAfter(thrown);
                ServerError error = next - at == 1 ? thrown.examined() : thrown;
                troubled = true;
                piece = new WriteResult();
                switch (step.recover(error, at, next)) {
                    case LOOK_UP_KEYS, LOOK_UP_RECORD, RETRY_RECORD -> {
                        continue;
                    }
                    case BISECT -> {
                        bad = Suspicion.after(error, at, next);
                        continue;
                    }
                    case REJECT_RECORD -> piece.rejects.put(at, step.describe(error));
                    case SKIP_RECORD -> piece.skipped++;
                    default -> throw error;
                }
                applied = false;
                bad = Suspicion.NONE;
                noteRefusal();
            } catch (RuntimeException failure) {
                session.rollbackAfter(failure);
                throw failure;
            }
            long room = allowance - total.rejects.size();
            boolean tooMany = piece.rejects.size() > room;
            if (applied) {
                settle(session, !tooMany, next - at, !bad.covers(at));
            }
            if (tooMany) {
                Map.Entry<Integer, RecordError> first =
                        piece.rejects.entrySet().stream().skip(room).findFirst().orElseThrow();
                end = first.getKey();
                excess = first.getValue();
            } else {
                total.add(piece);
                at = next;
            }
        }
        return new Result(total, end, excess, troubled);
    }

    private void settle(Session session, boolean keep, int records, boolean unsuspected) {
        if (!keep) {
            session.rollback();
            return;
        }
        session.commit();
        sinceLastRefused += records;
        if (unsuspected && sinceLastRefused >= 4L * stride) {
            stride = Math.min(WHOLE, 2 * stride);
        }
    }

    private void noteRefusal() {
        long wanted = Math.max(1, sinceLastRefused / 3);
        stride = (int) Math.min(WHOLE, stride == WHOLE ? wanted : (stride + wanted) / 2);
        sinceLastRefused = 0;
    }

    /** A bad record lies before {@code end}, and most likely just before it if the server {@code named} that one. */
    private record Suspicion(int end, boolean named) {
        static final Suspicion NONE = new Suspicion(0, false);

        static Suspicion after(ServerError error, int from, int to) {
            boolean named = error.suspect() >= from && error.suspect() < to;
            return new Suspicion(named ? error.suspect() + 1 : to, named);
        }

        boolean covers(int record) {
            return record < end;
        }

        int pieceEnd(int at) {
            return Math.max(at + 1, named ? end - 1 : (at + end) / 2);
        }
    }
}
