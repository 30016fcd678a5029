package dev.loadjob.api;

/** What to do with a file whose loaded records have changed since. */
public enum OnFileChanged {
    Fail,
    Reload,
    Skip
}
