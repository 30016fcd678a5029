package dev.loadjob.loader.cli;

import dev.loadjob.loader.engine.JobHistory;
import dev.loadjob.loader.record.StoredReject;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Lists a job's rejected records, or writes them as a file to correct and load.")
final class RejectsCommand implements Runnable {
    private final Terminal terminal;
    private long count;

    @Mixin
    JobOptions options = new JobOptions();

    @Option(names = "--output", paramLabel = "FILE", description = "Write the original records under their header.")
    @Nullable
    Path output;

    @Option(names = "--file", paramLabel = "NAME", description = "Only the rejects of this source file.")
    @Nullable
    String sourceFile;

    RejectsCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        LocalJob job = options.job(false);
        JobHistory history = job.history(options.database(terminal));
        if (output == null) {
            var table = new RejectTable(terminal::result);
            feed(history, table::add);
            table.flush();
        } else {
            job.checkOutput(output);
            try (var file = new RejectFile(output, job.spec().formatOrDefault())) {
                feed(history, file::add);
            }
        }
        terminal.log("%s/%s has %d rejected %s%s."
                .formatted(
                        job.namespace(),
                        job.name(),
                        count,
                        count == 1 ? "record" : "records",
                        output == null ? "" : ", now in " + output));
    }

    private void feed(JobHistory history, Consumer<StoredReject> consumer) {
        history.rejects(reject -> {
            if (sourceFile == null || sourceFile.equals(reject.file())) {
                consumer.accept(reject);
                count++;
            }
        });
    }
}
