package dev.loadjob.loader.cli;

import dev.loadjob.loader.fastload.Conversion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Turns another utility's script into a LoadJob.")
final class ConvertCommand {
    private final Terminal terminal;

    ConvertCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Command(description = "Prints the LoadJob for a Teradata FastLoad script, and names what has no counterpart.")
    void fastload(@Parameters(paramLabel = "SCRIPT") Path script) {
        Conversion conversion = Conversion.of(read(script));
        for (String note : conversion.notes()) {
            terminal.log(script + ": " + note);
            terminal.result("# " + note);
        }
        conversion.yaml().lines().forEach(terminal::result);
    }

    private static String read(Path script) {
        try {
            return Files.readString(script);
        } catch (IOException e) {
            throw Commands.unusable(script, e);
        }
    }
}
