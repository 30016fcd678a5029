package dev.loadjob.loader.reading;

/** How far the load of one version of a file came. */
public enum FileEnd {
    /** There is nothing more to load from it. */
    WHOLE,
    /** Its last record, or all of it, may be unfinished. It loads once the file has been left alone for a while. */
    UNFINISHED,
    /** There is a newer version already. */
    CHANGED
}
