import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;

/** Runs the command in its arguments beside files to load and a PostgreSQL that, like most, wants TLS and SCRAM. */
public class Training {
    public static void main(String[] command) throws Exception {
        int exitCode;
        try (var server = startServer();
                var connection = server.getPostgresDatabase().getConnection()) {
            connection.createStatement().execute(Files.readString(Path.of("schema.sql")));
            writeFiles(connection.unwrap(PGConnection.class).getCopyAPI());
            var records = connection.createStatement().executeQuery("select packed_records(300001, 400000)");
            records.next();
            Files.write(Path.of("mainframe.dat"), records.getBytes(1));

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

    private static void writeFiles(CopyManager copy) throws Exception {
        try (var csv = Files.newOutputStream(Path.of("orders-1.csv"));
                var gzip = new GZIPOutputStream(Files.newOutputStream(Path.of("orders-2.csv.gz")));
                var json = Files.newOutputStream(Path.of("orders-3.jsonl"));
                var jsonArray = Files.newOutputStream(Path.of("orders-4.json"));
                var forSync = Files.newOutputStream(Path.of("current.csv"));
                var forParquet = Files.newOutputStream(Path.of("parquet.csv"))) {
            copy.copyOut(csvOf(1, 200_000), csv);
            copy.copyOut(csvOf(200_001, 201_000), gzip);
            copy.copyOut(asItIs("select row_to_json(s) from sample(201001, 240000) s"), json);
            copy.copyOut(asItIs("select array_to_json(array_agg(s)) from sample(240001, 260000) s"), jsonArray);
            copy.copyOut(csvOf(260_001, 300_000), forParquet);
            copy.copyOut(csvOf(101, 50_100), forSync);
        }
        try (var duck = DriverManager.getConnection("jdbc:duckdb:;autoinstall_known_extensions=false")) {
            duck.createStatement().execute("copy (from 'parquet.csv') to 'orders-5.parquet'");
        }
    }

    private static String csvOf(int first, int last) {
        return "copy (select * from sample(%d, %d)) to stdout csv header".formatted(first, last);
    }

    /** With a quote and a delimiter that never occur, nothing is escaped. */
    private static String asItIs(String query) {
        return "copy (%s) to stdout csv quote '~' delimiter '|'".formatted(query);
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
