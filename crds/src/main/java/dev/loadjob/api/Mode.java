package dev.loadjob.api;

/** What a record does to the table. */
public enum Mode {
    Append,
    Upsert,
    Update,
    Delete,
    Replace,
    Sync;

    /** Whether the whole source loads in one transaction. */
    public boolean isAtomic() {
        return this == Replace || this == Sync;
    }
}
