package dev.loadjob.loader.copybook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loadjob.loader.cli.Workspace;
import dev.loadjob.loader.cli.Workspace.Result;
import dev.loadjob.loader.format.FileTest;
import dev.loadjob.loader.testing.Mangling;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CopybookTest extends FileTest {
    @Test
    void recordsLoadWithTheValuesThatTheirWriterShows() throws IOException {
        job.file("account.cpy", resource("cobol/account.cpy")).file("change-me", resource("cobol/accounts.dat"));
        Result converted = Workspace.loadjob("convert", "copybook", here.path("account.cpy"), "--encoding", "US-ASCII");
        String[] parts = converted.out().split("---\n", -1);
        db.execute(parts[0]);
        here.write("job.yaml", parts[1]);

        Result run = here.run();

        assertThat(run.exitCode()).as(run.err()).isZero();
        assertThat(db.rows("select distinct name, state from account_record")).containsExactly("Ann Lee|A");
        assertThat(db.rows(
                        "select array_to_string(array[acct_id, balance, rate, change, lead_sign, visits, total, amount_1,"
                                + " amount_2]::numeric(22, 4)[], ' ') from account_record order by acct_id"))
                .containsExactlyElementsOf(new String(resource("cobol/accounts.txt"), UTF_8)
                        .lines()
                        .map(line ->
                                line.replaceAll("([.][0-9]{4})", "$1 ").strip().replaceAll(" +", " "))
                        .toList());
    }

    @Test
    void whatIsLeftOutOrReadAsTextIsNamed() {
        var copybook = new Copybook("""
                05 kind pic x. *> free format, and no level 01
                05 rows occurs 2 indexed by i.
                  10 cell pic 9(4) comp-5 occurs 2.
                05 shown pic zz9.99-.
                05 other redefines shown pic x(3).
                05 kind pic x.
                """, "IBM037");

        assertThat(copybook.createTable())
                .contains("\"cell_2_1\" bigint", "\"shown\" text", "\"kind_2\" text")
                .doesNotContain("other");
        assertThat(copybook.job()).contains("recordLength: 17", "unsigned: true");
        assertThat(copybook.notes())
                .map(note -> note.split(" is ", -1)[0])
                .containsExactly("line 3: CELL", "line 4: SHOWN", "line 5: OTHER");
    }

    @Test
    void anItemsOwnSignOverridesItsGroups() {
        var copybook = new Copybook("""
                01 amounts sign leading separate.
                  05 four-bytes pic s9(3).
                  05 three-bytes pic s9(3) sign trailing.
                  05 five-bytes pic s9(4) sign trailing separate.
                """, "IBM037");

        assertThat(copybook.job()).contains("recordLength: 12");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            05 b pic x occurs 1 to 9 depending on a. | DEPENDING ON
            05 b comp-2.                             | COMP-2
            05 b pic 9(4) comp sync.                 | SYNC
            05 b pic 99pp.                           | PICTURE 99PP
            05 b pic x occurs 2000.                  | 1600 fields
            05 b pic x(9999) occurs 99999.           | 16 MiB
            05 b pic x value 1 05 c pic x.           | 05
            01 b pic x.                              | another record
            copy other.                              | COPY
            """)
    void whatCannotBeConvertedIsAnErrorWithItsLine(String entry, String named) {
        assertThatThrownBy(() -> new Copybook("01 r.\n05 a pic 9.\n" + entry, "IBM037"))
                .hasMessageContainingAll("line 3", named);
    }

    @Test
    void aDamagedCopybookConvertsOrGetsAMessage() throws IOException {
        Mangling.assertSurvives(
                text -> new Copybook(text, "IBM037").job(), new String(resource("cobol/account.cpy"), UTF_8));
    }
}
