package dev.loadjob.loader.report;

import dev.loadjob.api.RejectSummary;
import dev.loadjob.loader.journal.JobJournal;
import dev.loadjob.loader.journal.Journal;
import dev.loadjob.loader.postgres.Session;
import dev.loadjob.loader.record.RecordError;
import dev.loadjob.loader.record.StoredReject;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The rejects that a report shows. They go by the job's order of tables and not the load's, as a resumed run reads them. */
final class FirstRejects {
    private static final int SHOWN = 5;

    /** By the table's place in the job. */
    private final SortedMap<Integer, List<RejectSummary>> kept = new TreeMap<>();

    private @Nullable RejectSummary pastTheLimit;

    /** @param namesTables whether each reject says which table it is of */
    static FirstRejects storedIn(JobJournal journal, Session session, boolean namesTables) {
        var stored = new FirstRejects();
        int room = SHOWN;
        for (int place = 0; place < journal.tables().size() && room > 0; place++) {
            Journal table = journal.tables().get(place);
            if (table.rows().rejected() > 0) {
                String name = namesTables ? table.table().name() : null;
                stored.of(place)
                        .addAll(table.rejects().firstOf(session, table.run().number(), room, name));
                room -= stored.of(place).size();
            }
        }
        return stored;
    }

    void add(int place, @Nullable String table, List<StoredReject> rejects) {
        List<RejectSummary> ofTable = of(place);
        rejects.stream().limit(SHOWN - ofTable.size()).forEach(reject -> ofTable.add(summary(table, reject)));
    }

    /** The one that fails the job is always shown, and last. */
    void addPastTheLimit(@Nullable String table, StoredReject reject) {
        pastTheLimit = summary(table, reject);
    }

    List<RejectSummary> shown() {
        var shown = new ArrayList<RejectSummary>();
        kept.values().forEach(shown::addAll);
        if (pastTheLimit != null) {
            shown.add(Math.min(shown.size(), SHOWN - 1), pastTheLimit);
        }
        return List.copyOf(shown.subList(0, Math.min(shown.size(), SHOWN)));
    }

    private List<RejectSummary> of(int place) {
        return kept.computeIfAbsent(place, unused -> new ArrayList<>());
    }

    private static RejectSummary summary(@Nullable String table, StoredReject reject) {
        RecordError error = reject.recordError();
        return new RejectSummary(table, reject.file(), reject.line(), error.column(), error.message());
    }
}
