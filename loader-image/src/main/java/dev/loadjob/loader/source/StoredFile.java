package dev.loadjob.loader.source;

import dev.loadjob.loader.record.Content;
import java.io.IOException;
import java.io.InputStream;
import java.util.OptionalInt;
import org.apache.commons.io.input.BoundedInputStream;

/** A file's bytes as they are stored. Each kind of source supplies these, and shares all that is built on them. */
interface StoredFile extends SourceFile {
    /** Serves one reader, from opening the file to closing it. */
    interface Bytes {
        /** The bytes from an offset to the end. */
        InputStream from(long offset) throws IOException;

        /**
         * The bytes from an offset up to an end, which is at most the size. Several threads may each read a range at once,
         * if the file has a {@link StoredFile#nanosPerByte}.
         */
        default InputStream range(long offset, long end) throws IOException {
            return BoundedInputStream.builder()
                    .setInputStream(from(offset))
                    .setMaxCount(end - offset)
                    .get();
        }
    }

    Bytes bytes();

    /** Shared by the files of one listing. */
    VerifiedFiles verified();

    /** Whether the size is known, and reading from an offset costs no more than reading from the start. */
    default boolean isSeekable() {
        return true;
    }

    /** Whether each request for it waits for a server. */
    default boolean isRemote() {
        return false;
    }

    /** How long its reader waits for each byte of one stream before it has ranges read ahead. Empty if it never does. */
    default OptionalInt nanosPerByte() {
        // That is 200 MB a second.
        return isRemote() && isSeekable() ? OptionalInt.of(5) : OptionalInt.empty();
    }

    /** Whether it is a member of a zip, which vouches that it is whole. */
    default boolean isZipped() {
        return false;
    }

    /** Whether its size is its end, even within a record. */
    default boolean isFinished() {
        return true;
    }

    @Override
    default Content open() {
        return FileContent.open(this);
    }
}
