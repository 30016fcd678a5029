package dev.loadjob.loader.source;

import static dev.loadjob.loader.source.Reading.LINES;
import static dev.loadjob.loader.source.Reading.names;
import static dev.loadjob.loader.source.Reading.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.loadjob.loader.cli.Workspace;
import dev.loadjob.loader.source.WritableStore.Move;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

@Tools.Needed
class MinioStoreTest extends StoreContract {
    private static final String USER = "test-user";
    private static final String PASSWORD = "test-password";

    Tools.Server server;
    S3Client owner;

    @Override
    int start(Path folder) throws Exception {
        int port = Tools.freePort();
        server = Tools.start(
                folder,
                port,
                Map.of(
                        "MINIO_ROOT_USER",
                        USER,
                        "MINIO_ROOT_PASSWORD",
                        PASSWORD,
                        "MINIO_UPDATE",
                        "off",
                        "MINIO_BROWSER",
                        "off"),
                Tools.path("bin/minio"),
                "server",
                "--address",
                "127.0.0.1:" + port,
                "data");
        owner = S3Client.builder()
                .endpointOverride(URI.create("http://127.0.0.1:" + port))
                .forcePathStyle(true)
                .region(Region.US_EAST_1)
                .credentialsProvider(() -> AwsBasicCredentials.create(USER, PASSWORD))
                .build();
        await().atMost(Duration.ofMinutes(1))
                .ignoreExceptions()
                .untilAsserted(() -> owner.createBucket(it -> it.bucket("drop")));
        return port;
    }

    @Override
    void stop() {
        server.close();
        owner.close();
    }

    @Override
    void put(String name, byte[] bytes) {
        owner.putObject(it -> it.bucket("drop").key(name), RequestBody.fromBytes(bytes));
    }

    @Override
    String source(String path) {
        return "'s3': {'url': 's3://drop/%s', 'secretName': 'login'}".formatted(path);
    }

    @Override
    Map<String, String> secret() {
        return secret(PASSWORD);
    }

    @Override
    Map<String, String> wrongSecret() {
        return secret("hunter2");
    }

    private Map<String, String> secret(String password) {
        return Map.of("AWS_ACCESS_KEY_ID", USER, "AWS_SECRET_ACCESS_KEY", password, "AWS_ENDPOINT_URL", url());
    }

    @Test
    void aLargeObjectIsArchivedInPartsAndOnlyAsItWasListed() throws Exception {
        String large = LINES.repeat(5);
        put("large/a.csv", large.getBytes(UTF_8));
        int leastPart = 5 << 20;
        try (var store = (WritableStore) S3Bucket.open(spec("large/*", "").s3(), new SourceSecret(secret()), leastPart)
                .store()) {
            SourceFile outdated = store.find("large/a.csv").get(0);
            put("large/a.csv", (large + "more").getBytes(UTF_8));

            assertThat(store.move(outdated, "large/outdated.csv")).isEqualTo(Move.CHANGED);
            assertThat(store.move(store.find("large/a.csv").get(0), "large/done.csv"))
                    .isEqualTo(Move.DONE);
        }
        assertThat(names(open("large/*"))).containsExactly("large/done.csv");
        assertThat(text(open("large/done.csv"))).isEqualTo(large + "more");
        assertThat(owner.headObject(it -> it.bucket("drop").key("large/done.csv"))
                        .eTag())
                .endsWith("-2\"");
        assertThat(owner.listMultipartUploads(it -> it.bucket("drop").prefix("large/outdated.csv"))
                        .uploads())
                .isEmpty();
    }

    @Test
    void loadTakesUrlsWithTheUsersKeys(@TempDir Path work) throws Exception {
        assertLoadTakesUrls(new Workspace(work, ""), secret(), "s3://drop/");
    }

    @Test
    void theCopyThatACrashLeftIsKept() throws Exception {
        putNamed("crash/in/a.csv");
        put("crash/done/a.csv", "crash/in/a.csv".getBytes(UTF_8));

        archive("crash/in/*", "'moveTo': 'crash/done'", () -> null);

        assertThat(names(open("crash/**"))).containsExactly("crash/done/a.csv");
    }
}
