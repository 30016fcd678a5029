package dev.loadjob.e2e.operator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.api.LoadJob;
import dev.loadjob.api.LoadJobStatus;
import dev.loadjob.api.LoadReason;
import dev.loadjob.api.Reason;
import dev.loadjob.e2e.harness.ClusterTest;
import dev.loadjob.e2e.harness.Job;
import dev.loadjob.e2e.harness.Sandbox;
import java.util.HashMap;
import org.junit.jupiter.api.Test;

/** Each common mistake ends in a status that names it. */
@ClusterTest
class FailureMessagesIT {
    private static final String SPEC =
            "source: {volume: {claimName: files, path: %s}}\ntarget: {secretName: %s, table: %s}\nsessions: {max: 1}\n";

    @Test
    void theLoaderNamesTheCause(Sandbox sandbox) {
        sandbox.database().execute("create table t (id int)");
        sandbox.file("good.csv", "id\n1\n");
        sandbox.file("column.csv", "id,colour\n1,red\n");
        sandbox.file("value.csv", "id\n1\nseven\n");
        var wrong = new HashMap<>(sandbox.database().secretData());
        wrong.put("password", "not-the-password");
        sandbox.secret("wrong", wrong);

        Job table = sandbox.job("table", SPEC.formatted("good.csv", "database", "absent"));
        Job file = sandbox.job("file", SPEC.formatted("absent.csv", "database", "t"));
        Job password = sandbox.job("password", SPEC.formatted("good.csv", "wrong", "t"));
        Job column = sandbox.job("column", SPEC.formatted("column.csv", "database", "t"));
        Job value = sandbox.job("value", SPEC.formatted("value.csv", "database", "t"));

        assertFails(table, LoadReason.TableNotFound, "absent");
        assertFails(file, LoadReason.SourceNotFound, "absent.csv");
        assertFails(password, LoadReason.AuthenticationFailed, "password");
        assertFails(column, LoadReason.UnknownField, "colour");
        assertFails(value, LoadReason.ErrorLimitExceeded, "value.csv", "line 3", "seven");
        assertThat(value.pod()
                        .getStatus()
                        .getContainerStatuses()
                        .get(0)
                        .getState()
                        .getTerminated()
                        .getExitCode())
                .isNotZero();
        Loads.awaitUsedSessions(sandbox, 0);

        sandbox.file("value.csv", "id\n1\n7\n");
        value.patch("metadata: {annotations: {loadjob.dev/requestedAt: corrected}}");
        value.awaitSucceeded(2);
        assertThat(sandbox.database().rows("select id from t order by id")).containsExactly("1", "7");
    }

    @Test
    void aMissingConfigMapAndThenAMissingSecretAreNamedAndWaitedFor(Sandbox sandbox) {
        sandbox.database().execute("create table t (id int)");
        Job job = sandbox.job(
                "late", "source: {configMap: {name: numbers, key: t.csv}}\ntarget: {secretName: late, table: t}");
        assertThat(job.awaitReason(Reason.ConfigMapNotFound).message()).contains("numbers", "t.csv");

        sandbox.configMap("numbers", "t.csv", "id\n1\n");
        job.await("to name its Secret", status -> status.message().contains("secret \"late\" not found"));

        sandbox.secret("late", sandbox.database().secretData());
        assertThat(job.awaitSucceeded().rows().inserted()).isEqualTo(1);
    }

    private static void assertFails(Job job, LoadReason reason, String... named) {
        LoadJobStatus status = job.awaitFailed();
        assertThat(status.reason()).as(status.message()).isEqualTo(reason.name());
        assertThat(status.message())
                .contains(named)
                .contains(LoadJob.REQUESTED_AT)
                .doesNotContain("Exception", "\tat ");
    }
}
