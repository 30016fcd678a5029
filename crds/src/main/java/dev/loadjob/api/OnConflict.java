package dev.loadjob.api;

/** What becomes of a record whose key is there when it should not be, or the reverse. */
public enum OnConflict {
    Reject,
    Skip
}
