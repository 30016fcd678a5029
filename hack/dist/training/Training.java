import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.postgresql.PGConnection;

/** Runs the command in its arguments beside files to load and a PostgreSQL that, like most, wants TLS and SCRAM. */
public class Training {
    public static void main(String[] command) throws Exception {
        int exitCode;
        try (var server = startServer();
                var connection = server.getPostgresDatabase().getConnection();
                var plain = Files.newOutputStream(Path.of("orders-1.csv"))) {
            connection.createStatement().execute(Files.readString(Path.of("schema.sql")));
            var copy = connection.unwrap(PGConnection.class).getCopyAPI();
            copy.copyOut("copy (select * from sample(1, 200000)) to stdout (format csv, header)", plain);
            try (var gzipped = new GZIPOutputStream(Files.newOutputStream(Path.of("orders-2.csv.gz")))) {
                copy.copyOut("copy (select * from sample(200001, 201000)) to stdout (format csv, header)", gzipped);
            }

            var load = new ProcessBuilder(command).inheritIO();
            load.environment().keySet().removeIf(name -> name.startsWith("PG"));
            load.environment().putAll(Map.of(
                    "PGHOST", "127.0.0.1",
                    "PGPORT", String.valueOf(server.getPort()),
                    "PGDATABASE", "postgres",
                    "PGUSER", "trainee",
                    "PGPASSWORD", "trainee"));
            exitCode = load.start().waitFor();
        }
        System.exit(exitCode);
    }

    private static EmbeddedPostgres startServer() throws Exception {
        Path rules = Files.write(
                Path.of("pg_hba.conf"), List.of("host all trainee all scram-sha-256", "host all postgres all trust"));
        return EmbeddedPostgres.builder()
                .setLocaleConfig("locale", "C")
                .setServerConfig("hba_file", quoted(rules))
                .setServerConfig("ssl", "on")
                .setServerConfig("ssl_cert_file", quoted(Path.of("server.crt")))
                .setServerConfig("ssl_key_file", quoted(Path.of("server.key")))
                .start();
    }

    /** pg_ctl hands the server's options to a shell. */
    private static String quoted(Path file) {
        return "'" + file.toAbsolutePath() + "'";
    }
}
