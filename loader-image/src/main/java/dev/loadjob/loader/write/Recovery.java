package dev.loadjob.loader.write;

import dev.loadjob.loader.postgres.ServerError;

/** What follows when the server refuses a write that ran exclusively, so that nothing uncommitted was the cause. */
public enum Recovery {

    /** Stop copying straight into the table: some keys are there already. */
    LOOK_UP_KEYS,
    /** Look this record's key up, since a duplicate that is also invalid must count as a duplicate. */
    LOOK_UP_RECORD,
    /** Send the record again, since another transaction may have inserted its row after we looked. */
    RETRY_RECORD,
    /** Send fewer of the records, until one is to blame. */
    BISECT,
    REJECT_RECORD,
    SKIP_RECORD,
    /** Send fewer records from now on. */
    SHRINK_PACK,
    /** Rest, and send fewer records this time. A shorter transaction holds fewer locks, and a single record none. */
    YIELD,
    FAIL;

    private static final int TRIES_FOR_ONE_RECORD = 10;

    /** Whether records were copied with no look at the table, in the hope that all their keys are new. */
    public enum Shortcut {
        NONE,
        COPIED_UPSERTS,
        COPIED_INSERTS
    }

    /**
     * The write that was refused.
     *
     * @param tries how often a single record has yielded before
     * @param onDuplicateKey what becomes of a single record that a unique index refuses
     */
    public record Write(int records, int tries, Shortcut shortcut, Recovery onDuplicateKey) {
        public Write(int records, int tries) {
            this(records, tries, Shortcut.NONE, REJECT_RECORD);
        }
    }

    /** The one place that decides it. */
    public static Recovery after(ServerError error, Write write) {
        boolean single = write.records() <= 1;
        if (single ? error.blamesSingleRecord() : error.mayBlameRecord()) {
            return afterBadRecord(error, write, single);
        }
        return switch (error.kind()) {
            case TOO_BIG -> single ? FAIL : SHRINK_PACK;
            case CONTENTION -> !single || write.tries() + 1 < TRIES_FOR_ONE_RECORD ? YIELD : FAIL;
            case RECORD, FATAL -> FAIL;
        };
    }

    private static Recovery afterBadRecord(ServerError error, Write write, boolean single) {
        // A foreign key is checked only after the row has passed every unique index.
        boolean keyMayExist = write.shortcut() != Shortcut.NONE && !error.isForeignKey();
        if (keyMayExist && (write.shortcut() == Shortcut.COPIED_UPSERTS || error.isDuplicateKey())) {
            return LOOK_UP_KEYS;
        }
        if (!single) {
            return BISECT;
        }
        if (keyMayExist) {
            return LOOK_UP_RECORD;
        }
        return error.isDuplicateKey() ? write.onDuplicateKey() : REJECT_RECORD;
    }
}
