package dev.loadjob.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.net.InetAddress;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A running {@code kubectl port-forward}, from a free port on this machine's loopback. */
record PortForward(Process process, int localPort) implements AutoCloseable {
    private static final Pattern READY = Pattern.compile("Forwarding from \\S+:(\\d+) ->.*");

    static PortForward open(Kubectl kubectl, String pod, int port) {
        Process process = Kubectl.start(kubectl.command(
                "port-forward",
                "--address=" + InetAddress.getLoopbackAddress().getHostAddress(),
                "pod/" + pod,
                ":" + port));
        CompletableFuture<String> stderr = Kubectl.textOf(process.getErrorStream());
        try {
            Matcher ready =
                    READY.matcher(requireNonNullElse(process.inputReader(UTF_8).readLine(), ""));
            if (ready.matches()) {
                return new PortForward(process, Integer.parseInt(ready.group(1)));
            }
        } catch (IOException ended) {
            // Its stderr says why.
        }
        process.toHandle().destroy();
        throw PluginException.ofKubectl(stderr.join());
    }

    @Override
    public void close() {
        process.destroy();
    }
}
