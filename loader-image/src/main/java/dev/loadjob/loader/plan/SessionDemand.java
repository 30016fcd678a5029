package dev.loadjob.loader.plan;

import static java.util.Objects.requireNonNullElse;

import dev.loadjob.api.LoadJobSpec;
import dev.loadjob.api.Mode;

/**
 * How many sessions a load can put to work.
 *
 * @param bytes the size of all its files, or -1 if that is unknown
 */
public record SessionDemand(LoadJobSpec spec, CommitScope scope, int granted, int files, long bytes) {
    /** More would leave each pack too small to be worth a commit. */
    private static final int MOST = 64;

    /** Less is loaded sooner than another session could log on. */
    private static final long WORTH_SHARING = 512 << 10;

    /** The sessions without which it doesn't start. */
    public int least() {
        int wanted = scope.isOneTransaction() ? 1 : spec.sessionsOrDefault().minOrDefault();
        return Math.min(wanted, Math.min(granted, ceiling()));
    }

    /** The sessions that it logs on at first. */
    public int atFirst() {
        return Math.min(granted, usable());
    }

    /** The sessions that it could use on this table, whatever it has been granted. */
    public int usable(TableShape table) {
        return table.traits().linksRows() ? least() : usable();
    }

    private int usable() {
        boolean brief = files == 1
                && !spec.follows()
                && bytes >= 0
                && bytes < WORTH_SHARING
                && spec.pack() == null
                && spec.rowsPerSecond() == null;
        return brief ? least() : ceiling();
    }

    /** One transaction has one session, though a {@code Sync} may compare on others. */
    private int ceiling() {
        boolean shares = scope == CommitScope.EACH_PACK || (scope.writes() && syncs());
        return shares ? Math.min(MOST, spec.sessionsOrDefault().maxOrDefault()) : 1;
    }

    private boolean syncs() {
        Mode mode = spec.modeOrDefault();
        return spec.tables() == null
                ? mode == Mode.Sync
                : spec.tables().stream().anyMatch(table -> requireNonNullElse(table.mode(), mode) == Mode.Sync);
    }
}
