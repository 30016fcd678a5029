package dev.loadjob.loader.record;

/** What a record does to its row. The job's mode gives it, unless an exit chose another. */
public enum Action {
    DELETE,
    UPDATE,
    UPSERT,
    INSERT
}
