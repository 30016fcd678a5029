package dev.loadjob.loader.write;

import dev.loadjob.loader.pack.Pack;
import dev.loadjob.loader.plan.WriteStrategy;
import dev.loadjob.loader.postgres.ServerError;
import dev.loadjob.loader.postgres.Session;
import dev.loadjob.loader.record.Action;
import dev.loadjob.loader.record.RecordError;

/** Writes a pack that runs exclusively, and remembers which other ways of sending its records have been tried. */
public final class ExclusiveWrite implements Bisector.Step {
    private final Writer writer;
    private final Session session;
    private final Pack pack;
    private WriteStrategy strategy;
    private int lookedUp = -1;
    private int retried = -1;

    public ExclusiveWrite(Writer writer, Session session, Pack pack, WriteStrategy strategy) {
        this.writer = writer;
        this.session = session;
        this.pack = pack;
        this.strategy = strategy;
    }

    @Override
    public WriteResult apply(int from, int to) {
        return writer.apply(session, pack, from, to, strategyFor(from, to));
    }

    private WriteStrategy strategyFor(int from, int to) {
        return from == lookedUp && to == from + 1 ? WriteStrategy.INSERT : strategy;
    }

    @Override
    public Recovery recover(ServerError error, int from, int to) {
        var write = new Recovery.Write(to - from, 0, shortcut(from, to), onDuplicateKey(from));
        Recovery recovery = Recovery.after(error, write);
        strategy = recovery == Recovery.LOOK_UP_KEYS ? WriteStrategy.INSERT : strategy;
        lookedUp = recovery == Recovery.LOOK_UP_RECORD ? from : lookedUp;
        retried = recovery == Recovery.RETRY_RECORD ? from : retried;
        return recovery;
    }

    private Recovery.Shortcut shortcut(int from, int to) {
        if (strategyFor(from, to) != WriteStrategy.COPY) {
            return Recovery.Shortcut.NONE;
        }
        if (pack.mapping().action() == Action.UPSERT) {
            return Recovery.Shortcut.COPIED_UPSERTS;
        }
        return writer.findsDuplicates() ? Recovery.Shortcut.COPIED_INSERTS : Recovery.Shortcut.NONE;
    }

    private Recovery onDuplicateKey(int record) {
        if (pack.action(record) == Action.UPSERT && retried != record) {
            return Recovery.RETRY_RECORD;
        }
        return pack.action(record) == Action.INSERT && writer.skipsAnyDuplicate()
                ? Recovery.SKIP_RECORD
                : Recovery.REJECT_RECORD;
    }

    @Override
    public RecordError describe(ServerError error) {
        return writer.describe(error);
    }
}
