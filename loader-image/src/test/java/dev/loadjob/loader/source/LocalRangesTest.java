package dev.loadjob.loader.source;

import static dev.loadjob.loader.source.Reading.assertFault;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.record.PlannedRanges;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where there are cores to spare, other threads read ranges of a local file ahead. */
class LocalRangesTest {
    private static final int HEAD = 3 << 20;

    /** So impatient that no stream keeps up. */
    private static final RangedStream.Policy AT_ONCE = new RangedStream.Policy(-1_000_000, PlannedRanges.MOST_BYTES);

    final byte[] content = new byte[HEAD + 3 * PlannedRanges.RANGE_BYTES + 17];
    Path path;
    InputStream stream;

    @BeforeEach
    void readTheHead(@TempDir Path folder) throws IOException {
        new Random(1).nextBytes(content);
        path = Files.write(folder.resolve("file"), content);
        StoredFile.Bytes bytes = new LocalFile("file", path, FileStatus.of(path), new VerifiedFiles()).bytes();
        stream = new RangedStream(
                bytes.from(0),
                (from, into, at, wanted) -> {
                    try (InputStream range = bytes.range(from, from + wanted)) {
                        return from == content.length ? -1 : range.readNBytes(into, at, wanted);
                    }
                },
                0,
                content.length,
                AT_ONCE);
        stream.skipNBytes(1 << 20);
    }

    @Test
    void theRangesComeInOrderThoughTheFileGetsAnotherLink() throws IOException {
        Files.createLink(path.resolveSibling("link"), path);

        var rest = new ByteArrayOutputStream();
        stream.transferTo(rest);

        assertThat(Arrays.mismatch(rest.toByteArray(), Arrays.copyOfRange(content, 1 << 20, content.length)))
                .isNegative();
    }

    @Test
    void aRangeFailsIfWhatWasReadHasChangedUnderTheSameSizeAndTime() throws IOException {
        stream.skipNBytes(1 << 20);
        FileStatus before = FileStatus.of(path);
        FileTime modified = Files.getLastModifiedTime(path);
        while (FileStatus.of(path).changed() == before.changed()) {
            try (var file = new RandomAccessFile(path.toFile(), "rw")) {
                file.write(~content[0]);
            }
            Files.setLastModifiedTime(path, modified);
        }

        assertFault(LoadReason.SourceChanged, () -> stream.transferTo(OutputStream.nullOutputStream()));
    }
}
