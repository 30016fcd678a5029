package dev.loadjob.api;

/** What a record does to the table. */
public enum Mode {
    Append,
    Upsert,
    Update,
    Delete,
    Replace,
    Sync
}
