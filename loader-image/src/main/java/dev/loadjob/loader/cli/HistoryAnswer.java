package dev.loadjob.loader.cli;

import static java.util.Objects.requireNonNullElse;

import dev.loadjob.api.FormatSpec;
import dev.loadjob.api.LoadJobSpec;
import dev.loadjob.api.LoadReason;
import dev.loadjob.api.Rows;
import dev.loadjob.loader.engine.JobHistory;
import dev.loadjob.loader.journal.History;
import dev.loadjob.loader.plan.TableSpecs;
import dev.loadjob.loader.postgres.DatabaseAddress;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.record.RecordError;
import dev.loadjob.loader.record.StoredReject;
import dev.loadjob.protocol.Json;
import dev.loadjob.rules.Durations;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks a job's journal, and words the answer. */
final class HistoryAnswer {
    private static final List<String> RUNS = List.of(
            "RUN",
            "STARTED",
            "DURATION",
            "READ",
            "INSERTED",
            "UPDATED",
            "UNCHANGED",
            "DELETED",
            "SKIPPED",
            "REJECTED",
            "PRUNED",
            "OUTCOME");
    private static final List<String> FILES = List.of("LOADED", "RUN", "STATE", "RECORDS", "REJECTED", "FILE");
    private static final List<String> REJECTS =
            List.of("RUN", "TIME", "FILE", "LINE", "KIND", "COLUMN", "SQLSTATE", "MESSAGE");

    private final String job;
    private final LoadJobSpec spec;
    private final JobHistory history;
    private final HistoryQuery query;
    private long count;

    record RejectJson(
            String table,
            long run,
            Instant rejectedAt,
            String file,
            long line,
            RecordError.Kind kind,
            @Nullable String column,
            @Nullable String sqlstate,
            String message,
            String record) {}

    /** For the job whose name in the journal is namespace/name. */
    HistoryAnswer(String job, LoadJobSpec spec, DatabaseAddress database, HistoryQuery query) {
        this.job = job;
        this.spec = spec;
        this.history = new JobHistory(job, spec.target(), database);
        this.query = query;
    }

    void give(Consumer<String> results, Consumer<String> log, OutputStream export) {
        switch (query.kind()) {
            case RUNS -> {
                list(
                        RUNS,
                        results,
                        list -> history.runs(query.filter(), run -> list.add(run.table(), () -> run, cells(run))));
                log.accept(has("run"));
            }
            case FILES -> {
                list(
                        FILES,
                        results,
                        list -> history.files(query.filter(), file -> list.add(file.table(), () -> file, cells(file))));
                log.accept(has("file"));
            }
            case REJECTS -> {
                list(
                        REJECTS,
                        results,
                        list -> history.rejects(
                                query.filter(), row -> list.add(row.table(), () -> json(row), cells(row))));
                log.accept(has("rejected record"));
            }
            case EXPORT_REJECTS -> {
                export(export);
                log.accept("Wrote " + counted(count, "rejected record") + " of " + job + ".");
            }
            case CLEAR_REJECTS ->
                results.accept("Cleared " + counted(history.clearRejects(query.filter()), "rejected record") + " of "
                        + job + ".");
            case FORGET -> results.accept(forgotten(history.forget()));
        }
    }

    private void list(List<String> heading, Consumer<String> results, Consumer<RowPrinter> rows) {
        var printer = new RowPrinter(heading, results);
        rows.accept(printer);
        printer.text.flush();
    }

    /** Prints rows as text or JSON. The text has a column for the table if the job has several. */
    private final class RowPrinter {
        private final Consumer<String> results;
        private final TextTable text;

        RowPrinter(List<String> heading, Consumer<String> results) {
            this.results = results;
            this.text = new TextTable(results, withTable("TABLE", heading));
        }

        void add(String table, Supplier<Object> json, List<Object> cells) {
            count++;
            if (query.format() == OutputFormat.json) {
                results.accept(Json.write(json.get()));
            } else {
                text.add(withTable(table, cells).toArray());
            }
        }

        private <T> List<T> withTable(T table, List<T> cells) {
            return spec.tables() == null
                    ? cells
                    : Stream.concat(Stream.of(table), cells.stream()).toList();
        }
    }

    private static List<Object> cells(History.RunRow run) {
        Rows rows = run.rows();
        return Arrays.asList(
                run.run(),
                run.startedAt(),
                run.finishedAt() == null
                        ? null
                        : Durations.format(Duration.between(run.startedAt(), run.finishedAt())
                                .truncatedTo(ChronoUnit.SECONDS)),
                rows.read(),
                rows.inserted(),
                rows.updated(),
                rows.unchanged(),
                rows.deleted(),
                rows.skipped(),
                rows.rejected(),
                rows.pruned(),
                run.outcome() + (run.reason() == null ? "" : ": " + run.reason()));
    }

    private static List<Object> cells(History.FileRow file) {
        return Arrays.asList(
                file.loadedAt(),
                file.run() == 0 ? null : file.run(),
                file.state(),
                file.records(),
                file.rows().rejected(),
                file.file() + (file.error() == null ? "" : " (" + file.error() + ")"));
    }

    private static List<Object> cells(History.RejectRow row) {
        StoredReject reject = row.reject();
        RecordError error = reject.recordError();
        return Arrays.asList(
                row.run(),
                row.rejectedAt(),
                reject.file(),
                reject.line(),
                error.kind(),
                error.column(),
                error.sqlState(),
                error.message());
    }

    private RejectJson json(History.RejectRow row) {
        StoredReject reject = row.reject();
        RecordError error = reject.recordError();
        return new RejectJson(
                row.table(),
                row.run(),
                row.rejectedAt(),
                reject.file(),
                reject.line(),
                error.kind(),
                error.column(),
                error.sqlState(),
                error.message(),
                RejectFile.textOf(reject, formatOf(row.table()).orElse(spec.formatOrDefault())));
    }

    /** One file can hold the rejects of one table only. */
    private void export(OutputStream out) {
        FormatSpec format = formatOf(requireNonNullElse(query.filter().table(), ""))
                .orElseThrow(() -> new LoadException(
                        LoadReason.InvalidSpec, "--output needs --table, with one of the job's tables."));
        var file = new RejectFile(out, format);
        history.rejects(query.filter(), row -> {
            file.add(row.reject());
            count++;
        });
        file.finish();
    }

    /** Either name may lack its schema, so the entry with exactly this name comes first. */
    private Optional<FormatSpec> formatOf(String table) {
        if (spec.tables() == null) {
            return Optional.of(spec.formatOrDefault());
        }
        return spec.tables().stream()
                .filter(entry -> ("." + entry.table()).endsWith("." + table) || table.endsWith("." + entry.table()))
                .min(Comparator.comparing(entry -> !entry.table().equals(table)))
                .map(entry -> TableSpecs.merge(spec, entry).formatOrDefault());
    }

    private String has(String thing) {
        return job + " has " + counted(count, thing)
                + (query.filter().equals(History.Filter.ALL) ? "." : " of that kind.");
    }

    private String forgotten(long files) {
        return files == 0
                ? "The journal has nothing for " + job + "."
                : "Forgot %s of %s. The rows that it loaded are still in the table."
                        .formatted(counted(files, "file"), job);
    }

    private static String counted(long count, String thing) {
        return count + " " + thing + (count == 1 ? "" : "s");
    }
}
