package dev.loadjob.loader.engine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.loadjob.api.LoadReason;
import dev.loadjob.api.Mode;
import dev.loadjob.api.OnDuplicateFile;
import dev.loadjob.loader.journal.FileEntries;
import dev.loadjob.loader.journal.Journal;
import dev.loadjob.loader.journal.SimilarFiles;
import dev.loadjob.loader.journal.SimilarFiles.Candidate;
import dev.loadjob.loader.plan.Extent;
import dev.loadjob.loader.plan.FileEntry;
import dev.loadjob.loader.plan.ResumeRules;
import dev.loadjob.loader.reading.FileComparison;
import dev.loadjob.loader.reading.FileCursor;
import dev.loadjob.loader.reading.FileOpener;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.record.RecordBatch;
import dev.loadjob.loader.source.SourceFile;
import dev.loadjob.loader.source.Sources;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Recognises a file whose records are in the table already, under another name or by another job. */
final class Duplicates {
    private final FileOpener opener;
    private final ResumeRules rules;
    private final Journal journal;
    private final FileEntries.Lender lender;
    private final Mode mode;
    private final OnDuplicateFile choice;

    /** An entry to take over, from which the file goes on. */
    record Original(FileEntry entry, boolean midRun) {}

    Duplicates(FileOpener opener, Journal journal, FileEntries.Lender lender) {
        this.opener = opener;
        this.rules = opener.plan().resume();
        this.journal = journal;
        this.lender = lender;
        this.mode = rules.mode();
        this.choice = rules.onDuplicateFile();
    }

    /** The values that {@link Extent#head} may have for a file with this content, or a beginning of it. */
    static List<Long> keysOf(SourceFile file, List<Long> heads) {
        var keys = new ArrayList<>(heads);
        // An entry of release 0.1 has its file's size for a head, or 0 if that wasn't stored.
        keys.addAll(List.of(file.size(), 0L));
        return keys;
    }

    SimilarFiles similarTo(SourceFile file, List<Long> heads) {
        return lender.lend(session ->
                journal.similar().find(session, keysOf(file, heads), file.identity(), Sources.plainName(file.name())));
    }

    /** Whether two jobs that load the same records at once must be kept apart. */
    boolean excludesRivals() {
        return !rules.repeatable() && choice != OnDuplicateFile.Load;
    }

    /**
     * The entry that has most of the file's records, if that is more than so many.
     *
     * @param hadOtherContent whether this job has loaded something else under the file's name, so that the name proves
     *     nothing
     */
    Optional<Original> original(SourceFile file, SimilarFiles similar, long beyond, boolean hadOtherContent) {
        if (hadOtherContent && rules.repeatable()) {
            return Optional.empty();
        }
        Predicate<Candidate> same = candidate -> isSameFile(file, candidate, hadOtherContent);
        List<Candidate> confirmed = confirm(file, similar, beyond, same.or(any -> excludesRivals()));
        if (confirmed.isEmpty()) {
            return Optional.empty();
        }
        long most = confirmed.get(confirmed.size() - 1).entry().records();
        Candidate best = confirmed.stream()
                .filter(candidate -> candidate.entry().records() == most)
                .max(Comparator.comparing(same::test))
                .orElseThrow();
        if (!same.test(best) && choice == OnDuplicateFile.Fail) {
            throw duplicate(file, best.entry());
        }
        return Optional.of(new Original(best.entry(), best.midRun()));
    }

    /** The entry of this very file under another name, as for a link that has been pointed elsewhere. */
    Optional<Original> underAnotherName(SourceFile file) {
        if (file.identity() == null) {
            return Optional.empty();
        }
        SimilarFiles similar = similarTo(file, opener.heads(file));
        return confirm(file, similar, 0, candidate -> isSameFile(file, candidate, true)).stream()
                .reduce((shorter, longer) -> longer)
                .map(found -> new Original(found.entry(), found.midRun()));
    }

