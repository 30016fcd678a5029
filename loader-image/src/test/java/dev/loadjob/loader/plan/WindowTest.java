package dev.loadjob.loader.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.api.UpsertSpec.Strategy;
import java.util.BitSet;
import org.junit.jupiter.api.Test;

class WindowTest {
    /** Each letter is a record: i inserted, u found its row, c changed it, and a dot was rejected. */
    private static Opening after(Window window, String pack) {
        var absent = new BitSet();
        var present = new BitSet();
        for (int record = 0; record < pack.length(); record++) {
            absent.set(record, pack.charAt(record) == 'i');
            present.set(record, pack.charAt(record) == 'u' || pack.charAt(record) == 'c');
        }
        window.observe(
                absent, present, pack.chars().filter(letter -> letter == 'c').count());
        return window.opening();
    }

    @Test
    void theHeuristicStartsWithInsertsAndATieChangesNothing() {
        var window = new Window(Strategy.Heuristic, 4);

        assertThat(window.opening()).isEqualTo(Opening.COPY);
        assertThat(after(window, "iiuu")).isEqualTo(Opening.INSERT);
        assertThat(after(window, "u")).isEqualTo(Opening.UPDATE);
        assertThat(after(window, "ii")).isEqualTo(Opening.UPDATE);
        assertThat(after(window, "i")).isEqualTo(Opening.INSERT);
        assertThat(after(window, "i")).isEqualTo(Opening.COPY);
        assertThat(window.switches()).isEqualTo(2);
    }

    @Test
    void onlyTheLatestRecordsCount() {
        assertThat(after(new Window(Strategy.Heuristic, 3), "iiiiiiiu.u...i")).isEqualTo(Opening.UPDATE);
    }

    @Test
    void aPackThatChangedEveryRowLetsTheNextSkipTheLook() {
        var window = new Window(Strategy.Heuristic, 4);

        assertThat(after(window, "cc.c")).isEqualTo(Opening.REWRITE);
        assertThat(after(window, "ccu")).isEqualTo(Opening.UPDATE);
    }

    @Test
    void fixedStrategiesNeverSwitch() {
        assertThat(after(new Window(Strategy.InsertFirst, 3), "uuu")).isEqualTo(Opening.INSERT);
        assertThat(after(new Window(Strategy.UpdateFirst, 3), "iii")).isEqualTo(Opening.UPDATE);
    }
}
