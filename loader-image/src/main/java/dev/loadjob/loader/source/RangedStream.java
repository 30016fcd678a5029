package dev.loadjob.loader.source;

import dev.loadjob.loader.record.BlockStream;
import dev.loadjob.loader.record.ByteRanges;
import dev.loadjob.loader.record.PlannedRanges;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A file from an offset on. It comes as one stream for as long as that keeps up with its reader, and then in ranges
 * that other threads read ahead.
 */
final class RangedStream extends BlockStream {
    /** More than it takes to look at a file's head. */
    private static final int TRIAL_BYTES = 2 << 20;

    /** The stream keeps up if the reader waits no longer than the policy allows for its bytes, and this. */
    private static final Duration MOMENT = Duration.ofMillis(50);

    private final InputStream single;
    private final ByteRanges file;
    private final long offset;
    private final long size;
    private final Policy policy;
    private long position;
    private long waited;
    private @Nullable PlannedRanges ranges;

    /** How slow the one stream may be, and how far ranges are read ahead once it is slower. */
    record Policy(int nanosPerByte, long bytesAhead) {
        /** One connection will do if it gives 200 MB a second. */
        static final Policy REMOTE = new Policy(5, PlannedRanges.MOST_BYTES);

        /** Even a cached file takes the kernel a while to copy, which spare cores can do. */
        static final Policy LOCAL = new Policy(0, 4L * PlannedRanges.RANGE_BYTES);
    }

    RangedStream(InputStream single, ByteRanges file, long offset, long size, Policy policy) {
        this.policy = policy;
        this.single = single;
        this.file = file;
        this.offset = offset;
        this.size = size;
        this.position = offset;
    }

    @Override
    public int read(byte[] into, int start, int length) throws IOException {
        if (ranges == null && isBehind()) {
            single.close();
            var rest = new PlannedRanges.Range(position, size);
            ranges = new PlannedRanges(
                    file, rest.split(PlannedRanges.RANGE_BYTES).iterator(), policy::bytesAhead);
        }
        long began = System.nanoTime();
        int count = ranges == null ? single.read(into, start, length) : ranges.read(position, into, start, length);
        // The first read waits for the request, which says nothing of the stream's speed.
        waited += position == offset ? 0 : System.nanoTime() - began;
        position += Math.max(count, 0);
        return count;
    }

    private boolean isBehind() {
        long read = position - offset;
        return read >= TRIAL_BYTES
                && size - position > PlannedRanges.RANGE_BYTES
                && waited > read * policy.nanosPerByte() + MOMENT.toNanos();
    }

    @Override
    public void close() throws IOException {
        if (ranges != null) {
            ranges.close();
        }
        single.close();
    }
}
