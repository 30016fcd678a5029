package dev.loadjob.bench;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One line of work.
 *
 * @param name {@code group/name}
 * @param contenders the one that the goals are about, then its peers, the chief one first
 * @param probe a further figure to take after each run of the first contender
 */
record Case(
        String name,
        Data data,
        Table table,
        List<Contender> contenders,
        List<Goal> goals,
        int maxRuns,
        boolean slowLink,
        @Nullable Probe probe) {

    static Case of(String name, Data data, Table table, Contender... contenders) {
        return new Case(name, data, table, List.of(contenders), List.of(), Integer.MAX_VALUE, false, null);
    }

    Case goals(Goal... wanted) {
        return new Case(name, data, table, contenders, List.of(wanted), maxRuns, slowLink, probe);
    }

    /** For work that takes minutes, or whose figure hardly varies. */
    Case once() {
        return new Case(name, data, table, contenders, goals, 1, slowLink, probe);
    }

    Case overSlowLink() {
        return new Case(name, data, table, contenders, goals, maxRuns, true, probe);
    }

    Case probing(Probe other) {
        return new Case(name, data, table, contenders, goals, maxRuns, slowLink, other);
    }

    boolean isSelectedBy(String word) {
        return name.equals(word) || name.startsWith(word + "/");
    }
}
