package dev.loadjob.loader.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.api.UpsertSpec.Strategy;
import java.util.BitSet;
import org.junit.jupiter.api.Test;

class UpsertHistoryTest {
    /** Each letter is a record: i inserted, u found its row, c changed it, and a dot was rejected. */
    private static WriteStrategy after(UpsertHistory window, String pack) {
        var absent = new BitSet();
        var present = new BitSet();
        for (int record = 0; record < pack.length(); record++) {
            absent.set(record, pack.charAt(record) == 'i');
            present.set(record, pack.charAt(record) == 'u' || pack.charAt(record) == 'c');
        }
        window.observe(
                absent, present, pack.chars().filter(letter -> letter == 'c').count());
        return window.strategy();
    }

    @Test
    void theHeuristicStartsWithInsertsAndATieChangesNothing() {
        var window = new UpsertHistory(Strategy.Heuristic, 4);

        assertThat(window.strategy()).isEqualTo(WriteStrategy.COPY);
        assertThat(after(window, "iiuu")).isEqualTo(WriteStrategy.INSERT);
        assertThat(after(window, "u")).isEqualTo(WriteStrategy.UPDATE);
        assertThat(after(window, "ii")).isEqualTo(WriteStrategy.UPDATE);
        assertThat(after(window, "i")).isEqualTo(WriteStrategy.INSERT);
        assertThat(after(window, "i")).isEqualTo(WriteStrategy.COPY);
        assertThat(window.switches()).isEqualTo(2);
    }

    @Test
    void onlyTheLatestRecordsCount() {
        assertThat(after(new UpsertHistory(Strategy.Heuristic, 3), "iiiiiiiu.u...i"))
                .isEqualTo(WriteStrategy.UPDATE);
    }

    @Test
    void aPackThatChangedEveryRowLetsTheNextSkipTheLook() {
        var window = new UpsertHistory(Strategy.Heuristic, 4);

        assertThat(after(window, "cc.c")).isEqualTo(WriteStrategy.REWRITE);
        assertThat(after(window, "ccu")).isEqualTo(WriteStrategy.UPDATE);
    }

    @Test
    void afterAWrongGuessItTakesEightSuchPacks() {
        var window = new UpsertHistory(Strategy.UpdateFirst, 4);
        after(window, "cc");
        after(window, "cu");

        for (int pack = 1; pack < 8; pack++) {
            assertThat(after(window, "cc")).isEqualTo(WriteStrategy.UPDATE);
        }
        assertThat(after(window, "cc")).isEqualTo(WriteStrategy.REWRITE);
    }

    @Test
    void fixedStrategiesNeverSwitch() {
        assertThat(after(new UpsertHistory(Strategy.InsertFirst, 3), "uuu")).isEqualTo(WriteStrategy.INSERT);
        assertThat(after(new UpsertHistory(Strategy.UpdateFirst, 3), "iii")).isEqualTo(WriteStrategy.UPDATE);
    }
}
