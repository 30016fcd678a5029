package dev.loadjob.loader.format.parquet;

import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.record.Fault;
import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.format.CompressionCodec;
import org.brotli.dec.BrotliInputStream;

/** Decompresses pages. For one thread. */
final class Codecs {
    private final Decompressor zstd = new ZstdDecompressor();

    /** The page's bytes from an offset on, which are to come to the given size. */
    byte[] decompress(CompressionCodec codec, byte[] page, int from, int size) throws IOException {
        if (codec == CompressionCodec.UNCOMPRESSED || size == 0) {
            return from == 0 ? page : Arrays.copyOfRange(page, from, page.length);
        }
        int length = page.length - from;
        var stream = new ByteArrayInputStream(page, from, length);
        byte[] plain = new byte[size];
        int count = switch (codec) {
            case SNAPPY -> new SnappyDecompressor().decompress(page, from, length, plain, 0, size);
            case ZSTD -> zstd.decompress(page, from, length, plain, 0, size);
            case LZ4_RAW -> new Lz4Decompressor().decompress(page, from, length, plain, 0, size);
            case GZIP -> drain(new GZIPInputStream(stream, 1 << 16), plain);
            case BROTLI -> drain(new BrotliInputStream(stream), plain);
            default ->
                throw new Fault(
                        LoadReason.InvalidFormat,
                        "The Parquet file is compressed with " + codec + ", which is obsolete."
                                + " Write it with Snappy, zstd, gzip, Brotli or LZ4_RAW.");
        };
        if (count != size) {
            throw new IOException("a page is not of the size that its header gives");
        }
        return plain;
    }

    /** Reads to the end, where gzip checks its sum. */
    private static int drain(InputStream decompressing, byte[] into) throws IOException {
        try (decompressing) {
            int count = decompressing.readNBytes(into, 0, into.length);
            return decompressing.read() < 0 ? count : count + 1;
        }
    }
}
