package dev.loadjob.loader.cli;

import dev.loadjob.protocol.PodLayout;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.TimeZone;

/** The process: the image's entry point, and {@code loadjob}. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        EarlyCollector.start();
        // The driver sends the JVM's zone at logon, which fails if the server doesn't know its name.
        TimeZone.setDefault(TimeZone.getTimeZone(ZoneOffset.UTC));
        var stop = new StopSignal();
        stop.catchSignals();
        var terminal = new Terminal(System.in, System.out, System.err, System.getenv());
        int exitCode = List.of(args).equals(List.of(PodLayout.ARGUMENT))
                ? new PodRun(Path.of("/"), terminal, stop).call()
                : Commands.execute(args, terminal, stop);
        stop.exit(exitCode);
    }
}
