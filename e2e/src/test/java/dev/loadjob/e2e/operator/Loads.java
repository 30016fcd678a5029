package dev.loadjob.e2e.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.loadjob.api.SessionBudgetStatus;
import dev.loadjob.e2e.harness.Sandbox;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Jobs that load numbers into a table with no key, where a record loaded twice or never would show. */
final class Loads {
    private Loads() {}

    /** Creates the file and the table {@code name}, and returns the spec that loads the one into the other. */
    static String numbers(Sandbox sandbox, String name, int count) {
        sandbox.database().execute("create table " + name + " (id int)");
        sandbox.file(name + ".csv", csv(1, count));
        return "source: {volume: {claimName: files, path: " + name + ".csv}}\ntarget: {secretName: database, table: "
                + name + "}\n";
    }

    static String csv(int from, int through) {
        return IntStream.rangeClosed(from, through)
                .mapToObj(id -> id + "\n")
                .collect(Collectors.joining("", "id\n", ""));
    }

    static void assertEachOnce(Sandbox sandbox, String table, int count) {
        assertThat(sandbox.database().rows("select count(*), count(distinct id) from " + table))
                .as(table)
                .containsExactly(count + "|" + count);
    }

    static int usedSessions(Sandbox sandbox) {
        SessionBudgetStatus ledger = sandbox.budget().require().getStatus();
        return ledger == null ? -1 : ledger.usedSessions();
    }

    static void awaitUsedSessions(Sandbox sandbox, int count) {
        await("the budget to have granted " + count).until(() -> usedSessions(sandbox) == count);
    }

    static List<String> eventMessages(Sandbox sandbox, String reason) {
        return sandbox.events().stream()
                .filter(event -> reason.equals(event.getReason()))
                .map(event -> event.getMessage())
                .toList();
    }
}
