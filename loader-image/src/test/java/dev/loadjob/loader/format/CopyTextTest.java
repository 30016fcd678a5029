package dev.loadjob.loader.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.api.LoadReason;
import org.junit.jupiter.api.Test;

class CopyTextTest {
    private static Reading text(String text) {
        return Reading.of("t.txt", text).format("type: Text");
    }

    @Test
    void onlyBackslashNIsNullAndQuotesAreData() {
        assertThat(text("1\t\\N\t\n2\t\\\\N\t\"x\n").outcomes()).containsExactly("1: 1|null|", "2: 2|\\N|\"x");
    }

    @Test
    void escapesAreThoseOfCopy() {
        assertThat(text("1\t\\b\\f\\n\\r\\t\\v\\\t\\q\t\\101\\x42\\303\\251\\xg\n")
                        .values()
                        .get(0))
                .containsExactly("1", "\b\f\n\r\t\013\tq", "ABéxg");
    }

    @Test
    void anEscapedLineEndStaysInTheValue() {
        assertThat(text("1\tx\\\ny\tz\n2\tp\tq\n").inBatchesOf(1, 1).outcomes())
                .containsExactly("1: 1|x\ny|z", "3: 2|p|q");
    }

    @Test
    void escapesMustSpellUtf8AndBeWhole() {
        assertThat(text("1\t\\351\ty\n2\tp\tq\n3\tx\ty\\").outcomes())
                .containsExactly("1: rejected", "2: 2|p|q", "3: rejected");
    }

    @Test
    void theEndMarkerHidesNothing() {
        assertThat(text("1\tx\ty\n\\.\n2\tp\tq\n").outcomes()).containsExactly("1: 1|x|y", "2: empty", "3: 2|p|q");
    }

    @Test
    void aFirstLineOfColumnNamesIsAHeader() {
        assertThat(text("b\tID\n1\tx\n").fields()).containsExactly("b", "ID");
        assertThat(text("1\ta\tx\n").outcomes()).containsExactly("1: 1|a|x");
    }

    @Test
    void oneNameAloneCouldBeAValue() {
        text("a\nx\n").columns("a").assertFault(LoadReason.InvalidFormat, "format.header");
        assertThat(text("a\nx\n")
                        .columns("a")
                        .format("type: Text, header: false")
                        .outcomes())
                .containsExactly("1: a", "2: x");
    }
}
