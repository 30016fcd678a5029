package dev.loadjob.loader.engine;

import dev.loadjob.api.FormatSpec;
import dev.loadjob.api.LoadReason;
import dev.loadjob.api.Rows;
import dev.loadjob.loader.plan.FieldHistory;
import dev.loadjob.loader.plan.TablePlan;
import dev.loadjob.loader.reading.FileRecords;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.report.ReportCollector;
import dev.loadjob.loader.source.SourceFile;
import java.util.List;

/** Refuses a source that looks cut short, or changed by mistake, before it harms the table. */
final class FileChecks {
    private final TablePlan plan;
    private final int files;
    private final FieldHistory fields;
    private final ReportCollector collector;

    FileChecks(TablePlan plan, int files, List<String> filledColumns, ReportCollector collector) {
        this.plan = plan;
        this.files = files;
        this.fields = new FieldHistory(plan, filledColumns);
        this.collector = collector;
    }

    /** A part of an export that is empty, header and all, has been cut short or not yet written. */
    void requireHeader(FileRecords records) {
        boolean meant = plan.writes().allowEmpty() && files == 1;
        if (plan.mode().ownsTable() && records.lacksHeader() && !meant) {
            throw new LoadException(
                    LoadReason.SourceEmpty,
                    "%s is empty, without even a header, so %s would drop the rows that belong in it; write it whole, or remove it."
                            .formatted(records.file().name(), plan.mode()));
        }
    }

    /** For a last line with no line end. A cut shows anyway in JSON's syntax, or in the lack of a trailer. */
    void checkOpenLine(SourceFile file) {
        if (file.hidesCut()
                && plan.format().type() != FormatSpec.Type.JSON
                && plan.format().trailer() == null) {
            throw new LoadException(
                    LoadReason.SourceCorrupt,
                    "The pipe ends in the middle of a line, as it does when its writer fails. If that line is whole, set source.minAge to 0s.");
        }
    }

    void checkFields(FileRecords records) {
        if (plan.scope().writes() && !records.mapping().newFields().isEmpty()) {
            throw new LoadException(
                    LoadReason.TableChanged,
                    records.file().name() + " has new fields that have yet to get their columns.");
        }
        fields.check(records.file().name(), records.mapping())
                .ifPresent(warning -> collector.notice("FieldMissing", warning));
    }

    List<String> filledColumns() {
        return fields.filledColumns();
    }

    void requireRecords(Rows rows) {
        if (rows.read() == rows.skipped() + rows.rejected() && !plan.writes().allowEmpty()) {
            throw new LoadException(
                    LoadReason.SourceEmpty,
                    "The source has no records to load, so %s would empty %s; set allowEmpty: true if that is meant."
                            .formatted(plan.mode(), plan.table().name()));
        }
    }
}
