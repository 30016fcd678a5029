package dev.loadjob.loader.pack.spelling;

import dev.loadjob.loader.pack.value.Bytes;
import dev.loadjob.loader.pack.value.EncodeResult.Invalid;
import org.jspecify.annotations.Nullable;

/** How a file spells the values of one column. A normalizer belongs to one thread. */
public interface Normalizer {
    /**
     * Appends the server's spelling of a value, or nothing if the server reads the value rightly as it stands.
     *
     * @return why the value can't be read without guessing, or null if it can
     */
    @Nullable
    Invalid respell(byte[] text, int start, int end, Bytes out);

    /** The one for a file whose numbers are stored as numbers, so that no point in them separates thousands. */
    default Normalizer forTypedNumbers() {
        return this;
    }

    /** Whether it keeps the meaning of every value that the type's encoder takes, and so need not be asked about those. */
    default boolean keepsOrdinaryValues() {
        return false;
    }
}
