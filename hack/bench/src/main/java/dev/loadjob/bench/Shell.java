package dev.loadjob.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs bash scripts in an environment that holds nothing but what it is given. */
record Shell(Path directory, Map<String, String> environment) {
    /** Runs the two halves of an input at once: the script sees {@code $half} as 0 and as 1. */
    static String forBothHalves(String script) {
        return "load() { half=$1; " + script + "; }; load 0 & first=$!; load 1; wait $first";
    }

    static String quote(Object word) {
        return "'" + word.toString().replace("'", "'\\''") + "'";
    }

    /** A psql command that runs these commands in one session, and stops at the first error. */
    static String psql(String... commands) {
        return Stream.of(commands)
                .map(command -> " -c " + quote(command).replace("$half", "'$half'"))
                .collect(Collectors.joining("", "psql -XqAt -v ON_ERROR_STOP=1", ""));
    }

    Shell in(Path other) {
        return new Shell(other, environment);
    }

    Shell with(String variable, Object value) {
        var changed = new HashMap<>(environment);
        changed.put(variable, value.toString());
        return new Shell(directory, changed);
    }

    String sql(String... commands) {
        return run(psql(commands));
    }

    /** Returns the script's standard output, or throws with its standard error. */
    String run(String script) {
        try {
            Path errors = Files.createTempFile("loadjob-bench", ".err");
            try {
                var builder = new ProcessBuilder("bash", "-euo", "pipefail", "-c", script)
                        .directory(directory.toFile())
                        .redirectError(errors.toFile());
                builder.environment().clear();
                builder.environment().putAll(environment);
                Process process = builder.start();
                process.getOutputStream().close();
                String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
                if (process.onExit().join().exitValue() != 0) {
                    throw new IllegalStateException(script + " failed:\n" + Files.readString(errors) + output);
                }
                return output;
            } finally {
                Files.delete(errors);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
