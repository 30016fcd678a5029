package dev.loadjob.loader.reading;

import dev.loadjob.api.FormatSpec;
import dev.loadjob.loader.format.Formats;
import dev.loadjob.loader.plan.FirstRecords;
import dev.loadjob.loader.plan.Mapping;
import dev.loadjob.loader.plan.TablePlan;
import dev.loadjob.loader.record.ExpectedFields;
import dev.loadjob.loader.source.SourceFile;
import dev.loadjob.loader.source.Sources;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Opens a job's files for one table. Any thread may use it. */
public final class FileOpener {
    private final TablePlan plan;
    private final ExpectedFields expected;
    private List<String> lastFields = List.of();
    private boolean lastWasJson;
    private @Nullable Mapping lastMapping;

    public FileOpener(TablePlan plan) {
        this.plan = plan;
        this.expected = plan.mapper().expectedFields();
    }

    public TablePlan plan() {
        return plan;
    }

    public FileCursor open(SourceFile file) {
        return FileCursor.open(file, file::open, plan, expected, fields -> mapping(file, fields));
    }

    /** Opens a file at a bookmark, or at its start if it differs there. */
    public FileCursor open(SourceFile file, Bookmark bookmark) {
        FileCursor cursor = FileCursor.open(
                file,
                () -> bookmark.withoutRecordsBefore(file.open()),
                plan,
                expected,
                fields -> mapping(file, fields));
        boolean jumped = false;
        try {
            jumped = cursor.jumpTo(bookmark);
        } finally {
            if (!jumped) {
                cursor.close();
            }
        }
        return jumped ? cursor : open(file);
    }

    public FirstRecords firstRecords(SourceFile file) {
        try (FileCursor cursor = open(file)) {
            cursor.readHeads();
            return cursor.firstRecords();
        }
    }

    /** The files of one source mostly share a header, and then a mapping. */
    private synchronized Mapping mapping(SourceFile file, List<String> fields) {
        boolean json = Formats.typeOf(Sources.plainName(file.name()), plan.format()) == FormatSpec.Type.JSON;
        if (lastMapping == null || !lastFields.equals(fields) || lastWasJson != json) {
            lastMapping = plan.mapper().map(file.name(), fields, json);
            lastWasJson = json;
            lastFields = fields;
        }
        return lastMapping;
    }

    /** The hashes after each of the file's first records, or after those that come before a fault. */
    public List<Long> heads(SourceFile file) {
        try (FileCursor cursor = open(file)) {
            return cursor.readHeads();
        }
    }
}
