package dev.loadjob.loader.write;

import dev.loadjob.api.LoadReason;
import dev.loadjob.api.Rows;
import dev.loadjob.loader.pack.Pack;
import dev.loadjob.loader.plan.TablePlan;
import dev.loadjob.loader.plan.TableShape;
import dev.loadjob.loader.plan.UniqueKey;
import dev.loadjob.loader.postgres.Session;
import dev.loadjob.loader.record.LoadException;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * {@code Sync}: notes the key of every record, and at the end deletes the rows that have none of them. A rejected record
 * whose key can't be read might be any row's, so then nothing is deleted. Where there is a {@link Comparison}, it keeps
 * the rows of the unchanged records, and their keys are never sent.
 */
final class Pruning implements TableOperation {
    private static final Set<String> CLASHES = Set.of("23505", "23P01");

    private final OwnedRows rows;
    private final Relations relations;
    private final TableShape table;
    private final SeenKeys seen;
    private final ShrinkGuard guard;

    /** Whether a row that is to be pruned could hold a value that a record needs. */
    private final boolean contested;

    private final boolean cautious;
    private final @Nullable Handover handover;
    private @Nullable Comparison comparison;

    Pruning(OwnedRows rows, Relations relations, boolean cautious) {
        TablePlan plan = rows.plan();
        UniqueKey key = plan.mapper().requiredKey();
        this.rows = rows;
        this.relations = relations;
        this.table = plan.table();
        this.seen = new SeenKeys(table, key);
        this.cautious = cautious;
        this.guard = new ShrinkGuard(rows);
        // A dry run's shadow never gets such a row.
        this.contested = plan.scope().writes() && !table.contestedColumns(key).isEmpty();
        this.handover = contested && cautious ? new Handover(rows, relations, seen, this::prune) : null;
    }

    @Override
    public void prepare(Session session) {
        if (!cautious && !relations.haveTriggers()) {
            comparison = Comparison.start(session, rows.plan()).orElse(null);
        }
    }

    @Override
    public Optional<Comparison> comparison() {
        return Optional.ofNullable(comparison);
    }

    @Override
    public Optional<Handover> handover() {
        return Optional.ofNullable(handover);
    }

    @Override
    public void beforeApplying(Session session, Pack pack, int from, int to) {
        comparison().ifPresent(ahead -> ahead.settle(session, pack, from, to));
        seen.add(session, pack, from, to);
    }

    /** Knowing all keys beforehand takes a pass over the source, which few runs need. */
    @Override
    public void beforeCommit(Bisector.Result result) {
        if (contested
                && handover == null
                && !seen.isIncomplete()
                && Stream.concat(result.written().rejects.values().stream(), Stream.ofNullable(result.excess()))
                        .anyMatch(error -> CLASHES.contains(String.valueOf(error.sqlState())))) {
            throw new StartOver("a record has a unique value of a row that may yet be pruned");
        }
    }

    @Override
    public void applied(Rows more) {
        guard.add(more);
        comparison().ifPresent(ahead -> ahead.applied(more));
    }

    @Override
    public void loaded(Session session) {
        handover().ifPresent(done -> done.settle(session));
        Optional<String> unsettled = comparison().flatMap(ahead -> ahead.finish(session));
        comparison = null;
        if (!seen.isIncomplete()) {
            rows.markLeaving(unsettled.isEmpty() ? seen.lacking(session) : seen.lackingAmong(session, unsettled.get()));
        }
    }

    @Override
    public OptionalLong finish(Session session) {
        long pruned = handover == null ? 0 : handover.pruned();
        if (!seen.isIncomplete()) {
            relations.requireNoOrphans(session, table.name());
            pruned += prune(session, rows.leaving());
        }
        guard.check(session, pruned);
        rows.release(session);
        return seen.isIncomplete() ? OptionalLong.empty() : OptionalLong.of(pruned);
    }

    /** A trigger or a cascade within the table could take a row that the source has. */
    private long prune(Session session, RowCondition lacking) {
        if (!table.traits().linksRows()) {
            return rows.remove(session, lacking.sql());
        }
        String written =
                lacking.sql() + " AND age(t.xmin) <= 0" + (handover == null ? "" : " AND " + handover.untouched());
        if (table.traits().triggers() > 0 && rows.count(session, written) > 0) {
            throw new LoadException(
                    LoadReason.UnsupportedTable,
                    "A trigger on %s wrote rows under keys that the source lacks, so Sync would prune them; give the keys as the table stores them, or use Upsert."
                            .formatted(table.name()));
        }
        long kept = rows.count(session, lacking.opposite());
        long pruned = rows.remove(session, lacking.sql());
        if (rows.count(session, lacking.opposite()) < kept) {
            throw new LoadException(
                    LoadReason.UnsupportedTable,
                    "Pruning %s would cascade to rows that the source still has; keep their parents in the source, or drop them too."
                            .formatted(table.name()));
        }
        return pruned;
    }
}
