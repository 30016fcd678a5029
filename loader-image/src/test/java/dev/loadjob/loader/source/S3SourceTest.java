package dev.loadjob.loader.source;

import static dev.loadjob.api.LoadReason.InvalidSecret;
import static dev.loadjob.api.LoadReason.InvalidSpec;
import static dev.loadjob.api.LoadReason.SourceChanged;
import static dev.loadjob.api.LoadReason.SourceDenied;
import static dev.loadjob.api.LoadReason.SourceNotFound;
import static dev.loadjob.loader.source.FileServer.status;
import static dev.loadjob.loader.source.Reading.LINES;
import static dev.loadjob.loader.source.Reading.assertFault;
import static dev.loadjob.loader.source.Reading.names;
import static dev.loadjob.loader.source.Reading.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.loadjob.api.LoadReason;
import dev.loadjob.api.SourceSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The real SDK, against as much of the protocol as it uses. MinioStoreTest has a real store. */
class S3SourceTest {
    private static final String BUCKET = "/drop/";

    @AutoClose
    final FileServer server = FileServer.plain();

    final Map<String, String> secret = new HashMap<>(
            Map.of("AWS_ACCESS_KEY_ID", "me", "AWS_SECRET_ACCESS_KEY", "hunter2", "AWS_ENDPOINT_URL", server.url("")));

    S3SourceTest() throws IOException {
        server.put(BUCKET + "a.csv", LINES);
        server.usually = exchange -> {
            if (exchange.getRequestMethod().matches("PUT|DELETE")) {
                copyOrDelete(exchange);
            } else if (exchange.getRequestURI().getQuery() != null) {
                listTwo(exchange);
            } else {
                server.serve(exchange, Integer.MAX_VALUE);
            }
        };
    }

    @BeforeAll
    static void neverAskForInstanceMetadata() {
        System.setProperty("aws.disableEc2Metadata", "true");
    }

    @Test
    void aPatternIsMatchedOverAllPagesOfTheListing() throws IOException {
        for (String key :
                List.of("in/", "in/.tmp.csv", "in/1 é+.csv", "in/2.csv", "in/3.txt", "in/old/4.csv", "in/z.csv")) {
            server.put(BUCKET + key, key);
        }
        assertThat(names(open("in/*.csv"))).containsExactly("in/1 é+.csv", "in/2.csv", "in/z.csv");
        assertThat(server.header("Authorization")).hasSize(4).allMatch(it -> it.contains("Credential=me/"));
        assertThat(names(open("in/**"))).hasSize(5).contains("in/old/4.csv");
        assertThat(text(open("in/1*"))).isEqualTo("in/1 é+.csv");
        assertFault(SourceNotFound, () -> open("out/*")).contains("s3://drop/out/*");
    }

    @Test
    void listedObjectsSortByNumberAndKnowWhenTheyChange() throws IOException {
        List.of("in/f10.csv", "in/f9.csv", "in/f100.csv").forEach(key -> server.put(BUCKET + key, key));
        try (Source source = open("in/f*")) {
            List<SourceFile> files = source.files();
            assertThat(files).extracting(SourceFile::name).containsExactly("in/f9.csv", "in/f10.csv", "in/f100.csv");
            assertThat(files.get(0).modified()).isEqualTo("2024-05-06T07:08:09Z");

            server.put(BUCKET + "in/f10.csv", "other");
            server.files.remove(BUCKET + "in/f100.csv");
            assertThat(files).extracting(SourceFile::isUnchanged).containsExactly(true, false, false);
        }
    }

    @Test
    void objectsOfOneNameInTwoBucketsAreNotTakenForOne() {
        server.put("/other/a.csv", LINES);
        List<SourceSpec> sources = Stream.of("drop", "other")
                .map(bucket -> FolderTest.spec("'s3': {'url': 's3://" + bucket + "/a.csv', 'secretName': 'keys'}"))
                .toList();
        var files = GivenFiles.remote(sources, new SourceAccess(Path.of(""), Map.of(), secret));

        assertFault(LoadReason.InvalidSpec, () -> files.listing().get()).contains("Two of the files are called a.csv");
    }

