package dev.loadjob.loader.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadjob.api.LoadReason;
import dev.loadjob.api.SourceSpec;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.source.GivenFiles;
import dev.loadjob.loader.source.SourceFile;
import dev.loadjob.loader.source.UploadedFile;
import dev.loadjob.protocol.Json;
import dev.loadjob.protocol.Report;
import dev.loadjob.rules.Digest;
import dev.loadjob.rules.Durations;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** The pod's end of a link. It listens on loopback alone, which only {@code kubectl port-forward} reaches from outside. */
public final class PodEnd implements AutoCloseable {
    /** How long a pod keeps its sessions for a plugin that doesn't come, or doesn't answer. */
    private static final Duration TIMEOUT = Duration.ofSeconds(60);

    private static final int KEY_MILLIS = 5000;
    private static final int POLL_MILLIS = 200;

    private final Link link;
    private final PluginRequest request;
    private final Queue<CompletableFuture<byte[]>> openReads = new ConcurrentLinkedQueue<>();
    private final CompletableFuture<Boolean> hungUp = new CompletableFuture<>();

    private PodEnd(Link link, PluginRequest request) {
        this.link = link;
        this.request = request;
    }

    /** Waits for the one who has the job's key. */
    public static PodEnd accept(SourceSpec.Plugin spec, BooleanSupplier isStopped) {
        long deadline = System.nanoTime() + TIMEOUT.toNanos();
        try (var server = new ServerSocket(spec.port(), 0, InetAddress.getLoopbackAddress())) {
            server.setSoTimeout(POLL_MILLIS);
            while (System.nanoTime() < deadline) {
                if (isStopped.getAsBoolean()) {
                    throw LoadException.stopped();
                }
                Optional<PodEnd> end = acceptOne(server, spec.keyDigest());
                if (end.isPresent()) {
                    var thread = new Thread(end.get()::receiveBlocks, "link");
                    thread.setDaemon(true);
                    thread.start();
                    return end.get();
                }
            }
        } catch (IOException e) {
            throw new LoadException(
                    LoadReason.InvalidSpec, "The pod can't listen on source.plugin.port: " + e.getMessage() + ".", e);
        }
        throw new LoadException(
                LoadReason.SourceNotFound,
                "kubectl loadjob did not connect within %s: run its command again."
                        .formatted(Durations.format(TIMEOUT)));
    }

    private static Optional<PodEnd> acceptOne(ServerSocket server, String keyDigest) throws IOException {
        Socket socket;
        try {
            socket = server.accept();
        } catch (SocketTimeoutException nobodyYet) {
            return Optional.empty();
        }
        try {
            socket.setSoTimeout(KEY_MILLIS);
            var link = new Link(socket);
            if (Digest.of(link.receive(PluginEnd.KEY_LENGTH).text()).equals(keyDigest)) {
                var request = Json.read(link.receive(Link.LONGEST).text(), PluginRequest.class);
                socket.setSoTimeout(0);
                return Optional.of(new PodEnd(link, request));
            }
        } catch (IOException stranger) {
            // The plugin may still come.
        }
        socket.close();
        return Optional.empty();
    }

    public PluginRequest request() {
        return request;
    }

    /** The files that the plugin has offered. Their bytes come over the link as they are read. */
    public GivenFiles files() {
        var files = new ArrayList<SourceFile>();
        for (PluginRequest.Offer offer : request.files()) {
            int index = files.size();
            files.add(UploadedFile.of(
                    offer.name(),
                    offer.size(),
                    offer.stamp(),
                    offer.identity(),
                    (offset, length) -> read(index, offset, length)));
        }
        return GivenFiles.of(files, false);
    }

    private synchronized Future<byte[]> read(int file, long offset, int length) {
        var block = new CompletableFuture<byte[]>();
        openReads.add(block);
        send(
                Link.Kind.READ,
                ByteBuffer.allocate(16)
                        .putInt(file)
                        .putLong(offset)
                        .putInt(length)
                        .array());
        return block.orTimeout(TIMEOUT.toSeconds(), TimeUnit.SECONDS);
    }

    private void receiveBlocks() {
        try {
            while (true) {
                byte[] block = link.receive(UploadedFile.BLOCK).body();
                Optional.ofNullable(openReads.poll()).ifPresent(read -> read.complete(block));
            }
        } catch (IOException e) {
            hungUp.complete(true);
            openReads.forEach(read -> read.completeExceptionally(e));
        }
    }

    public void result(String line) {
        send(Link.Kind.RESULT, line.getBytes(UTF_8));
    }

    public void log(String line) {
        send(Link.Kind.LOG, line.getBytes(UTF_8));
    }

    /** Leads to the plugin's {@code --output}. */
    public OutputStream export() {
        return new OutputStream() {
            @Override
            public void write(int one) {
                write(new byte[] {(byte) one}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int start, int length) {
                send(Link.Kind.EXPORT, Arrays.copyOfRange(bytes, start, start + length));
            }
        };
    }

    /** A load that has read all its bytes can finish without the plugin, so a broken link is no fault here. */
    public void report(Report report) {
        try {
            link.send(Link.Kind.REPORT, Json.write(report));
        } catch (IOException e) {
            hungUp.complete(true);
        }
    }

    /** What is still on its way would be lost with the pod's network. */
    public void awaitHangUp() {
        hungUp.completeOnTimeout(true, TIMEOUT.toSeconds(), TimeUnit.SECONDS).join();
    }

    private void send(Link.Kind kind, byte[] body) {
        try {
            if (hungUp.isDone()) {
                throw new EOFException();
            }
            link.send(kind, body);
        } catch (IOException e) {
            throw new LoadException(LoadReason.SourceUnavailable, "The link to kubectl loadjob has broken.", e);
        }
    }

    @Override
    public void close() {
        try {
            link.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
