package dev.loadjob.loader.teradata;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.loadjob.api.Bounds;
import dev.loadjob.loader.record.Yaml;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The job so far, and the commands that both utilities have. */
final class JobDraft {
    static final String PLACEHOLDER = "change-me";

    private final Notes notes = new Notes();
    private final ObjectNode settings = Yaml.MAPPER.createObjectNode();

    /** The tables that the script empties first, with the line. */
    private final Map<TableName, Integer> emptied = new HashMap<>();

    /** Those that it deletes some rows of. */
    private final Map<TableName, Integer> thinned = new HashMap<>();

    private @Nullable String schema;
    private @Nullable String folder;

    Notes notes() {
        return notes;
    }

    ObjectNode settings() {
        return settings;
    }

    TableName table(Statement statement) {
        return TableName.read(statement, schema);
    }

    /** Takes a statement that the utility's own reader has no use for. */
    void apply(Statement statement) {
        switch (statement.command()) {
            case "LOGON", "LOG" ->
                notes.add(
                        statement.firstLine(),
                        "LOGON is not copied: use --database, or the Secret of target.secretName.");
            case "DATABASE" -> schema = statement.name();
            case "DELETE", "DEL" -> {
                statement.accept("FROM");
                TableName table = table(statement);
                statement.accept("ALL");
                (statement.hasMore() ? thinned : emptied).put(table, statement.firstLine());
                statement.skipRest();
                notes.add(
                        statement.firstLine(),
                        "DELETE of a table that is loaded becomes mode: Replace. Any other is left out.");
            }
            case "DROP" -> {
                if (statement.accept("TABLE")) {
                    emptied.put(table(statement), statement.firstLine());
                }
                leaveOut(statement, "the table must exist, and SQL goes in beforeLoad or afterLoad");
            }
            case "CREATE", "COLLECT" ->
                leaveOut(statement, "the table must exist, and SQL goes in beforeLoad or afterLoad");
            default -> leaveOut(statement, "it has no counterpart");
        }
    }

    void leaveOut(Statement statement, String why) {
        String what = statement.command().isEmpty() ? "this statement" : statement.command();
        notes.add(statement.firstLine(), what + " is left out: " + why + ".");
        statement.skipRest();
    }

    /** {@code max [min]}, where either may be an asterisk. */
    void sessions(Statement statement) {
        for (String bound : List.of("max", "min")) {
            int line = statement.line();
            if (statement.accept("*")) {
                notes.add(line, "SESSIONS * is left out, so sessions." + bound + " has its default.");
            } else if (bound.equals("max") || statement.atNumber()) {
                long count = statement.number();
                if (count > Bounds.SESSIONS) {
                    notes.add(line, "SESSIONS is lowered to " + Bounds.SESSIONS + ", the most that a job may have.");
                }
                settings.withObjectProperty("sessions").put(bound, Math.min(count, Bounds.SESSIONS));
            }
        }
    }

    /** A path that leads out of the script's folder is cut to the file's name, since a job's paths are relative. */
    String path(String name, int line) {
        String path = name.replace('\\', '/');
        int cut = path.matches("/.*|[A-Za-z]:/.*|(.*/)?\\.\\./.*|[$~&].*/.*") ? path.lastIndexOf('/') + 1 : 0;
        if (folder != null && !folder.equals(name.substring(0, cut))) {
            throw Statement.error(
                    line, "this file is in another folder than the first: give both paths from one root.");
        }
        if (folder == null && cut > 0) {
            notes.add(line, "the folder " + name.substring(0, cut) + " becomes the volume's root, or --root.");
        }
        folder = name.substring(0, cut);
        return path.substring(cut);
    }

    /** Adds to a table's settings what the SQL before the load did to it. */
    void applyDeletes(TableName table, ObjectNode entry) {
        Integer line = thinned.get(table);
        if (line != null || (emptied.containsKey(table) && entry.has("mode"))) {
            throw Statement.error(
                    line != null ? line : requireNonNull(emptied.get(table)),
                    "this deletes rows of a table that is loaded: take it out, and give it to the job as beforeLoad or replaceWhere.");
        }
        if (emptied.containsKey(table)) {
            entry.put("mode", "Replace");
        }
    }

    /** The manifest, whose target is still without a table. */
    ObjectNode job(TableName first, String path, int line) {
        if (!settings.has("errorLimit")) {
            notes.add(line, "with no ERRLIMIT, one bad record fails the job: set errorLimit to allow more.");
        }
        ObjectNode job = Yaml.newJob(first.table());
        ObjectNode spec = job.withObjectProperty("spec");
        spec.putObject("source")
                .putObject("volume")
                .put("claimName", PLACEHOLDER)
                .put("path", path);
        spec.putObject("target").put("secretName", PLACEHOLDER);
        spec.setAll(settings);
        return job;
    }
}
