package dev.loadjob.loader.journal;

import static java.util.Objects.requireNonNull;

import dev.loadjob.api.Rows;
import dev.loadjob.loader.plan.TableShape;
import dev.loadjob.loader.postgres.ServerError;
import dev.loadjob.loader.postgres.Session;
import dev.loadjob.loader.record.LoadException;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The journals of a job's tables. They share one run: its number, its hooks and its end. */
public record JobJournal(List<Journal> tables) {
    /**
     * One table's part of a claim.
     *
     * @param filesRemain whether the source still has any file of that journal's unfinished run
     */
    public record Claim(TableShape table, RunRequest request, Predicate<Journal> filesRemain) {}

    /** Takes the job over or joins its loaders, checks its journals against the tables, and carries its run on or starts the next. */
    public static JobJournal claim(
            Session session, JournalSchema schema, String job, Membership membership, List<Claim> claims) {
        try {
            return session.atomically(() -> {
                boolean othersAtWork = membership.join(session, schema);
                var journals = new IdentityHashMap<Claim, Journal>();
                // In one order, so that two loaders can't wait for each other. Comparator.comparing would slow the
                // start.
                claims.stream()
                        .sorted((one, other) ->
                                one.table().name().compareTo(other.table().name()))
                        .forEach(claim -> journals.put(
                                claim,
                                Journal.claim(
                                        session,
                                        schema,
                                        job,
                                        membership,
                                        claim.table(),
                                        claim.request().reloadToken())));
                enter(session, journals, othersAtWork);
                return new JobJournal(claims.stream()
                        .map(claim -> requireNonNull(journals.get(claim)))
                        .toList());
            });
        } catch (ServerError error) {
            throw schema.explain(session, error);
        }
    }

    /** A table that is new to the job joins the run of the others. */
    private static void enter(Session session, IdentityHashMap<Claim, Journal> journals, boolean othersAtWork) {
        Run latest = journals.values().stream()
                .map(Journal::run)
                .max(Comparator.comparing(Run::number))
                .orElseThrow();
        List<Map.Entry<Claim, Journal>> members = journals.entrySet().stream()
                .filter(table -> table.getValue().run().number() == latest.number())
                .map(table -> Map.entry(table.getKey(), table.getValue()))
                .toList();
        RunRequest request = members.get(0).getKey().request();
        boolean carriesOn = members.stream()
                        .allMatch(table ->
                                table.getValue().run().isLike(table.getKey().request()))
                && latest.continuesAs(
                        request,
                        () -> othersAtWork
                                || members.stream()
                                        .anyMatch(table ->
                                                table.getKey().filesRemain().test(table.getValue())));
        long number = carriesOn ? latest.number() : Math.max(latest.number() + 1, request.number());
        journals.forEach((claim, journal) -> journal.enter(
                session, claim.request(), number, carriesOn && latest.opened(), carriesOn && latest.finished()));
    }

    /** Any table's view of the run: its number and its state are those of all. */
    public Run run() {
        return tables.get(0).run();
    }

    /** The run's counters, over all tables and attempts. */
    public Rows rows() {
        return tables.stream().map(Journal::rows).reduce(Rows.NONE, Rows::plus);
    }

    /** Reads what other loaders have added to the run. */
    public void readAgain(Session session) {
        Journal first = tables.get(0);
        long number = run().number();
        Map<String, Run> states = first.runs().states(session, number);
        Map<String, Rows> counters = first.runs().counters(session, number, number);
        tables.forEach(table -> table.update(
                states.getOrDefault(table.table().name(), table.run()),
                counters.getOrDefault(table.table().name(), table.rows())));
    }

    /** By table, the counters of the runs from the given one up to this, which is left out. */
    public Map<String, Rows> rowsSince(Session session, long first) {
        long last = run().number() - 1;
        return first > last ? Map.of() : tables.get(0).runs().counters(session, first, last);
    }

    /** How many records other loaders have been seen to commit. */
    public long readByOthers() {
        return tables.stream().mapToLong(Journal::readByOthers).sum();
    }

    public DeferredIndexes deferredIndexes() {
        DeferredIndexes first = tables.get(0).deferredIndexes();
        return new DeferredIndexes(
                first.schema(),
                first.job(),
                tables.stream().map(table -> table.table().name()).toList());
    }

    /** Notes why the run stopped, in a commit that waits for the disk and so makes every earlier one durable. */
    public void fail(Session session, LoadException fault) {
        session.atomically(() -> tables.forEach(table -> table.fail(session, fault)));
    }
}
