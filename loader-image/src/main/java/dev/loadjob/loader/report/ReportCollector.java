package dev.loadjob.loader.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.loadjob.api.FileCounts;
import dev.loadjob.api.LoadJobSpec;
import dev.loadjob.api.PackStatus;
import dev.loadjob.api.Rows;
import dev.loadjob.api.SkippedFile;
import dev.loadjob.api.TableStatus;
import dev.loadjob.api.UpsertStatus;
import dev.loadjob.loader.journal.Checkpoint;
import dev.loadjob.loader.journal.EntryUpdate;
import dev.loadjob.loader.journal.JobJournal;
import dev.loadjob.loader.journal.Journal;
import dev.loadjob.loader.plan.CommitScope;
import dev.loadjob.loader.plan.FileEntry;
import dev.loadjob.loader.postgres.Session;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.record.StoredReject;
import dev.loadjob.loader.source.FilePart;
import dev.loadjob.loader.source.SourceFile;
import dev.loadjob.loader.source.Sources;
import dev.loadjob.protocol.Notice;
import dev.loadjob.protocol.Outcome;
import dev.loadjob.protocol.Report;
import dev.loadjob.protocol.ReportBuilder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects what an attempt has to tell, from all its threads, and makes the reports. */
public final class ReportCollector {
    private static final int SKIPPED_SHOWN = 5;
    private static final Duration SLOW_ANSWER = Duration.ofSeconds(10);

    private final Messages messages;
    private final Map<String, Notice> notices = new LinkedHashMap<>();
    private FirstRejects rejects = new FirstRejects();
    private final StallDetector stalls = new StallDetector(System.nanoTime());
    private ProgressMeter meter = new ProgressMeter(List.of());
    private final boolean byTable;

    /** In the order of the job's tables. */
    private final List<FileCounts> files = new ArrayList<>();

    private final List<SkippedFile> skipped = new ArrayList<>();
    private boolean sourceIsEmpty;
    private @Nullable JobJournal journal;
    private int current;

    /** The first run that the counters cover, and by table what was counted from there up to the present run. */
    private long firstRun;

    private Map<String, Rows> earlierRuns = Map.of();
    private long seenOfOthers;
    private @Nullable PackStatus pack;
    private @Nullable UpsertStatus upsert;
    private List<String> boundaries = List.of();
    private @Nullable List<String> deferredIndexes;
    private String activity = "Starting.";
    private int sessions;
    private boolean provisional;

    public ReportCollector(LoadJobSpec spec) {
        this.byTable = spec.tables() != null;
        this.messages =
                new Messages(spec.tableNames(), byTable, !CommitScope.of(spec).writes(), spec.errorLimitOrDefault());
    }

    /** Takes the files of each table. */
    public synchronized void listed(List<List<SourceFile>> listed) {
        meter = new ProgressMeter(listed);
        listed.forEach(ofTable -> files.add(new FileCounts(ofTable.size(), 0, 0)));
    }

    public synchronized int filesTotal() {
        return sum(files).total();
    }

    /** The size of all files together, or -1 if one of them doesn't say. */
    public synchronized long bytesTotal() {
        return meter.total();
    }

    public synchronized void loggedOn(int count) {
        sessions = count;
        activity = messages.loading(null, null);
    }

    /** Takes the run's counters from this journal from now on. */
    public synchronized void claimed(JobJournal claimed) {
        journal = claimed;
        firstRun = claimed.run().number();
    }

    /** Counts also the runs that other loaders of the job have ended while this one was away. */
    public synchronized void countFrom(long run, Map<String, Rows> rowsByTable) {
        firstRun = run;
        earlierRuns = rowsByTable;
    }

    /** How many of the source's bytes this attempt has loaded itself. */
    public synchronized long bytesLoaded() {
        return meter.loaded();
    }

    public synchronized void loadedByOthers(long bytes) {
        meter.loadedByOthers(bytes);
    }

    /** The job moves for as long as they commit. */
    public synchronized void waitingForOthers() {
        activity = messages.loading(null, null);
        if (readByOthers() != seenOfOthers) {
            seenOfOthers = readByOthers();
            stalls.moved(System.nanoTime());
        }
    }

