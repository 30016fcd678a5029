package dev.loadjob.e2e.loader;

import dev.loadjob.e2e.harness.Cluster;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;

/** Stands before a server on the node, and drops one connection when a given number of bytes have come back. */
final class CuttingProxy implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getAllByName(Cluster.NODE_IP)[0]);
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final AtomicLong relayed = new AtomicLong();
    private final int serverPort;
    private final long cutAt;

    CuttingProxy(int serverPort, long cutAt) throws IOException {
        this.serverPort = serverPort;
        this.cutAt = cutAt;
        inBackground(() -> {
            while (!listener.isClosed()) {
                Socket client = listener.accept();
                inBackground(() -> relay(client));
            }
        });
    }

    String url() {
        return "http://" + Cluster.NODE_IP + ":" + listener.getLocalPort();
    }

    boolean hasCut() {
        return relayed.get() >= cutAt;
    }

    private void relay(Socket client) throws IOException {
        try (client;
                var server = new Socket(Cluster.NODE_IP, serverPort)) {
            inBackground(() -> client.getInputStream().transferTo(server.getOutputStream()));
            InputStream answers = server.getInputStream();
            byte[] buffer = new byte[8192];
            for (int count = answers.read(buffer); count >= 0; count = answers.read(buffer)) {
                long before = relayed.getAndAdd(count);
                if (before < cutAt && before + count >= cutAt) {
                    return;
                }
                client.getOutputStream().write(buffer, 0, count);
            }
        }
    }

    private interface Work {
        void run() throws IOException;
    }

    private void inBackground(Work work) {
        threads.execute(() -> {
            try {
                work.run();
            } catch (IOException closed) {
                // That is how each of these threads ends.
            }
        });
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
    }
}
