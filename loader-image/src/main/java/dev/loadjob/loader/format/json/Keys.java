package dev.loadjob.loader.format.json;

import com.fasterxml.jackson.core.SerializableString;

/** Says what becomes of each key of an object. */
interface Keys {
    int IGNORED = -1;

    /** How many fields a record has. */
    int count();

    /** The key's field, or {@link #IGNORED}. */
    int field(String key, long line);

    SerializableString name(int field);

    boolean goesToArray(int field);
}
