package dev.loadjob.loader.source;

import dev.loadjob.loader.record.Content;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import org.apache.commons.io.input.BoundedInputStream;

/** A file's bytes as they are stored. Each kind of source supplies these, and shares all that is built on them. */
interface StoredFile extends SourceFile {
    /** Serves one reader, from opening the file to closing it. */
    interface Bytes {
        /** The bytes from an offset to the end. */
        InputStream from(long offset) throws IOException;

        /**
         * The bytes from an offset up to an end, which is at most the size. Several threads may each read a range at once,
         * if the file has a {@link StoredFile#rangePolicy}.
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

    /** Empty if it is only ever read as one stream. */
    default Optional<RangedStream.Policy> rangePolicy() {
        return isRemote() && isSeekable() ? Optional.of(RangedStream.Policy.REMOTE) : Optional.empty();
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
