package dev.loadjob.loader.record;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RecordBatchTest {
    private static final int LARGE = 5 << 20;

    @Test
    void keepsALargeArrayUntilItIsLeftMostlyEmpty() {
        var batch = new RecordBatch();
        batch.expect(LARGE, 0);
        byte[] room = batch.bytes();

        batch.reset(1);
        batch.setLength(LARGE / 2);
        batch.reset(1);
        assertThat(batch.bytes()).isSameAs(room);

        batch.setLength(100);
        batch.reset(1);
        assertThat(batch.bytes()).isEmpty();
    }
}
