package dev.loadjob.loader.engine;

import dev.loadjob.api.LoadJobSpec;
import dev.loadjob.loader.journal.Journal;
import dev.loadjob.loader.plan.FileEntry;
import dev.loadjob.loader.plan.Fingerprint;
import dev.loadjob.loader.plan.Mapper;
import dev.loadjob.loader.plan.Mapping;
import dev.loadjob.loader.plan.Resumption;
import dev.loadjob.loader.record.ExpectedFields;
import dev.loadjob.loader.record.RecordBatch;
import dev.loadjob.loader.source.SourceFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Opens a job's files for one table, and compares them with the journal. It belongs to the reading thread. */
final class Reading {
    private final LoadJobSpec spec;
    private final Mapper mapper;
    private final ExpectedFields expected;
    private final String fingerprint;
    private List<String> lastFields = List.of();
    private @Nullable Mapping lastMapping;

    Reading(LoadJobSpec spec, Mapper mapper) {
        this.spec = spec;
        this.mapper = mapper;
        this.expected = mapper.expectedFields();
        this.fingerprint = Fingerprint.of(spec);
    }

    Mapper mapper() {
        return mapper;
    }

    String fingerprint() {
        return fingerprint;
    }

    FileCursor open(SourceFile file) {
        return FileCursor.open(file, spec, expected, fields -> mapping(file, fields));
    }

    /** The files of one source mostly share a header, and then a mapping. */
    private Mapping mapping(SourceFile file, List<String> fields) {
        if (lastMapping == null || !lastFields.equals(fields)) {
            lastMapping = mapper.map(file.name(), fields);
            lastFields = fields;
        }
        return lastMapping;
    }

    Resumption resumption(SourceFile file, @Nullable FileEntry entry) {
        return Resumption.of(entry, file.stamp(), fingerprint, spec);
    }

    /** Whether these are the very files of the last load, with the same records. */
    boolean areAllAsLoaded(List<SourceFile> files, Journal journal) {
        return files.size() == journal.files().size()
                && files.stream().allMatch(file -> isAsLoaded(file, journal.entry(file.name())));
    }

    private boolean isAsLoaded(SourceFile file, @Nullable FileEntry entry) {
        Resumption resumption = resumption(file, entry);
        if (entry == null || !entry.mapping().equals(fingerprint) || resumption == Resumption.SKIP) {
            return resumption == Resumption.SKIP;
        }
        try (FileCursor cursor = open(file)) {
            var scratch = new RecordBatch();
            return cursor.reaches(entry.position(), scratch)
                    ? !cursor.hasMoreRecords(scratch)
                    : Resumption.ofChanged(entry, spec) == Resumption.SKIP;
        }
    }
}
