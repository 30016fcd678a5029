package dev.loadjob.loader.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class PositionTest {
    private static final Position START = Position.startOf(List.of("id", "amount"));

    private static RecordBatch batch(String... records) {
        var batch = new RecordBatch();
        batch.reset(2);
        for (String text : records) {
            byte[] bytes = text.getBytes(UTF_8);
            int start = batch.append(bytes, 0, bytes.length);
            batch.setRaw(batch.addRecord(batch.size() + 2L), start, batch.length());
        }
        return batch;
    }

    @Test
    void theHashIsTheOneThatJournalsHold() {
        assertThat(START.after(batch("1,10", "2,20"), 2)).isEqualTo(new Position(2, -3186289870074602097L));
    }

    @Test
    void aPositionDoesNotDependOnWhereBatchesEnd() {
        Position inTwoSteps = START.after(batch("1,10", "2,20"), 1).after(batch("2,20", "3,30"), 2);

        assertThat(inTwoSteps).isEqualTo(START.after(batch("1,10", "2,20", "3,30"), 3));
        assertThat(inTwoSteps).isNotEqualTo(START.after(batch("2,20", "1,10", "3,30"), 3));
    }
}
