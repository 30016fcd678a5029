package dev.loadjob.loader.engine;

import dev.loadjob.api.FormatSpec;
import dev.loadjob.api.LoadJobSpec;
import dev.loadjob.api.LoadReason;
import dev.loadjob.api.Mode;
import dev.loadjob.loader.infer.NewColumn;
import dev.loadjob.loader.infer.TableProposal;
import dev.loadjob.loader.journal.Journal;
import dev.loadjob.loader.plan.CommitScope;
import dev.loadjob.loader.plan.Resumption;
import dev.loadjob.loader.plan.TablePlan;
import dev.loadjob.loader.postgres.Catalog;
import dev.loadjob.loader.postgres.Session;
import dev.loadjob.loader.postgres.TableDefinitions;
import dev.loadjob.loader.reading.FileCursor;
import dev.loadjob.loader.reading.FileOpener;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.record.Names;
import dev.loadjob.loader.report.ReportCollector;
import dev.loadjob.loader.source.SourceFile;
import java.util.LinkedHashMap;
import java.util.List;

/** {@code target.create} and {@code extraFields: AddColumn}: fits the tables to the files, as {@code loadjob init} would. */
record SchemaChanges(Session session, ReportCollector collector) {
    void createIfMissing(TableInput input) {
        LoadJobSpec spec = input.spec();
        if (!spec.target().createOrDefault()
                || new Catalog(session).resolve(input.table()).isPresent()) {
            return;
        }
        Mode mode = spec.modeOrDefault();
        if (spec.keyColumns() == null && mode != Mode.Append && mode != Mode.Replace) {
            throw new LoadException(
                    LoadReason.KeyNotUnique,
                    "%s does not exist, and %s needs a key to create it with; set keyColumns."
                            .formatted(input.table(), mode));
        }
        collector.doing("Reading the files to create " + input.table() + ".");
        TableProposal proposal = TableProposal.of(input.files(), spec.formatOrDefault(), spec.columnsOrDefault());
        new TableDefinitions(session)
                .create(input.table(), name -> proposal.createTable(name, spec.keyColumnsOrDefault()));
        collector.notice(
                "TableCreated",
                (CommitScope.of(spec).writes() ? "Created " : "A real run would create ") + input.table() + ".");
    }

    /** Commits by itself, since the lock of an ALTER TABLE would keep readers out for the whole of a load. */
    void addColumns(ClaimedTable table) {
        if (table.input().spec().formatOrDefault().extraFields() != FormatSpec.ExtraFields.AddColumn) {
            return;
        }
        TablePlan plan = table.plan();
        var opener = new FileOpener(plan);
        var columns = new LinkedHashMap<String, NewColumn>();
        try {
            for (var named : table.entries(session)) {
                SourceFile file = named.file();
                if (plan.resume().of(named.entry(), file.stamp()) != Resumption.SKIP) {
                    try (FileCursor cursor = opener.open(file)) {
                        cursor.mapping()
                                .newFields()
                                .forEach(field -> columns.computeIfAbsent(
                                        Names.loose(field), unused -> NewColumn.forField(file, plan.format(), field)));
                    }
                }
            }
        } catch (LoadException fault) {
            // A file that doesn't fit the job adds no column, and fails in its turn.
            if (!fault.isFinal()) {
                throw fault;
            }
        }
        if (!columns.isEmpty()) {
            add(table, columns.values().stream().map(NewColumn::definition).toList());
        }
    }

    private void add(ClaimedTable table, List<String> definitions) {
        Journal journal = table.journal();
        if (table.scope().writes()) {
            journal.fenced(session, () -> {
                // Another loader may just have added them.
                journal.requireTableUnchanged(session);
                new TableDefinitions(session).addColumns(journal.table(), definitions);
            });
            journal.readTableAgain(session);
        }
        collector.notice(
                "ColumnAdded",
                "%s %s to %s."
                        .formatted(
                                table.scope().writes() ? "Added" : "A real run would add",
                                String.join(", ", definitions),
                                journal.table().name()));
    }
}
