package dev.loadjob.loader.write;

import dev.loadjob.loader.pack.CopyRows;
import dev.loadjob.loader.pack.Pack;
import dev.loadjob.loader.plan.TableShape;
import dev.loadjob.loader.plan.UniqueKey;
import dev.loadjob.loader.postgres.ServerError;
import dev.loadjob.loader.postgres.Session;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * {@code Sync}: notes the key of every record, rejected ones too, and at the end deletes the rows that have none of
 * them. A rejected record whose key can't be read might be any row's, so then nothing is deleted.
 */
public final class Pruning implements WholeTable {
    private final TableShape table;
    private final UniqueKey key;
    private final Removal removal;
    private @Nullable Stage seen;
    private boolean unsure;

    public Pruning(TableShape table, UniqueKey key, Removal removal) {
        this.table = table;
        this.key = key;
        this.removal = removal;
    }

    @Override
    public void prepare(Session session) {
        removal.keepWritersOut(session, table);
    }

    @Override
    public void beforeApplying(Session session, Pack pack, int from, int to) {
        CopyRows keys = pack.keys();
        for (int record = from; record < to; record++) {
            unsure |= (pack.batch().isLive(record)
                            ? keys.flaw(record)
                            : pack.batch().flaw(record))
                    != null;
        }
        int[] records = Pack.select(from, to, keys::has);
        if (unsure || records.length == 0) {
            return;
        }
        Stage stage = seen == null ? new Stage(pack.mapping().keyBindings(), table) : seen;
        seen = stage;
        try {
            session.atomically(() -> stage.add(session, keys, records));
        } catch (ServerError error) {
            if (error.kind() != ServerError.Kind.RECORD) {
                throw error;
            }
            unsure = true;
        }
    }

    @Override
    public OptionalLong finish(Session session) {
        if (unsure) {
            return OptionalLong.empty();
        }
        if (seen == null) {
            return OptionalLong.of(removal.remove(session, table, "true"));
        }
        session.execute("ANALYZE " + seen.name());
        String lacking = "NOT EXISTS (SELECT FROM " + seen.name() + " s WHERE " + KeyedSql.sameKey(key) + ")";
        return OptionalLong.of(removal.remove(session, table, lacking));
    }
}
