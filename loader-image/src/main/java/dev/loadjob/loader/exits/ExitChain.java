package dev.loadjob.loader.exits;

import dev.loadjob.api.ExitSpec;
import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.exit.Answer;
import dev.loadjob.loader.exit.Exit;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.record.OutOfMemory;
import dev.loadjob.loader.record.RecordBatch;
import dev.loadjob.loader.record.RecordError;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A job's exits in order, and after them the output file. */
public final class ExitChain implements AutoCloseable {
    private final List<NamedExit> exits;
    private final @Nullable OutputFile output;
    private @Nullable BatchRecord current;

    private record NamedExit(String name, Exit exit) {}

    private ExitChain(List<NamedExit> exits, @Nullable OutputFile output) {
        this.exits = exits;
        this.output = output;
    }

    /**
     * Creates the exits.
     *
     * @param directory where the jars with exits are, beside those that are built in
     * @param output the file for the records that pass, which is written anew
     */
    public static ExitChain load(List<ExitSpec> specs, @Nullable Path directory, @Nullable Path output) {
        var exits = new ArrayList<NamedExit>();
        if (!specs.isEmpty()) {
            var catalog = new ExitCatalog(directory);
            for (ExitSpec spec : specs) {
                exits.add(new NamedExit(spec.name(), catalog.create(spec)));
            }
        }
        return new ExitChain(exits, output == null ? null : new OutputFile(output));
    }

    public boolean isIdle() {
        return exits.isEmpty() && output == null;
    }

    /** The fields that exits consume, which need no column. */
    public List<String> fieldsUsed() {
        return exits.stream()
                .flatMap(named -> named.exit().fieldsUsed().stream())
                .toList();
    }

    /** Runs the chain on the live records from one index up to another, and changes them in place. */
    public void apply(RecordBatch batch, String file, List<String> fields, int from, int to) {
        BatchRecord record = recordOf(file, fields);
        for (int index = from; index < to; index++) {
            if (batch.isLive(index)) {
                record.moveTo(batch, index);
                runExits(record, batch, index);
                if (output != null && batch.isLive(index)) {
                    output.write(batch, index);
                }
            }
        }
        if (output != null) {
            // So that a full disk fails the load before these records are committed.
            output.flush();
        }
    }

    private BatchRecord recordOf(String file, List<String> fields) {
        if (current == null || !current.file().equals(file) || !current.fields().equals(fields)) {
            current = new BatchRecord(file, fields, output);
            for (NamedExit named : exits) {
                requireFields(named, current);
            }
            if (output != null) {
                output.startFile(fields);
            }
        }
        return current;
    }

    private static void requireFields(NamedExit named, BatchRecord record) {
        for (String field : named.exit().fieldsUsed()) {
            if (!record.has(field)) {
                throw new LoadException(
                        LoadReason.MissingField,
                        "%s has no field %s, which the exit %s needs: add it, or correct the exit's config."
                                .formatted(record.file(), field, named.name()));
            }
        }
    }

    private void runExits(BatchRecord record, RecordBatch batch, int index) {
        for (int i = 0; i < exits.size() && batch.isLive(index); i++) {
            NamedExit named = exits.get(i);
            Answer answer = ask(named, record);
            if (answer.kind() == Answer.Kind.DROP) {
                batch.skip(index);
            } else if (answer.kind() == Answer.Kind.REJECT) {
                batch.reject(
                        index,
                        new RecordError(
                                RecordError.Kind.Exit, null, null, "exit " + named.name() + ": " + answer.reason()));
            }
        }
    }

    private static Answer ask(NamedExit named, BatchRecord record) {
        try {
            Answer answer = named.exit().apply(record);
            return answer != null ? answer : Answer.reject("it gave no answer");
        } catch (LoadException fault) {
            throw fault;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new LoadException(LoadReason.Stopped, "The load was stopped in the exit " + named.name() + ".");
        } catch (Exception | AssertionError | StackOverflowError e) {
            if (OutOfMemory.caused(e)) {
                throw OutOfMemory.EXCEPTION;
            }
            return Answer.reject(e.toString());
        } catch (LinkageError e) {
            throw OutOfMemory.caused(e) ? OutOfMemory.EXCEPTION : ExitCatalog.unusable("The exit " + named.name(), e);
        }
    }

    @Override
    public void close() {
        try (output) {
            for (NamedExit named : exits) {
                close(named);
            }
        }
    }

    private static void close(NamedExit named) {
        try {
            named.exit().close();
        } catch (IOException | RuntimeException e) {
            throw new LoadException(
                    LoadReason.ExitFailed, "The exit %s failed as it closed: %s".formatted(named.name(), e), e);
        }
    }
}
