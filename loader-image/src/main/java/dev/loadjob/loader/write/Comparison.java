package dev.loadjob.loader.write;

import static java.util.Objects.requireNonNullElse;

import dev.loadjob.api.Rows;
import dev.loadjob.loader.pack.Pack;
import dev.loadjob.loader.plan.TablePlan;
import dev.loadjob.loader.postgres.ServerError;
import dev.loadjob.loader.postgres.Session;
import dev.loadjob.loader.postgres.SessionPool;
import dev.loadjob.loader.postgres.TableContents;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;

/**
 * Finds the records of a {@code Sync} that change nothing, on any session and ahead of their turn, so that the
 * transaction need only apply the others. The transaction's lock keeps the table as those sessions see it.
 *
 * <p>They don't see what the transaction has written. So it looks up the row of each record that it applies, and no
 * other record is then judged against that row. In the end it must still find every row that was taken for unchanged,
 * or the load starts over.
 */
public final class Comparison {
    /** A smaller table is written before another session could be of use. */
    private static final int WORTH_COMPARING = 10_000;

    /** Any other record is compared twice, so most must be unchanged. */
    private static final double LEAST_SHARE_UNCHANGED = 0.75;

    /** If no pack among so many records has had that share, no later one is waited for. */
    private static final int RECORDS_ON_TRIAL = 100_000;

    /** After so many packs in a row that were not in the table's order, no more are tried that way. */
    private static final int TRIES_IN_ORDER = 3;

    /** So many records show whether a pack is worth trying that way. */
    private static final int SAMPLE_RECORDS = 500;

    /** Enough for the positions of some 50 million rows. */
    private static final int MOST_BYTES = 16 << 20;

    /** A request for a stronger lock would wait for the transaction, and keep this one waiting behind it for ever. */
    private static final String OWN_TRANSACTION = "SET LOCAL lock_timeout = 200; SET LOCAL synchronous_commit = off;";

    private final TablePlan plan;
    private final RowScan scan;
    private final int mostBytes;

    /** What each pack has found, until its turn. */
    private final Map<Pack, Matches> ahead = new ConcurrentHashMap<>();

    private final AtomicInteger triesInOrder;
    private final RowSet unchanged = new RowSet();
    private final RowSet applied = new RowSet();
    private long records;
    private volatile boolean promising;
    private volatile boolean wasInOrder;
    private volatile boolean ended;

    Comparison(TablePlan plan, RowScan scan, boolean mayGoInOrder, int mostBytes) {
        this.plan = plan;
        this.scan = scan;
        this.mostBytes = mostBytes;
        this.triesInOrder = new AtomicInteger(mayGoInOrder ? TRIES_IN_ORDER : 0);
    }

    /** Empty where it can't be done or isn't worth it. The table must be locked. */
    static Optional<Comparison> start(Session session, TablePlan plan) {
        var scan = new RowScan(plan.table(), plan.mapper().requiredKey());
        int least = Math.min(WORTH_COMPARING, requireNonNullElse(plan.packs().requested(), WORTH_COMPARING));
        return plan.comparesAhead()
                        && new TableContents(session, plan.table()).hasAtLeast(least)
                        && scan.isAllowed(session)
                ? Optional.of(new Comparison(plan, scan, OrderedRows.suit(session, plan), MOST_BYTES))
                : Optional.empty();
    }

    /** Any number of packs may call this at once. One that fails here is applied whole, which names its fault. */
    public void compare(SessionPool sessions, Pack pack) {
        if (promising && !ended) {
            int[] encoded = Pack.select(0, pack.batch().size(), pack.rows()::has);
            if (encoded.length > 0) {
                ahead.put(pack, sessions.lendAny(session -> tryToFind(session, pack, encoded)));
            }
        }
    }

    private Matches tryToFind(Session session, Pack pack, int[] encoded) {
        boolean holdsTheLock = session.isInTransaction();
        try {
            if (holdsTheLock) {
                StagingTable.clearAll(session);
            }
            return session.atomically(() -> {
                if (!holdsTheLock) {
                    session.execute(OWN_TRANSACTION);
                }
                return find(session, pack, encoded);
            });
        } catch (ServerError error) {
            if (holdsTheLock && error.isConnectionLost()) {
                throw error;
            }
            if (!error.mayBlameRecord()) {
                ended = true;
            }
            return Matches.NONE;
        }
    }

    private Matches find(Session session, Pack pack, int[] encoded) {
        if (triesInOrder.get() > 0) {
            boolean likely = wasInOrder
                    || encoded.length <= SAMPLE_RECORDS
                    || findInOrder(session, pack, Arrays.copyOf(encoded, SAMPLE_RECORDS))
                            .isPresent();
            Optional<Matches> found = likely ? findInOrder(session, pack, encoded) : Optional.empty();
            wasInOrder = found.isPresent();
            if (found.isPresent()) {
                triesInOrder.set(TRIES_IN_ORDER);
                return found.get();
            }
            triesInOrder.decrementAndGet();
        }
        return Matches.ofEqualRows(session, plan, pack, encoded);
    }

    private Optional<Matches> findInOrder(Session session, Pack pack, int[] some) {
        return Optional.of(OrderedRows.equalTo(session, plan, pack, some))
                .filter(found -> found.size() >= LEAST_SHARE_UNCHANGED * some.length);
    }

    /** Tells the pack which of a range's records are unchanged. It runs at their turn, before the others are applied. */
    void settle(Session session, Pack pack, int from, int to) {
        Matches equal = requireNonNullElse(ahead.remove(pack), Matches.NONE);
        if (ended && unchanged.size() == 0) {
            return;
        }
        BitSet settled = pack.unchanged();
        var candidates = (BitSet) settled.clone();
        equal.forEach((record, relation, tid) -> candidates.set(record));
        noteApplied(session, pack, from, to, record -> !candidates.get(record));
        equal.forEach((record, relation, tid) -> {
            if (record >= from && record < to && !applied.contains(relation, tid) && hasRoom()) {
                unchanged.add(relation, tid);
                settled.set(record);
            }
        });
    }

    /** Once a row is applied to, its key keeps it from being pruned, and its position may change. */
    private void noteApplied(Session session, Pack pack, int from, int to, IntPredicate test) {
        Bisector.eachReadable(session, from, to, test.and(pack.keys()::has), some -> {
            if (some.length > 0) {
                Matches.ofKeys(session, plan, pack, some).forEach((record, relation, tid) -> {
                    unchanged.remove(relation, tid);
                    if (hasRoom()) {
                        applied.add(relation, tid);
                    }
                });
            }
        });
    }

    /** Once it is false, it stays so. */
    private boolean hasRoom() {
        if (unchanged.bytes() + applied.bytes() <= mostBytes) {
            return true;
        }
        ended = true;
        return false;
    }

    /** Takes the counts of each range that has committed. */
    void applied(Rows rows) {
        if (rows.read() > 0) {
            records += rows.read();
            promising = rows.unchanged() >= LEAST_SHARE_UNCHANGED * rows.read();
        }
        if (!promising && records > RECORDS_ON_TRIAL && unchanged.size() == 0) {
            ended = true;
        }
    }

    /** Returns a temporary table with the keys of all rows but the unchanged; nothing if none was found unchanged. */
    Optional<String> finish(Session session) {
        return unchanged.size() == 0 ? Optional.empty() : Optional.of(scan.keysOutside(session, unchanged));
    }
}
