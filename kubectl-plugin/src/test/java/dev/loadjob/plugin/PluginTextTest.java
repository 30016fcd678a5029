package dev.loadjob.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.loadjob.api.LoadJobSpec;
import dev.loadjob.loader.cli.Terminal;
import dev.loadjob.loader.plan.TableSpecs;
import dev.loadjob.loader.record.Yaml;
import dev.loadjob.protocol.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the plugin makes of the objects that kubectl prints. */
class PluginTextTest {
    private static final Instant NOON = Instant.parse("2027-01-02T12:00:00Z");

    @Test
    void aRunningJobShowsItsProgress() {
        JobView job = job("orders", "", """
                phase: Running, reason: Loading, message: Loading a.csv into t., sessions: 3, progress: {percent: 50, rowsPerSecond: 900},
                rows: {read: 1200, inserted: 1199, rejected: 1}, rejects: [{file: a.csv, line: 7, message: not a number}]""");

        assertThat(String.join("\n", StatusText.of(job)))
                .contains(
                        "Loading: Loading a.csv into t.",
                        " 50% ██████████░",
                        "3 from SessionBudget default",
                        "1,200 read, 1,199 inserted, 1 rejected",
                        "a.csv line 7: not a number",
                        "kubectl loadjob rejects orders -n shop");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            phase: Succeeded, reason: Loaded                                    | 0
            phase: Succeeded, reason: LoadedWithRejects, rows: {rejected: 1}    | 4
            phase: Failed, reason: TableNotFound                                | 8
            phase: Failed, reason: TenacityExceeded                             | 12
            phase: Suspended, reason: Suspended                                 | 12
            """)
    void anEndingHasTheExitCodeOfTheCommand(String status, int exitCode) {
        assertThat(job("a", "", status).exitCode()).isEqualTo(exitCode);
    }

    @Test
    void aUserWhoMayNotReadTheBudgetSeesTheQueueOfTheNamespace() {
        String waits = "phase: Waiting, reason: WaitingForSessions, startTime: '2027-01-02T11:0%d:00Z'";
        List<JobView> jobs = List.of(
                job("late", "", waits.formatted(2)),
                job("early", "", waits.formatted(1)),
                job("urgent", "priority: 5", waits.formatted(3)),
                job("busy", "", "phase: Running, sessions: 4"),
                job("elsewhere", "budgetName: other", "phase: Running, sessions: 1"));

        assertThat(QueueText.ofJobs("default", jobs).lines("shop/late").stream().skip(2))
                .containsExactly(
                        "shop/busy    holds 4 sessions",
                        "shop/urgent  waits, number 1",
                        "shop/early   waits, number 2",
                        "shop/late    waits, number 3 (this job)");
    }

    @Test
    void onlyAJobThatNoCommandNeedsIsTakenAway() {
        JobView running = job("load-t", "", "phase: Running");
        JobView ended = job("load-t", "", "phase: Failed, completionTime: '2027-01-02T11:59:00Z'");

        assertThat(TemporaryJob.isLeftOver(running, "load-t", "other files", NOON))
                .isFalse();
        assertThat(TemporaryJob.isLeftOver(running, "load-t", "mine", NOON)).isTrue();
        assertThat(TemporaryJob.isLeftOver(running, "load-u", "mine", NOON)).isFalse();
        assertThat(TemporaryJob.isLeftOver(ended, "load-u", "mine", NOON)).isFalse();
        assertThat(TemporaryJob.isLeftOver(ended, "load-u", "mine", NOON.plusSeconds(300)))
                .isTrue();
    }

    @Test
    void correctionsLikeASyncJobDeleteNothingAndRunNoHook() {
        JobView job = job("a", "mode: Sync, beforeLoad: truncate t, budgetName: night, format: {delimiter: ';'}", "");

        assertThat(UploadCommand.specLike(job.typedSpec(), "t"))
                .isEqualTo(
                        yaml(
                                "{target: {secretName: db, table: t}, format: {delimiter: ';'}, budgetName: night, mode: Upsert}"));
    }

    @Test
    void anUploadLikeOneOfSeveralTablesHasTheJobsPodSettings() {
        JobView job = job("a", "tables: [{table: t, path: t.csv}], pod: {sidecars: [proxy]}", "");

        assertThat(UploadCommand.specLike(job.typedSpec(), "t").path("pod")).isEqualTo(yaml("{sidecars: [proxy]}"));
    }

    @Test
    void aQueryCanReadATableWhoseSettingsNeedTheJobsMode() {
        JobView job = job("a", "mode: Sync, tables: [{table: t, path: t.csv, replaceWhere: id > 0}]", "");
        ObjectNode spec = ClusterHistory.specFor(job.spec());
        spec.set("source", yaml("{plugin: {port: 15432, keyDigest: abc}}"));
        LoadJobSpec query = Json.read(spec.toString(), LoadJobSpec.class);

        assertThat(TableSpecs.merge(query, query.tables().get(0)).replaceWhere())
                .isEqualTo("id > 0");
    }

    @ParameterizedTest
    @CsvSource({
        "ru, run runs :4",
        "-n shop rejects --cl, --clear :4",
        "load a --mode Up, Upsert Update :4",
        "load a, :0"
    })
    void completionOffersCommandsOptionsAndValues(String words, String candidates) {
        var out = new ByteArrayOutputStream();

        PluginCommands.execute(("__complete " + words).split(" ", -1), new Kubectl(), new Terminal(out, out, Map.of()));

        assertThat(out.toString(UTF_8).lines()).containsExactlyInAnyOrder(candidates.split(" ", -1));
    }

    private static JobView job(String name, String spec, String status) {
        return JobView.of(yaml("""
                {metadata: {name: %s, namespace: shop, annotations: {loadjob.dev/files: mine}},
                 spec: {source: {http: {url: 'https://example.com/a.csv'}}, target: {secretName: db, table: t}, %s},
                 status: {%s}}""".formatted(name, spec, status)));
    }

    private static JsonNode yaml(String text) {
        try {
            return Yaml.MAPPER.readTree(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
