package dev.loadjob.loader.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadjob.api.LoadJobSpec;
import dev.loadjob.api.LoadReason;
import dev.loadjob.api.TableSpec;
import dev.loadjob.loader.exits.ExitChain;
import dev.loadjob.loader.pack.spelling.Normalizers;
import dev.loadjob.loader.plan.Intake;
import dev.loadjob.loader.plan.TableSpecs;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.report.ReportCollector;
import dev.loadjob.loader.source.Folder;
import dev.loadjob.loader.source.Source;
import dev.loadjob.loader.source.SourceFile;
import dev.loadjob.loader.source.Sources;
import dev.loadjob.protocol.Json;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A job's tables with their files and exits, which are open until it is closed. */
final class Inputs implements AutoCloseable {
    private final List<TableInput> tables = new ArrayList<>();
    private final Deque<Runnable> closers = new ArrayDeque<>();

    private final LoadEnvironment environment;
    private final FileMemory memory;
    private final BooleanSupplier mustYield;
    private final Leftovers leftovers = new Leftovers();
    private @Nullable LoadException absence;

    private Inputs(LoadEnvironment environment, FileMemory memory, BooleanSupplier mustYield) {
        this.mustYield = mustYield;
        this.environment = environment;
        this.memory = memory;
    }

    /** Takes each table's files from a follower. */
    static Inputs of(
            LoadJobSpec job,
            List<List<SourceFile>> files,
            LoadEnvironment environment,
            FileMemory memory,
            BooleanSupplier mustYield) {
        var inputs = new Inputs(environment, memory, mustYield);
        try {
            inputs.addTables(job, index -> files.get(index));
            return inputs;
        } catch (RuntimeException e) {
            inputs.close();
            throw e;
        }
    }

    /** Lists the source, and returns once each of its files has been unchanged for {@code source.minAge}. */
    static Inputs open(LoadJobSpec job, LoadEnvironment environment, ReportCollector collector) {
        while (true) {
            var inputs = new Inputs(environment, new FileMemory(), () -> false);
            boolean settled = false;
            try {
                inputs.list(job);
                settled = inputs.tables.stream()
                        .allMatch(table -> MinAge.awaitAll(job.source(), table.files(), collector));
                if (settled) {
                    return inputs;
                }
            } finally {
                if (!settled) {
                    inputs.close();
                }
            }
        }
    }

    private void list(LoadJobSpec job) {
        if (job.tables() == null) {
            addTables(
                    job,
                    index -> orAbsent(() -> {
                                Source source = Sources.open(job.source(), environment.sources());
                                closers.push(source::close);
                                return source.files();
                            })
                            .orElse(List.of()));
            return;
        }
        Optional<Folder> folder = orAbsent(() -> Sources.openFolder(job.source(), environment.sources()));
        folder.ifPresent(opened -> closers.push(opened::close));
        addTables(
                job,
                index -> folder.flatMap(opened ->
                                orAbsent(() -> opened.files(job.tablePaths().get(index))))
                        .orElse(List.of()));
    }

    private <T> Optional<T> orAbsent(Supplier<T> listing) {
        try {
            return Optional.of(listing.get());
        } catch (LoadException fault) {
            if (fault.reason() != LoadReason.SourceNotFound) {
                throw fault;
            }
            absence = absence == null ? fault : absence;
            return Optional.empty();
        }
    }

    private void addTables(LoadJobSpec job, IntFunction<List<SourceFile>> files) {
        if (job.tables() == null) {
            add(job, "", files.apply(0));
            return;
        }
        if (environment.output() != null) {
            throw new LoadException(
                    LoadReason.InvalidSpec, "--output takes the records of one table, so the job can't have tables.");
        }
        for (TableSpec entry : job.tables()) {
            add(TableSpecs.merge(job, entry), entry.path(), files.apply(tables.size()));
        }
    }

    private void add(LoadJobSpec spec, String path, List<SourceFile> files) {
        // Refuses an unknown time zone before the server does.
        Normalizers.zone(spec.formatOrDefault());
        ExitChain exits = ExitChain.load(spec.exitsOrDefault(), environment.exits(), environment.output());
        closers.push(exits::close);
        tables.add(new TableInput(
                spec,
                UUID.nameUUIDFromBytes((Json.write(spec.source()) + path).getBytes(UTF_8))
                        .toString(),
                files,
                new RecordInspector(spec.estimatePartitions(), exits, environment.output() != null),
                () -> ExitChain.load(spec.exitsOrDefault(), environment.exits(), null),
                Intake.of(
                        spec,
                        !path.isEmpty(),
                        Sources.namesOneFile(spec.source(), path),
                        environment.output() != null || spec.estimatePartitions() != null),
                memory,
                leftovers,
                mustYield));
    }

    /** Why a table has no file, if one has none. */
    Optional<LoadException> absence() {
        return Optional.ofNullable(absence);
    }

    boolean isEmpty() {
        return tables.stream().allMatch(table -> table.files().isEmpty());
    }

    Leftovers leftovers() {
        return leftovers;
    }

    List<TableInput> tables() {
        return tables;
    }

    @Override
    public void close() {
        Runnable closer = closers.poll();
        if (closer != null) {
            try {
                closer.run();
            } finally {
                close();
            }
        }
    }
}
