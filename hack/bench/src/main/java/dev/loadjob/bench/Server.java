package dev.loadjob.bench;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/** A new server from the newest of Debian's PostgreSQL packages, with default settings, on a loopback port. */
final class Server implements AutoCloseable {
    private static final double CLOCK_TICKS_PER_SECOND = 100;

    private final Path home;
    private final Shell shell;
    private final int port;

    /** PostgreSQL refuses to run as root. */
    private final String asOwner = System.getProperty("user.name").equals("root") ? "runuser -u postgres -- " : "";

    Server(Path parent) throws IOException {
        home = Files.createTempDirectory(parent, "server");
        try (var free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        var plain = new Shell(home, Map.of("PATH", Objects.requireNonNull(System.getenv("PATH")), "LANG", "C.UTF-8"));
        String programs = plain.run("ls -d /usr/lib/postgresql/*/bin | sort -V | tail -n 1");
        shell = plain.with("PATH", programs + ":" + System.getenv("PATH") + ":/usr/sbin")
                .with("HOME", parent)
                .with("TZ", "UTC")
                .with("PGHOST", "127.0.0.1")
                .with("PGPORT", port)
                .with("PGUSER", "postgres")
                .with("PGPASSWORD", UUID.randomUUID())
                .with("PGDATABASE", "postgres");
        shell.run("echo $PGPASSWORD > password" + (asOwner.isEmpty() ? "" : "; chown -R postgres ."));
        shell.run(asOwner + "initdb -D data -U postgres --auth scram-sha-256 --pwfile password --no-sync");
        shell.run(asOwner + "pg_ctl start -D data -l log -o \"-p $PGPORT -h $PGHOST -k ''\"");
    }

    int port() {
        return port;
    }

    /** A shell whose PG variables lead to a database of this server. */
    Shell shell(String database) {
        return shell.with("PGDATABASE", database);
    }

    /** Makes a database anew as a copy of another, with nothing left for the server to write out. */
    void recreate(String database, String template) {
        shell.sql(
                "drop database if exists " + database + " with (force)",
                "create database " + database + " template " + template + " strategy file_copy",
                "checkpoint");
        shell.run(": > log");
    }

    /** What the server has logged since a database was last made. */
    String log() {
        return shell.run("cat log");
    }

    /** The CPU time of all the server's processes, past and present, once its sessions have ended. */
    double cpuSeconds() {
        // Fields 14 to 17 of a process's stat are its own time and that of the children it has reaped.
        String ticks = shell.run("""
                postmaster=$(head -n 1 data/postmaster.pid)
                while pgrep -P $postmaster -f "$PGHOST" > /dev/null; do sleep 0.01; done
                { for pid in $postmaster $(pgrep -P $postmaster); do cat /proc/$pid/stat || true; done; } |
                  awk '{ ticks += $14 + $15 + $16 + $17 } END { print ticks }'""");
        return Long.parseLong(ticks) / CLOCK_TICKS_PER_SECOND;
    }

    @Override
    public void close() {
        shell.run(asOwner + "pg_ctl stop -D data -m immediate; rm -rf " + Shell.quote(home));
    }
}
