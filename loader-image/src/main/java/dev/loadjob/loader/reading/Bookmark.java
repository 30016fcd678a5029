package dev.loadjob.loader.reading;

import dev.loadjob.loader.record.Content;
import dev.loadjob.loader.record.Position;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.Optional;
import java.util.zip.CRC32C;

/**
 * Where reading stopped in a file that may grow, so that it can go on there.
 *
 * @param offset the stored bytes before the next record, which starts on {@code line}
 * @param guarded how many bytes before the offset have that {@code checksum}
 */
@SuppressWarnings("ArrayRecordComponent") // never compared or hashed
public record Bookmark(
        long offset,
        long line,
        int guarded,
        long checksum,
        byte[] header,
        Position position,
        Position filled,
        long numbered,
        long passedOver) {
    /** A smaller file is read again as quickly. */
    static final long SMALLEST_FILE = 64 << 10;

    /** Reads so many bytes, and returns their checksum. Empty if they end early, or in what may be half of a CRLF. */
    static Optional<Long> checksum(InputStream bytes, int length) throws IOException {
        var checksum = new CRC32C();
        byte[] block = new byte[Math.min(length, 64 << 10)];
        int count = 0;
        for (int left = length; left > 0; left -= count) {
            count = bytes.readNBytes(block, 0, Math.min(left, block.length));
            if (count == 0) {
                return Optional.empty();
            }
            checksum.update(block, 0, count);
        }
        return count == 0 || block[count - 1] == '\r' ? Optional.empty() : Optional.of(checksum.getValue());
    }

    static InputStream from(Content content, long offset) throws IOException {
        return Channels.newInputStream(content.channel().position(offset));
    }

    /** The bytes after it, if those before it are still there. */
    Optional<InputStream> rest(Content content) throws IOException {
        InputStream bytes = from(content, offset - guarded);
        return checksum(bytes, guarded).filter(found -> found == checksum).map(same -> bytes);
    }

    /** The file without the records before it, for a format that reads ahead. */
    Content withoutRecordsBefore(Content whole) {
        return new Content() {
            @Override
            public String name() {
                return whole.name();
            }

            @Override
            public InputStream stream() throws IOException {
                return new SequenceInputStream(new ByteArrayInputStream(header), from(whole, offset));
            }

            @Override
            public SeekableByteChannel channel() throws IOException {
                return whole.channel();
            }

            @Override
            public boolean isCompressed() {
                return false;
            }

            @Override
            public long storedBytesRead() {
                return whole.storedBytesRead();
            }

            @Override
            public void close() throws IOException {
                whole.close();
            }
        };
    }
}
