package dev.loadjob.loader.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.zip.CRC32C;

/**
 * A place in a file: how many records lie before it, and a hash of them and of the header's names.
 *
 * <p>Line ends, compression and encoding are not in the hash, so a file keeps its positions when an editor saves it
 * again. Journals store these hashes: the function may never change.
 */
public record Position(long records, long hash) {
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    public static Position startOf(List<String> fields) {
        var checksum = new CRC32C();
        long hash = 0;
        for (String field : fields) {
            byte[] name = field.getBytes(UTF_8);
            hash = extend(hash, checksum, name, 0, name.length);
        }
        return new Position(0, hash);
    }

    /** The hash at each place in a batch that starts here: element {@code i} is that of the place before record i. */
    public long[] hashesThrough(RecordBatch batch) {
        var checksum = new CRC32C();
        long[] hashes = new long[batch.size() + 1];
        hashes[0] = hash;
        for (int record = 0; record < batch.size(); record++) {
            int start = batch.rawStart(record);
            hashes[record + 1] = extend(hashes[record], checksum, batch.bytes(), start, batch.rawEnd(record) - start);
        }
        return hashes;
    }

    private static long extend(long hash, CRC32C checksum, byte[] bytes, int start, int length) {
        checksum.reset();
        checksum.update(bytes, start, length);
        return (Long.rotateLeft(hash, 29) ^ (((length + 1L) << 32) | checksum.getValue())) * MULTIPLIER;
    }
}
