package dev.loadjob.loader.source;

import dev.loadjob.loader.record.ByteRanges;
import dev.loadjob.loader.record.Content;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;

/** A stored file, open and decompressed. */
final class FileContent implements Content {
    private final StoredFile file;
    private final StoredChannel stored;
    private final Deque<Closeable> opened;
    private final Compression compression;
    private final String name;

    /** The stored bytes from the start, with those that told the compression put back. */
    private final PushbackInputStream bytes;

    private final @Nullable ZippedFile zipped;
    private @Nullable SeekableByteChannel zip;
    private boolean begun;
    private @Nullable InputStream stream;
    private volatile @Nullable VerifiedStream verifiedStream;

    static Content open(StoredFile file) {
        var opened = new ArrayDeque<Closeable>();
        try {
            return new FileContent(file, opened);
        } catch (IOException | RuntimeException e) {
            try {
                closeAll(opened);
            } catch (IOException alsoFailed) {
                e.addSuppressed(alsoFailed);
            }
            throw e instanceof RuntimeException fault ? fault : SourceErrors.unavailable(file.name(), e);
        }
    }

    private FileContent(StoredFile file, Deque<Closeable> opened) throws IOException {
        this.file = file;
        this.opened = opened;
        this.stored = closeLater(opened, new StoredChannel(file));
        this.bytes = new PushbackInputStream(stored.asStream(), Compression.SIGNATURE_LENGTH);
        byte[] signature = bytes.readNBytes(Compression.SIGNATURE_LENGTH);
        bytes.unread(signature);
        Compression packing = Compression.of(file.name(), signature);
        if (packing != Compression.NONE && signature.length == 0) {
            throw SourceErrors.corrupt(file.name(), packing, new EOFException());
        }
        if (packing == Compression.ZIP) {
            zip = file.isSeekable() ? stored : spool(bytes, opened);
            begun = true;
        }
        List<ZippedFile> entries = zip == null ? List.of() : ZippedFile.allIn(file.name(), zip);
        // A workbook is a zip that its format reads. A download's name need not say so.
        boolean workbook = entries.stream().anyMatch(entry -> entry.name().matches("xl/workbook[0-9]*[.]xml"));
        if (workbook) {
            // The library closes the channel when it finds its zip unreachable.
            closeLater(opened, entries.get(0));
        }
        this.compression = workbook ? Compression.NONE : packing;
        this.zipped =
                compression == Compression.ZIP ? closeLater(opened, ZippedFile.onlyOneOf(file.name(), entries)) : null;
        this.name = zipped != null
                ? zipped.name()
                : workbook ? file.name() + ".xlsx" : compression.withoutSuffix(file.name());
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public InputStream stream() throws IOException {
        if (stream == null) {
            stream = needsDecompressing() ? verify() : closeLater(opened, decompress());
        }
        return stream;
    }

    /** Making a copy reads to the end, and so verifies it. */
    @Override
    public SeekableByteChannel channel() throws IOException {
        if (zip != null && zipped == null) {
            return zip.position(0);
        }
        return !needsDecompressing() && file.isSeekable()
                ? stored.position(0)
                : spool(closeLater(opened, decompress()), opened);
    }

    @Override
    public Optional<ByteRanges> remoteRanges() throws IOException {
        Optional<ByteRanges> ranges = needsDecompressing() ? Optional.empty() : stored.remoteRanges();
        if (ranges.isPresent()) {
            stored.disconnect();
        }
        return ranges;
    }

    private InputStream verify() throws IOException {
        VerifiedStream.Pass pass = this::decompress;
        if (zipped == null && !file.isSeekable() && file.stamp() == null) {
            // Such as an export that is made for each request, and so can't be downloaded twice.
            SeekableByteChannel copy = spool(bytes, opened);
            pass = () -> Decompressed.of(
                    file.name(), compression, CloseShieldInputStream.wrap(Channels.newInputStream(copy.position(0))));
        }
        var verified = new VerifiedStream(file, file.verified(), pass, Spool.forContentOf(file));
        verifiedStream = verified;
        return closeLater(opened, verified);
    }

    private InputStream decompress() {
        if (zipped != null) {
            return Decompressed.of(file.name(), zipped);
        }
        return ParallelBlocks.of(file, compression, this::decompressInOrder);
    }

    private InputStream decompressInOrder() {
        InputStream packed = bytes;
        if (begun) {
            stored.position(0);
            packed = stored.asStream();
        }
        begun = true;
        return needsDecompressing() ? Decompressed.of(file.name(), compression, packed) : packed;
    }

    @Override
    public boolean isCompressed() {
        return needsDecompressing() || file.isZipped();
    }

    @Override
    public boolean isFinished() {
        return isCompressed() || file.isFinished();
    }

    private boolean needsDecompressing() {
        return compression != Compression.NONE;
    }

    @Override
    public long storedBytesRead() {
        VerifiedStream verified = verifiedStream;
        long total = file.size() < 0 ? stored.bytesRead() : file.size();
        return verified == null ? stored.bytesRead() : (long) (verified.progress() * total);
    }

    @Override
    public void close() throws IOException {
        closeAll(opened);
    }

    /** Gives random access to bytes that only come in order. */
    private static SeekableByteChannel spool(InputStream bytes, Deque<Closeable> opened) throws IOException {
        FileChannel spool = closeLater(opened, Spool.newFile());
        bytes.transferTo(Channels.newOutputStream(spool));
        return spool.position(0);
    }

    private static <T extends Closeable> T closeLater(Deque<Closeable> opened, T resource) {
        opened.push(resource);
        return resource;
    }

    private static void closeAll(Deque<Closeable> opened) throws IOException {
        while (!opened.isEmpty()) {
            opened.pop().close();
        }
    }
}
