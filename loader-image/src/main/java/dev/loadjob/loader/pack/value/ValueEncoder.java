package dev.loadjob.loader.pack.value;

/**
 * Writes values of one type in the form that binary COPY takes. An encoder belongs to one thread.
 *
 * <p>A class and not an interface, because the call is made for every cell and a virtual call is the cheaper one.
 */
public abstract class ValueEncoder {
    /**
     * Appends the value that a range of UTF-8 spells, without its length. Unless the verdict is {@link
     * Verdict#ENCODED}, the caller discards what was appended.
     */
    public abstract Verdict encode(byte[] text, int start, int end, Bytes out);
}