    @Test
    void oneListingServesEveryTableOfTheNewestSnapshot() {
        List.of("s/1/a.csv", "s/1/b.csv", "s/2/a.csv", "s/2/b.csv").forEach(key -> server.put(BUCKET + key, key));
        SourceSpec spec = FolderTest.spec("'s3': {'url': 's3://drop/s/*/', 'secretName': 'keys'}, 'select': 'Latest'");
        try (Folder folder = Sources.openFolder(spec, new SourceAccess(Path.of(""), Map.of(), secret))) {
            assertThat(FolderTest.namesIn(folder, "a.csv")).containsExactly("s/2/a.csv");
            assertThat(FolderTest.namesIn(folder, "b*")).containsExactly("s/2/b.csv");
        }
        assertThat(server.requests).as("pages of two").hasSize(2);
    }

    @Test
    void archivingReplacesNothingAndLeavesAnObjectThatHasChanged() {
        List.of("in/1.csv", "in/2.csv", "in/3.csv", "in/4.csv").forEach(key -> server.put(BUCKET + key, key));
        server.put(BUCKET + "done/2.csv", "another");
        // As a crash between the copy and the delete leaves it.
        server.put(BUCKET + "done/3.csv", "in/3.csv");
        SourceSpec spec =
                FolderTest.spec("'s3': {'url': 's3://drop/in/*', 'secretName': 'keys'}, 'archive': {'moveTo': 'done'}");
        var access = new SourceAccess(Path.of(""), Map.of(), secret);
        try (Source source = Sources.open(spec, access);
                Archive archive = Archive.open(spec, access, List.of())) {
            server.put(BUCKET + "in/4.csv", "newer");
            source.files().forEach(archive::loaded);

            assertThat(server.files.keySet())
                    .map(key -> key.substring(BUCKET.length()).replaceAll("-\\w+", "-TIME"))
                    .containsExactly("a.csv", "done/1.csv", "done/2-TIME.csv", "done/2.csv", "done/3.csv", "in/4.csv");
            server.next.addAll(List.of(status(404), status(403)));
            assertFault(
                            LoadReason.ArchiveFailed,
                            () -> archive.loaded(source.files().get(3)))
                    .contains("s3:PutObject");
        }
    }

    @Test
    void aBrokenDownloadGoesOnWhereItBroke() throws IOException {
        Source source = open("a.csv");
        server.next.addAll(List.of(status(503), server.cutAfter(300_000)));
        assertThat(text(source)).isEqualTo(LINES);
        assertThat(server.header("Range")).endsWith("bytes=300000-");
    }

    @Test
    void anObjectThatChangesIsNotSpliced() {
        Source refused = open("a.csv");
        Source ignored = open("a.csv");
        server.put(BUCKET + "a.csv", LINES.replace('7', '8'));
        server.next.add(status(412));
        assertFault(SourceChanged, () -> text(refused)).contains("s3://drop/a.csv");
        assertFault(SourceChanged, () -> text(ignored)).contains("s3://drop/a.csv");
    }

    @Test
    void anObjectCanBeReadInAnyOrder() throws IOException {
        Reading.assertReadsInAnyOrder(open("a.csv"));
    }

    @Test
    void refusalsNameTheObject() {
        assertFault(SourceNotFound, () -> open("b.csv")).contains("s3://drop/b.csv");
        server.next.add(status(403));
        assertFault(SourceDenied, () -> open("a.csv")).contains("s3://drop/a.csv", "credentials");
    }

    @Test
    void keysGoOnlyToTheEndpointThatTheirSecretNames() {
        assertFault(InvalidSpec, () -> open("a.csv", "elsewhere.invalid/")).contains("region");
        secret.put("AWS_ENDPOINT_URL", "https://store.invalid");
        assertFault(InvalidSecret, () -> open("a.csv")).contains("AWS_ENDPOINT_URL");
        secret.remove("AWS_ENDPOINT_URL");
        assertFault(InvalidSecret, () -> open("a.csv")).contains("AWS_ENDPOINT_URL");
        assertThat(server.requests).isEmpty();
    }

