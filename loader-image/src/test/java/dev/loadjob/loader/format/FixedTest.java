package dev.loadjob.loader.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.api.LoadReason;
import java.nio.charset.Charset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FixedTest {
    private static final String LAYOUT = "type: Fixed, fields: [{name: id, start: 1, length: 3},"
            + " {name: a, start: 4, length: 5}, {name: b, start: 10, length: 3}], ";

    private static Reading fixed(String text, String encoding, String settings) {
        return new Reading("t.dat", text.getBytes(Charset.forName(encoding)))
                .format(LAYOUT + "encoding: " + encoding + ", " + settings);
    }

    private static Reading fixed(String text) {
        return fixed(text, "UTF-8", "");
    }

    @Test
    void paddingIsTrimmedAndBlankOrMissingFieldsAreNull() {
        assertThat(fixed("  1a b  #xyz\r\n002      y  \r\n\r\n3  pq\r\n").outcomes())
                .containsExactly("1: 1|a b|xyz", "2: 002|null|y", "3: empty", "4: 3|pq|null");
    }

    @ParameterizedTest
    @ValueSource(strings = {"IBM037", "IBM1047", "windows-1252", "UTF-16LE"})
    void aCharacterIsAPositionInOneByteEncodingsAndUtf16(String encoding) {
        assertThat(fixed("1  café  xyz\n2  é\n", encoding, "").outcomes())
                .containsExactly("1: 1|café|xyz", "2: 2|é|null");
        for (int bytes = 1; bytes < 30; bytes++) {
            assertThat(fixed("1  café  xyé2  p     q  ", encoding, "recordLength: 12")
                            .inBatchesOf(9, bytes)
                            .outcomes())
                    .containsExactly("1: 1|café|xyé", "2: 2|p|q");
        }
    }

    @Test
    void positionsCountBytes() {
        assertThat(fixed("1  café xyz\n2  abcdéxyz\n", "UTF-8", "positions: Bytes")
                        .outcomes())
                .containsExactly("1: 1|café|xyz", "2: rejected");
        assertThat(fixed("1  日本  xyz\n", "Shift_JIS", "positions: Bytes").outcomes())
                .containsExactly("1: 1|日本|xyz");
    }

    @Test
    void aLinePaddedByCharactersIsNotMisread() {
        assertThat(fixed("1  café  xy \n").firstReject().recordError().message())
                .contains("padded by characters");
    }

    @Test
    void aTrimmedLineIsReadOnlyIfTheWayToCountIsSure() {
        String lines = "1  Zoë x\n2  Zoë\n";
        String full = "3  Zoë  xy \n";

        assertThat(Reading.of("t", "2  Zoë     5678Rome\n")
                        .format(
                                "type: Fixed, fields: [{name: a, start: 4, length: 8}, {name: id, start: 12, length: 4},"
                                        + " {name: b, start: 16, length: 10}]")
                        .outcomes())
                .containsExactly("1: rejected");
        assertThat(fixed(lines).firstReject().recordError().message()).contains("format.positions");
        assertThat(fixed(lines + full).outcomes()).containsExactly("1: rejected", "2: 2|Zoë|null", "3: 3|Zoë|xy");
        assertThat(fixed("1  日本語です xyz\n2  😀     é\n", "UTF-8", "positions: Characters")
                        .outcomes())
                .containsExactly("1: 1|日本語です|xyz", "2: 2|😀|é");
        assertThat(fixed("1  Zoë   xyé2  p     q  ", "UTF-8", "positions: Characters, recordLength: 12")
                        .outcomes())
                .containsExactly("1: 1|Zoë|xyé", "2: 2|p|q");
    }

    @Test
    void textAfterTheLastFieldIsNotDroppedUnasked() {
        String unlined = "1  x     y  2  p     q  ";
        assertThat(fixed(unlined).firstReject().recordError().message()).contains("format.recordLength");
        assertThat(fixed(unlined, "UTF-8", "extraFields: Ignore").outcomes()).containsExactly("1: 1|x|y");
    }

    @Test
    void aShortLastRecordIsRejectedButAFinalLineEndIsNot() {
        assertThat(fixed("1  x     y  2  p", "UTF-8", "recordLength: 12").outcomes())
                .containsExactly("1: 1|x|y", "2: rejected");
        assertThat(fixed("1  x     y  \r\n", "UTF-8", "recordLength: 12").outcomes())
                .containsExactly("1: 1|x|y", "2: empty");
    }

    @Test
    void lineEndsThatTheRecordLengthLeavesOutDoNotShiftTheFields() {
        var file = fixed("1  x     y  \n2  p     q  \n", "UTF-8", "recordLength: 12");
        assertThat(file.firstReject().recordError().message()).contains("remove format.recordLength");
        assertThat(file.format(LAYOUT + "recordLength: 13").outcomes()).containsExactly("1: 1|x|y", "2: 2|p|q");
    }

    @Test
    void aLineOfTheFieldsNamesIsAHeader() {
        assertThat(fixed("ID A     B\n1  x     y\n").outcomes()).containsExactly("2: 1|x|y");
        assertThat(fixed("Nr Name\n1  x     y\n", "UTF-8", "header: true").outcomes())
                .containsExactly("2: 1|x|y");
        assertThat(fixed("\nNr Name\n1  x     y\n", "UTF-8", "header: true").outcomes())
                .containsExactly("3: 1|x|y");
    }

    @Test
    void fieldsMustLieWithinTheRecord() {
        fixed("", "UTF-8", "recordLength: 11").assertFault(LoadReason.InvalidSpec, "format.recordLength");
    }
}
