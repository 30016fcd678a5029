package dev.loadjob.loader.cli;

import dev.loadjob.api.LoadJobSpec;
import dev.loadjob.loader.postgres.DatabaseAddress;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option {@code --database}. */
final class DatabaseOption {
    @Option(
            names = "--database",
            paramLabel = "URI",
            description = "postgresql://USER@HOST:PORT/DATABASE. Default: the PG* variables.")
    @Nullable
    String uri;

    DatabaseAddress address(Terminal terminal, LoadJobSpec job) {
        DatabaseAddress address = uri == null
                ? DatabaseAddress.fromEnvironment(terminal.environment())
                : DatabaseAddress.fromUri(uri, terminal.environment());
        return address.withAuthOf(job.target());
    }
}