    @Test
    void thePodsOwnIdentityIsForAwsAlone() throws IOException {
        var s3 = new SourceSpec.S3("s3://drop/a.csv", server.url(""), "eu-west-1", null);
        assertThat(text(Sources.open(Reading.spec(null, null, null, s3), SourceAccess.under(Path.of("")))))
                .isEqualTo(LINES);
        assertThat(server.header("Authorization")).containsOnly("null");
    }

    @Test
    void anObjectThatGoogleWouldDecompressComesAsItIsStored() throws IOException {
        server.files.put(BUCKET + "z.csv", GcsServer.gzip(LINES));
        HttpHandler usually = server.usually;
        server.usually = exchange -> {
            exchange.getResponseHeaders().add("x-goog-stored-content-encoding", "gzip");
            if ("gzip".equals(exchange.getRequestHeaders().getFirst("Accept-Encoding"))) {
                exchange.getResponseHeaders().add("Content-Encoding", "gzip");
                usually.handle(exchange);
            } else if (exchange.getRequestURI().getQuery() != null) {
                usually.handle(exchange);
            } else {
                exchange.sendResponseHeaders(200, -1);
            }
        };
        assertThat(text(open("z.csv"))).isEqualTo(LINES);
        assertThat(text(open("z*"))).isEqualTo(LINES);
        assertThat(server.header("Authorization")).noneMatch(it -> it.contains("accept-encoding"));
    }

    private Source open(String pattern) {
        return open(pattern, "eu-west-1");
    }

    private Source open(String pattern, String region) {
        var s3 = new SourceSpec.S3("s3://drop/" + pattern, server.url(""), region, "keys");
        return Sources.open(Reading.spec(null, null, null, s3), new SourceAccess(Path.of(""), Map.of(), secret));
    }

    private void listTwo(HttpExchange exchange) throws IOException {
        Map<String, String> query = FileServer.form(exchange.getRequestURI().getRawQuery());
        int start = Integer.parseInt(query.getOrDefault("continuation-token", "0"));
        List<String> paths = server.files.keySet().stream()
                .filter(path -> path.startsWith(BUCKET + query.get("prefix")))
                .skip(start)
                .toList();
        var xml = new StringBuilder("<ListBucketResult><IsTruncated>%s</IsTruncated>".formatted(paths.size() > 2));
        xml.append("<NextContinuationToken>%d</NextContinuationToken>".formatted(start + 2));
        for (String path : paths.subList(0, Math.min(2, paths.size()))) {
            byte[] file = server.files.get(path);
            xml.append("<Contents><Key>%s</Key><Size>%d</Size><ETag>%s</ETag>"
                    .formatted(path.substring(BUCKET.length()), file.length, FileServer.tagOf(file)));
            xml.append("<LastModified>2024-05-06T07:08:09.000Z</LastModified></Contents>");
        }
        byte[] body = (xml + "</ListBucketResult>").getBytes(UTF_8);
        exchange.sendResponseHeaders(200, body.length);
        exchange.getResponseBody().write(body);
    }

    private void copyOrDelete(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        String from = exchange.getRequestHeaders().getFirst("x-amz-copy-source");
        byte[] file = server.files.get(from == null ? path : "/" + from);
        if (!FileServer.tagOf(file)
                .equals(exchange.getRequestHeaders()
                        .getFirst(from == null ? "If-Match" : "x-amz-copy-source-if-match"))) {
            exchange.sendResponseHeaders(412, -1);
        } else if (from == null) {
            server.files.remove(path);
            exchange.sendResponseHeaders(204, -1);
        } else {
            server.files.put(path, file);
            byte[] body = "<CopyObjectResult><ETag>copy</ETag></CopyObjectResult>".getBytes(UTF_8);
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
        }
    }
}