    private long readByOthers() {
        return journal == null ? 0 : journal.readByOthers();
    }

    /** Reads the first of the rejects that the run has so far. */
    public void readRejects(Session session) {
        FirstRejects stored = FirstRejects.storedIn(requireNonNull(journal), session, byTable);
        synchronized (this) {
            rejects = stored;
        }
    }

    /** Says which table the files and packs that follow belong to. */
    public synchronized void workingOn(Journal table) {
        current = requireNonNull(journal).tables().indexOf(table);
    }

    /** Only a job with several tables needs to say which it means. */
    private @Nullable String currentTable() {
        return byTable ? requireNonNull(journal).tables().get(current).table().name() : null;
    }

    /** Says whether a failure would undo all that has been counted. */
    public synchronized void provisional(boolean inOneTransaction) {
        provisional = inOneTransaction;
    }

    /** Says what the load is busy with, until its next commit. */
    public synchronized void doing(String sentence) {
        activity = sentence;
    }

    /** Says what may hold the load up. It is reported unless a commit soon follows. */
    public synchronized void heldUpBy(String sentence) {
        stalls.heldUpBy(sentence);
    }

    public synchronized void committed(SourceFile file, long bytesOfFile, EntryUpdate entry) {
        Checkpoint checkpoint = entry.checkpoint();
        activity = messages.loading(checkpoint.file().name(), currentTable());
        stalls.moved(System.nanoTime());
        meter.advance(bytesOfFile, checkpoint.rows().read());
        if (!checkpoint.rejects().isEmpty()) {
            rejects.add(current, currentTable(), checkpoint.rejects());
        }
        if (checkpoint.extent().finished()) {
            meter.finish(file);
            count(file, entry.run() >= firstRun);
        }
    }

    /** Counts a file with which nothing is left to do. */
    public synchronized void settled(SourceFile file, @Nullable FileEntry entry) {
        stalls.moved(System.nanoTime());
        meter.skip(file);
        count(file, entry != null && entry.run() >= firstRun);
    }

    /** Counts a file whose parts are all loaded, the latest by this run. */
    public synchronized void partsSettled(long run) {
        count(run >= firstRun);
    }

    /** Counts a file that {@code onFileError} has set aside. */
    public synchronized void skipped(SourceFile file, LoadException fault, long recordsLoaded) {
        meter.finish(file);
        count(new FileCounts(0, 0, 0, 1));
        skipped.add(new SkippedFile(file.name(), fault.reason().name(), fault.getMessage(), recordsLoaded));
        skipped.subList(0, Math.max(0, skipped.size() - SKIPPED_SHOWN)).clear();
    }

    /** Counts a file that its writer did not finish in time. */
    public synchronized void stillGrowing(SourceFile file) {
        meter.finish(file);
        count(true);
        notice(
                "FileGrowing",
                file.name()
                        + " is still being written: it is loaded up to a whole record, and the next run goes on from there.");
    }

    public synchronized void sourceIsEmpty() {
        sourceIsEmpty = true;
    }

    private void count(SourceFile file, boolean loadedByThisRun) {
        if (!(file instanceof FilePart)) {
            count(loadedByThisRun);
        }
    }

    private void count(boolean loadedByThisRun) {
        count(loadedByThisRun ? new FileCounts(0, 1, 0) : new FileCounts(0, 0, 1));
    }

    private void count(FileCounts more) {
        files.set(current, files.get(current).plus(more));
    }

    private static FileCounts sum(List<FileCounts> counts) {
        return counts.stream().reduce(FileCounts.NONE, FileCounts::plus);
    }

    /** Shows the reject that fails the job, and returns the message. It is not stored: the next run reads it again. */
    public synchronized String oneTooMany(StoredReject reject) {
        rejects.addPastTheLimit(currentTable(), reject);
        return messages.oneTooMany(reject, currentTable());
    }

    public synchronized void tuned(PackStatus packNow, @Nullable UpsertStatus upsertNow) {
        pack = packNow;
        upsert = upsertNow;
        if (packNow.requested() != null && packNow.effective() < packNow.requested()) {
            notice("PackReduced", Messages.packReduced(packNow));
        }
    }

