package dev.loadjob.e2e.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadjob.protocol.PodLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What /proc says of a process. A test runs in the cluster's own process namespace, and so sees those of its pods. */
public final class Processes {
    private static final Pattern PEAK = Pattern.compile("VmHWM:\\s+(\\d+)");

    private Processes() {}

    /** Empty once the process has ended. */
    public static String file(ProcessHandle process, String name) {
        try {
            return new String(Files.readAllBytes(Path.of("/proc", Long.toString(process.pid()), name)), UTF_8);
        } catch (IOException ended) {
            return "";
        }
    }

    /** Its peak RSS; 0 once it has ended. */
    public static long peakMiB(ProcessHandle process) {
        Matcher peak = PEAK.matcher(file(process, "status"));
        return peak.find() ? Long.parseLong(peak.group(1)) / 1024 : 0;
    }

    /** The highest peak RSS among some processes, which are looked at four times a second until the work ends. */
    public static long peakMiB(Supplier<Stream<ProcessHandle>> processes, CompletableFuture<?> work) {
        long peak = 0;
        while (!work.handle((result, failure) -> true)
                .completeOnTimeout(false, 250, TimeUnit.MILLISECONDS)
                .join()) {
            peak = processes.get().mapToLong(Processes::peakMiB).reduce(peak, Math::max);
        }
        return peak;
    }

    /** The same for the loaders in pods. */
    public static long loadersPeakMiB(CompletableFuture<?> work) {
        return peakMiB(
                () -> ProcessHandle.allProcesses()
                        .filter(process -> file(process, "cmdline").endsWith("\0" + PodLayout.ARGUMENT + "\0")),
                work);
    }
}
