package dev.loadjob.plugin;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.loadjob.api.Reason;
import dev.loadjob.loader.cli.TextTable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Who holds a budget's sessions and who waits, as far as the user may know.
 *
 * @param holders the sessions of each job
 * @param waiting in the order of their turns
 * @param unlisted how many more wait behind those
 */
record QueueText(String heading, Map<String, Integer> holders, List<String> waiting, int unlisted) {
    /** A budget belongs to no namespace, so a role that is bound in one doesn't cover it. */
    static QueueText read(Kubectl kubectl, String budget) {
        try {
            return ofBudget(kubectl.json("get", Kubectl.BUDGETS, "-o", "json", "--", budget));
        } catch (PluginException e) {
            if (!e.isForbidden()) {
                throw e;
            }
            return ofJobs(budget, kubectl.jobs());
        }
    }

    private static QueueText ofBudget(JsonNode budget) {
        JsonNode status = budget.path("status");
        var holders = new LinkedHashMap<String, Integer>();
        for (JsonNode holder : status.path("holders")) {
            String job = holder.path("namespace").asText() + "/"
                    + holder.path("name").asText();
            holders.merge(job, holder.path("sessions").asInt(), Integer::sum);
        }
        List<String> waiting =
                status.path("next").valueStream().map(JsonNode::asText).toList();
        return new QueueText(
                "SessionBudget %s: %d of %d sessions in use."
                        .formatted(
                                budget.at("/metadata/name").asText(),
                                status.path("usedSessions").asInt(),
                                budget.at("/spec/maxSessions").asInt()),
                holders,
                waiting,
                Math.max(0, status.path("waitingJobs").asInt() - waiting.size()));
    }

    static QueueText ofJobs(String budget, List<JobView> namespace) {
        List<JobView> jobs = namespace.stream()
                .filter(job -> job.budgetName().equals(budget))
                .toList();
        var holders = new LinkedHashMap<String, Integer>();
        jobs.forEach(job ->
                holders.put(job.fullName(), requireNonNullElse(job.status().sessions(), 0)));
        holders.values().removeIf(sessions -> sessions == 0);
        return new QueueText(
                "You may not read SessionBudget " + budget + ", so these are only the jobs of this namespace.",
                holders,
                jobs.stream()
                        .filter(job -> Reason.meansQueued(job.status().reason()))
                        .sorted(Comparator.comparing((JobView job) ->
                                        -job.spec().path("priority").asInt())
                                .thenComparing(
                                        job -> requireNonNullElse(job.status().startTime(), Instant.EPOCH)))
                        .map(JobView::fullName)
                        .toList(),
                0);
    }

    /** Marks one job as the reader's own. */
    List<String> lines(String marked) {
        var lines = new ArrayList<>(List.of(heading));
        var table = new TextTable(lines::add, List.of("JOB", "STATE"));
        holders.forEach(
                (job, sessions) -> table.add(job, "holds " + sessions + (sessions == 1 ? " session" : " sessions")));
        for (int place = 1; place <= waiting.size(); place++) {
            String job = waiting.get(place - 1);
            table.add(job, "waits, number " + place + (job.equals(marked) ? " (this job)" : ""));
        }
        table.flush();
        if (unlisted > 0) {
            lines.add(unlisted + " more wait behind these.");
        }
        return lines;
    }
}
