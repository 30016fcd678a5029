package dev.loadjob.e2e.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.api.LoadReason;
import dev.loadjob.api.Reason;
import dev.loadjob.e2e.harness.Project;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DocsTest {
    private static final Pattern REASON_WITH_REMEDY = Pattern.compile("(?m)^\\| `(\\w+)` \\| [^|]+ \\| [^|]+ \\|$");

    @Test
    void everyReasonHasItsRemedy() {
        List<String> reasons = Stream.<Enum<?>>concat(Stream.of(Reason.values()), Stream.of(LoadReason.values()))
                .map(Enum::name)
                .toList();

        assertThat(REASON_WITH_REMEDY
                        .matcher(Project.read("docs/reasons.md"))
                        .results()
                        .map(row -> row.group(1)))
                .as("the rows of docs/reasons.md")
                .containsExactlyInAnyOrderElementsOf(reasons);
    }
}