    public void mappingChanged(FileEntry entry) {
        notice("MappingChanged", Messages.mappingChanged(entry));
    }

    public void recognized(String file, FileEntry original) {
        notice("FileRecognized", Messages.recognized(file, original));
    }

    public synchronized void indexesPending(List<String> names) {
        deferredIndexes = names;
    }

    public synchronized void indexRestored(String name) {
        deferredIndexes = requireNonNull(deferredIndexes).stream()
                .filter(other -> !other.equals(name))
                .toList();
    }

    public synchronized void indexesDeferred(List<String> names) {
        // In one transaction, nobody else sees them gone.
        if (!provisional) {
            deferredIndexes = Stream.concat(requireNonNull(deferredIndexes).stream(), names.stream())
                    .distinct()
                    .toList();
        }
        if (!names.isEmpty()) {
            notice(
                    "IndexesDeferred",
                    "These indexes are dropped until the load ends: " + String.join(", ", names) + ".");
        }
    }

    public synchronized void pruningSkipped() {
        notice("PruningSkipped", Messages.PRUNING_SKIPPED);
    }

    /** Raises an event, unless there has been one for this reason. */
    public synchronized void notice(String reason, String message) {
        notices.putIfAbsent(reason, new Notice(reason, message));
    }

    public synchronized void estimated(List<String> found) {
        boundaries = found;
    }

    public synchronized Report running() {
        String stall = Sources.awaitedFile(SLOW_ANSWER)
                .map(file -> "Waiting for " + file + ", whose server sends nothing.")
                .orElse(stalls.stall(activity, System.nanoTime()));
        return report(Outcome.Running, activity, false).stalled(stall).build();
    }

    public synchronized Report succeeded() {
        String caveat = Stream.of("PruningSkipped", "FileGrowing")
                .map(notices::get)
                .filter(Objects::nonNull)
                .map(notice -> " " + notice.message())
                .collect(joining());
        if (sourceIsEmpty) {
            return report(Outcome.Succeeded, "Nothing to load: the source has no file.", false)
                    .build();
        }
        return report(Outcome.Succeeded, messages.succeeded(rows(), sum(files)) + caveat, false)
                .build();
    }

    public synchronized Report restored() {
        return report(Outcome.Succeeded, "The deferred indexes are built.", false)
                .build();
    }

    public synchronized Report failed(LoadException fault) {
        return report(Outcome.Failed, messages.failed(fault, rows(), provisional), provisional)
                .reason(fault.reason())
                .retryAfterSeconds(fault.retryAfter().toSeconds())
                .build();
    }

    private Rows rows() {
        return journal == null
                ? Rows.NONE
                : journal.tables().stream().map(this::rowsOf).reduce(Rows.NONE, Rows::plus);
    }

    private Rows rowsOf(Journal table) {
        return table.rows().plus(earlierRuns.getOrDefault(table.table().name(), Rows.NONE));
    }

    private ReportBuilder report(Outcome outcome, String message, boolean rolledBack) {
        List<FileCounts> kept = rolledBack
                ? files.stream()
                        .map(counts -> new FileCounts(counts.total(), 0, 0))
                        .toList()
                : files;
        var tables = new ArrayList<TableStatus>();
        for (Journal table : journal == null ? List.<Journal>of() : journal.tables()) {
            tables.add(new TableStatus(
                    table.table().name(), rolledBack ? Rows.NONE : rowsOf(table), kept.get(tables.size())));
        }
        return Report.of(outcome, message)
                .sessions(sessions)
                .progress(meter.progress(outcome, readByOthers()))
                .rows(tables.stream().map(TableStatus::rows).reduce(Rows.NONE, Rows::plus))
                .files(sum(kept))
                .skippedFiles(skipped.isEmpty() ? null : List.copyOf(skipped))
                .tables(byTable && journal != null ? tables : null)
                .pack(pack)
                .upsert(upsert)
                .rejects(rejects.shown())
                .partitionBoundaries(boundaries)
                .notices(Stream.concat(
                                notices.values().stream(), skipped.stream().map(Messages::skipped))
                        .toList())
                .run(journal == null ? 0 : journal.run().number())
                .deferredIndexes(deferredIndexes);
    }
}
