package dev.loadjob.loader.source;

import static dev.loadjob.api.LoadReason.SourceChanged;
import static dev.loadjob.api.LoadReason.SourceDenied;
import static dev.loadjob.api.LoadReason.SourceNotFound;
import static dev.loadjob.loader.source.Reading.LINES;
import static dev.loadjob.loader.source.Reading.assertFault;
import static dev.loadjob.loader.source.Reading.names;
import static dev.loadjob.loader.source.Reading.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.loadjob.api.SourceSpec;
import dev.loadjob.loader.cli.Workspace;
import dev.loadjob.loader.testing.TestDatabase;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** What holds for every store. Each test has a folder of its own, and reaches the server through a relay. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class StoreContract {
    private static final List<String> ODD_NAMES = List.of(
            "100%25 sure.csv", "a b+c.csv", "a&b=c;d,e#f.csv", "it's <\"odd\">.csv", "müller 日本.csv", "star*?[1].csv");

    Relay relay;

    /** Starts the server, and returns its port. */
    abstract int start(Path folder) throws Exception;

    abstract void stop() throws Exception;

    abstract void put(String name, byte[] bytes) throws Exception;

    /** The source's field, with the Secret {@code login}, in the JSON of {@link FolderTest#spec}. */
    abstract String source(String path);

    abstract Map<String, String> secret();

    abstract Map<String, String> wrongSecret() throws Exception;

    @BeforeAll
    void startServer(@TempDir Path folder) throws Exception {
        relay = new Relay(start(folder));
    }

    @AfterAll
    void stopServer() throws Exception {
        stop();
        relay.close();
    }

    @Test
    void aPatternIsMatchedOverEveryPageAndSortedByNumber() throws Exception {
        putNamed("pages/.part.csv", "pages/f10.csv", "pages/f9.csv", "pages/notes.txt", "pages/old/f1.csv");
        putNamed("pages/old/older/f2.csv", "pages/z.csv", "pages2/f1.csv");

        Location location = Location.open(spec("pages/*.csv", ""), access());
        try (Store store = ((RemoteStore) location.store()).inPagesOf(2)) {
            assertThat(SourceFile.names(store.find("pages/*.csv")))
                    .containsExactly("pages/f9.csv", "pages/f10.csv", "pages/z.csv");
            assertThat(SourceFile.names(store.find("pages/**/f*")))
                    .containsExactly("pages/f9.csv", "pages/f10.csv", "pages/old/f1.csv", "pages/old/older/f2.csv");
        }
    }

    @Test
    void whatIsMissingIsNamed() throws Exception {
        putNamed("missing/folder/a.csv");
        for (String path : List.of("missing/a.csv", "missing/*.csv", "missing/folder", "nowhere/*")) {
            assertFault(SourceNotFound, () -> open(path)).contains(path);
        }
    }

    @Test
    void oddNamesAreListedReadAndArchived() throws Exception {
        List<String> names = ODD_NAMES.stream().map(name -> "odd a+b/" + name).toList();
        putNamed(names.toArray(String[]::new));

        try (Source source = open("odd a+b/*")) {
            assertThat(SourceFile.names(source.files())).containsExactlyElementsOf(names);
            for (SourceFile file : source.files()) {
                assertThat(text(file)).isEqualTo(file.name());
                assertThat(file.isUnchanged()).as(file.name()).isTrue();
            }
        }
        archive("odd a+b/*", "'moveTo': 'odd done'", () -> null);
        assertThat(names(open("odd done/*")))
                .containsExactlyElementsOf(
                        ODD_NAMES.stream().map(name -> "odd done/" + name).toList());
    }

    @Test
    void emptyAndCompressedFilesAreRead() throws Exception {
        put("kinds/empty.csv", new byte[0]);
        put("kinds/packed.csv.gz", GcsServer.gzip(LINES));
        assertThat(text(open("kinds/empty.csv"))).isEmpty();
        assertThat(text(open("kinds/packed*"))).isEqualTo(LINES);
    }

    @Test
    void aBrokenDownloadGoesOnWhereItBroke() throws Exception {
        String large = LINES + LINES + LINES + LINES;
        put("broken/a.csv", large.getBytes(UTF_8));
        Source source = open("broken/a.csv");
        long before = relay.received.get();

        relay.cutAfter(4_500_000);

        assertThat(text(source)).isEqualTo(large);
        assertThat(relay.cuts).hasValue(1);
        assertThat(relay.received.get() - before).isLessThan(large.length() + 3_000_000L);
    }

    @Test
    void rangesAreReadAtOnceAndCostOnlyTheirLength() throws Exception {
        put("ranges/a.csv", LINES.getBytes(UTF_8));
        ExecutorService threads = Executors.newFixedThreadPool(4);
        try (Source source = open("ranges/a.csv")) {
            StoredFile.Bytes bytes = ((StoredFile) source.files().get(0)).bytes();
            long before = relay.received.get();
            long connections = relay.connections.get();
            var pieces = new ArrayList<Future<String>>();
            for (int start = 0; start < 1_200_000; start += 60_000) {
                long offset = start;
                pieces.add(threads.submit(() -> {
                    try (InputStream range = bytes.range(offset, offset + 5000)) {
                        return new String(range.readAllBytes(), UTF_8);
                    }
                }));
            }
            for (int i = 0; i < pieces.size(); i++) {
                assertThat(pieces.get(i).get()).isEqualTo(LINES.substring(i * 60_000, i * 60_000 + 5000));
            }
            assertThat(relay.received.get() - before).isLessThan(200_000);
            assertThat(relay.connections.get() - connections).as("kept alive").isLessThan(10);
        } finally {
            threads.shutdown();
        }
        Reading.assertReadsInAnyOrder(open("ranges/a.csv"));
    }

    @Test
    void aFileThatChangesIsNotSpliced() throws Exception {
        put("changing/a.csv", LINES.getBytes(UTF_8));
        try (Source source = open("changing/*")) {
            var file = (StoredFile) source.files().get(0);

            put("changing/a.csv", LINES.replace('7', '8').getBytes(UTF_8));

            assertThat(file.isUnchanged()).isFalse();
            assertFault(SourceChanged, () -> text(file)).contains("changing/a.csv");
            assertFault(SourceChanged, () -> file.bytes().from(1000).read());
        }
    }

    @Test
    void aWrongCredentialIsRefusedAndNotShown() throws Exception {
        putNamed("locked/a.csv");
        var access = new SourceAccess(Path.of(""), Map.of(), wrongSecret());
        String[] credentials = access.secret().entrySet().stream()
                .filter(key -> !key.getValue().equals(secret().get(key.getKey())))
                .map(Map.Entry::getValue)
                .toArray(String[]::new);
        for (String path : List.of("locked/a.csv", "locked/*")) {
            assertFault(SourceDenied, () -> Sources.open(spec(path, ""), access))
                    .contains("credentials")
                    .doesNotContain(credentials);
        }
    }

    @Test
    void archivingReplacesNothingAndLeavesAFileThatHasChanged() throws Exception {
        putNamed("move/in/1.csv", "move/in/2.csv", "move/in/3.csv", "move/in/day/4.csv", "move/done/2.csv");

        archive("move/in/**", "'moveTo': 'move/done'", () -> {
            put("move/in/3.csv", "newer".getBytes(UTF_8));
            return null;
        });

        assertThat(contents("move/**"))
                .containsExactlyInAnyOrder(
                        "move/done/1.csv: move/in/1.csv",
                        "move/done/2.csv: move/done/2.csv",
                        "move/done/2-TIME.csv: move/in/2.csv",
                        "move/done/day/4.csv: move/in/day/4.csv",
                        "move/in/3.csv: newer");
    }

    @Test
    void deletingLeavesAFileThatHasChanged() throws Exception {
        putNamed("delete/1.csv", "delete/2.csv");

        archive("delete/*", "'delete': true", () -> {
            put("delete/2.csv", "newer".getBytes(UTF_8));
            return null;
        });

        assertThat(contents("delete/*")).containsExactly("delete/2.csv: newer");
    }

    @Test
    void tablesComeFromTheNewestMarkedFolder() throws Exception {
        putNamed("days/1/a.csv", "days/1/_SUCCESS", "days/2/a.csv", "days/2/b.csv", "days/2/_SUCCESS", "days/3/a.csv");
        try (Folder folder =
                Sources.openFolder(spec("days/*", ", 'select': 'Latest', 'marker': '_SUCCESS'"), access())) {
            assertThat(FolderTest.namesIn(folder, "*.csv")).containsExactly("days/2/a.csv", "days/2/b.csv");
        }
        try (Folder folder = Sources.openFolder(spec("days/3/", ""), access())) {
            assertThat(FolderTest.namesIn(folder, "a.csv")).containsExactly("days/3/a.csv");
        }
    }

    @Test
    void aWatchTellsEachVersionOnce() throws Exception {
        putNamed("feed/1.csv");
        try (Watch watch = Watch.open(spec("feed/*", ""), access(), List.of(), false, Duration.ofSeconds(10))) {
            assertThat(SourceFile.names(watch.look().get(0).changed())).containsExactly("feed/1.csv");
            assertThat(watch.look().get(0).changed()).isEmpty();
            putNamed("feed/2.csv");
            await().until(() -> SourceFile.names(watch.look().get(0).changed()), List.of("feed/2.csv")::equals);
        }
    }

    @Test
    void aJobLoadsManyFilesOnceAndArchivesThem(@TempDir Path folder) throws Exception {
        for (int id = 1; id <= 6; id++) {
            put("job/in/" + id + ".csv", ("id\n-" + id + "\n").getBytes(UTF_8));
        }
        put("job/in/large.csv", ("id\n" + LINES).getBytes(UTF_8));
        try (var database = TestDatabase.create()) {
            Workspace.Result result = run(folder, database, source("job/in/*") + ", archive: {moveTo: job/done}");

            assertThat(result.exitCode()).as(result.out() + result.err()).isZero();
            assertThat(database.value("select count(*) from t")).isEqualTo("200006");
        }
        assertThat(names(open("job/**"))).hasSize(7).allMatch(name -> name.startsWith("job/done/"));
    }

    /** The command has no Secret here, so it logs on as its user would. */
    void assertLoadTakesUrls(Workspace here, Map<String, String> environment, String root) throws Exception {
        put("urls/1.csv", "id\n1\n".getBytes(UTF_8));
        put("urls/2.csv", "id\n2\n".getBytes(UTF_8));
        put("urls/more/3.csv.gz", GcsServer.gzip("id\n3\n"));
        try (var database = TestDatabase.create();
                var command = new CommandProcess(here, environment)) {
            String[] arguments = {
                root + "urls/*.csv",
                root + "urls/more/3.csv.gz",
                "--table=t",
                "--create",
                "--database=" + database.uri(),
                "--set=backoffLimit=0"
            };
            Workspace.Result first = command.loadUrls(arguments);

            assertThat(first.out()).as(first.err()).contains("3 records from 3 files");
            assertThat(command.loadUrls(arguments).out()).startsWith("Nothing new to load");
            assertThat(database.rows("table t order by id")).containsExactly("1", "2", "3");
        }
    }

    Workspace.Result run(Path folder, TestDatabase database, String source) {
        database.execute("create table t (id int primary key)");
        var here = new Workspace(folder, database.uri());
        secret().forEach((key, value) -> here.write("login/" + key, value));
        here.write("job.yaml", """
                apiVersion: loadjob.dev/v1alpha1
                kind: LoadJob
                metadata: {name: t}
                spec: {source: {%s}, target: {secretName: database, table: t}, backoffLimit: 0}
                """.formatted(source));
        return here.run();
    }

    SourceSpec spec(String path, String more) {
        return FolderTest.spec(source(path) + more);
    }

    SourceAccess access() {
        return new SourceAccess(Path.of(""), Map.of(), secret());
    }

    Source open(String path) {
        return Sources.open(spec(path, ""), access());
    }

    String url() {
        return "http://127.0.0.1:" + relay.port();
    }

    /** Each file holds its own name. */
    void putNamed(String... names) throws Exception {
        for (String name : names) {
            put(name, name.getBytes(UTF_8));
        }
    }

    void archive(String path, String how, Callable<?> afterListing) throws Exception {
        SourceSpec spec = spec(path, ", 'archive': {" + how + "}");
        try (Source source = Sources.open(spec, access());
                Archive archive = Archive.open(spec, access(), List.of())) {
            afterListing.call();
            source.files().forEach(archive::loaded);
        }
    }

    private List<String> contents(String pattern) throws IOException {
        var contents = new ArrayList<String>();
        try (Source source = open(pattern)) {
            for (SourceFile file : source.files()) {
                contents.add(file.name().replaceAll("-\\d{8}T\\d{6}Z", "-TIME") + ": " + text(file));
            }
        }
        return contents;
    }
}
