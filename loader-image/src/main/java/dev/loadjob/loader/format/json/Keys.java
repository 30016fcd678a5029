package dev.loadjob.loader.format.json;

/** Says what becomes of each key of an object. */
interface Keys {
    int IGNORED = -1;

    /** How many fields a record has. */
    int count();

    /** The key's field, or {@link #IGNORED}. */
    int field(String key, long line);

    boolean goesToArray(int field);
}
