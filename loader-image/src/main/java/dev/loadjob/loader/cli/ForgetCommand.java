package dev.loadjob.loader.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Removes a job's journal and rejects, so that its next run loads every file again.")
final class ForgetCommand implements Runnable {
    private final Terminal terminal;

    @Mixin
    JobOptions options = new JobOptions();

    ForgetCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        LocalJob job = options.job(false);
        long files = job.history(options.database(terminal)).forget();
        String name = job.namespace() + "/" + job.name();
        terminal.result(
                files == 0
                        ? "The journal has nothing for " + name + "."
                        : "Forgot %d %s of %s. The rows that it loaded are still in the table."
                                .formatted(files, files == 1 ? "file" : "files", name));
    }
}
