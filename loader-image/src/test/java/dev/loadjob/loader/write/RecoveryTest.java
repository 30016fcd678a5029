package dev.loadjob.loader.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.loader.postgres.ServerError;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

class RecoveryTest {
    @ParameterizedTest
    @CsvSource({
        "23514, 8, 0, NONE, BISECT",
        "23514, 1, 0, NONE, REJECT_RECORD",
        "23514, 8, 0, COPIED_UPSERTS, LOOK_UP_KEYS",
        "23514, 8, 0, COPIED_INSERTS, BISECT",
        "23514, 1, 0, COPIED_INSERTS, LOOK_UP_RECORD",
        "23505, 8, 0, COPIED_INSERTS, LOOK_UP_KEYS",
        "23505, 1, 0, NONE, SKIP_RECORD",
        "23503, 1, 0, COPIED_UPSERTS, REJECT_RECORD",
        "57014, 8, 0, NONE, SHRINK_PACK",
        "57014, 1, 0, NONE, FAIL",
        "54000, 8, 0, NONE, SHRINK_PACK",
        "54000, 1, 0, NONE, REJECT_RECORD",
        "55P03, 8, 9, NONE, YIELD",
        "40P01, 1, 8, NONE, YIELD",
        "40P01, 1, 9, NONE, FAIL",
        "53100, 8, 0, NONE, FAIL"
    })
    void anErrorAndTheWriteDecide(String state, int records, int tries, Recovery.Shortcut shortcut, Recovery expected) {
        var error = new ServerError(new PSQLException(new ServerErrorMessage("SERROR\0C" + state + "\0Mrefused\0")));

        assertThat(Recovery.after(error, new Recovery.Write(records, tries, shortcut, Recovery.SKIP_RECORD)))
                .isEqualTo(expected);
    }
}