    /** Whether the source has a file that the unfinished run has loaded from, under any name, or had yet to come to. */
    boolean anyBelongsToRun(List<SourceFile> files) {
        var unknown = new ArrayList<SourceFile>();
        for (var named : journal.files().of(files, SourceFile::name, lender)) {
            FileEntry entry = named.entry();
            if (named.file().name().equals(journal.run().lastFile())
                    || (entry != null && entry.run() == journal.run().number())) {
                return true;
            }
            if (entry == null) {
                unknown.add(named.file());
            }
        }
        return unknown.stream().anyMatch(this::isRenamedFileOfRun);
    }

    private boolean isRenamedFileOfRun(SourceFile file) {
        Predicate<Candidate> ours = candidate -> candidate.midRun() && isOurs(candidate.entry());
        try {
            return !confirm(file, similarTo(file, opener.heads(file)), 0, ours).isEmpty();
        } catch (LoadException fault) {
            // A file that doesn't fit the job fails in its turn, after the ones before it.
            if (fault.isFinal()) {
                return false;
            }
            throw fault;
        }
    }

    /** The candidates whose records the file begins with, the shortest first. */
    private List<Candidate> confirm(SourceFile file, SimilarFiles similar, long beyond, Predicate<Candidate> wanted) {
        Map<FileEntry, Candidate> candidates = similar.candidates().stream()
                .filter(candidate -> candidate.entry().records() > beyond && applies(file, candidate.entry()))
                .filter(wanted)
                .filter(candidate -> !rules.repeatable() || !isOutdated(candidate.entry(), similar))
                .collect(toMap(Candidate::entry, candidate -> candidate));
        if (candidates.isEmpty()) {
            return List.of();
        }
        try (FileCursor cursor = opener.open(file)) {
            return new FileComparison(cursor, new RecordBatch())
                    .matches(List.copyOf(candidates.keySet())).stream()
                            .map(match -> requireNonNull(candidates.get(match.entry())))
                            .toList();
        }
    }

    /** Whether such a file has since been applied with other settings, whose values may have replaced the entry's. */
    private boolean isOutdated(FileEntry entry, SimilarFiles similar) {
        return similar.candidates().stream()
                .map(Candidate::entry)
                .anyMatch(other -> other.loadedAt() > entry.loadedAt()
                        && !rules.fingerprint().matches(other));
    }

    /** Whether the entry's records have done what this job would have them do. */
    private boolean applies(SourceFile file, FileEntry entry) {
        if (!rules.isInTable(entry) || (isOurs(entry) && entry.file().equals(file.name()))) {
            return false;
        }
        if (rules.fingerprint().matches(entry)) {
            return true;
        }
        return !rules.repeatable()
                && !entry.opposes(mode)
                && (entry.mode() != Mode.Update || mode == Mode.Update || mode == Mode.Upsert)
                && entry.extent().passedOver() < rules.records().throughOrDefault();
    }

    /** Whether it is a matter of renaming, and not of a second delivery, which might be meant to load. */
    private boolean isSameFile(SourceFile file, Candidate candidate, boolean hadOtherContent) {
        FileEntry entry = candidate.entry();
        boolean byIdentity = file.identity() != null && file.identity().equals(entry.identity());
        boolean byName = !hadOtherContent && Sources.plainName(file.name()).equals(Sources.plainName(entry.file()));
        boolean sameJob = isOurs(entry)
                || (rules.fingerprint().matches(entry) && !candidate.overtaken() && choice != OnDuplicateFile.Load);
        return (byIdentity || byName) && sameJob;
    }

    private boolean isOurs(FileEntry entry) {
        return entry.job().equals(journal.job());
    }

    private LoadException duplicate(SourceFile file, FileEntry entry) {
        return new LoadException(
                LoadReason.DuplicateFile,
                ("%s begins with the %d records that %s has already applied to %s from %s. Remove the file, or set"
                                + " onDuplicateFile: Skip to go on after those records, or Load to apply them again.")
                        .formatted(
                                file.name(),
                                entry.records(),
                                isOurs(entry) ? "this job" : "the job " + entry.job(),
                                rules.table(),
                                entry.file()));
    }
}
