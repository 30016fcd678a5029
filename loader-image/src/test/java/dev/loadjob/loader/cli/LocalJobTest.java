package dev.loadjob.loader.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.loader.postgres.DatabaseAddress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocalJobTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            localhost             | {}       | 2  | 2
            127.0.0.1             | {}       | 2  | 2
            [::1]                 | {}       | 2  | 2
            localhost             | {}       | 1  | 2
            localhost             | {}       | 16 | 4
            localhost             | {min: 3} | 2  | 3
            localhost             | {max: 6} | 2  | 6
            db.example.com        | {}       | 2  | 4
            localhost,example.com | {}       | 2  | 4
            """)
    void aServerOnThisMachineGetsNoMoreSessionsThanCoresUnlessAsked(
            String host, String sessions, int cores, int expected) throws IOException {
        Path file = Files.writeString(folder.resolve("job.yaml"), """
                apiVersion: loadjob.dev/v1alpha1
                kind: LoadJob
                metadata: {name: orders}
                spec:
                  source: {volume: {claimName: files, path: orders.csv}}
                  target: {secretName: shop, table: orders}
                  sessions:\s""" + sessions);
        LocalJob job = LocalJob.in(Manifests.read(file), null, folder, false);
        var database = DatabaseAddress.fromUri("postgresql://me:secret@" + host + "/shop", Map.of());

        assertThat(job.sessionsOn(database, cores)).isEqualTo(expected);
    }
}
