package dev.loadjob.loader.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.api.FileCounts;
import dev.loadjob.api.LoadReason;
import dev.loadjob.protocol.Report;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AppendTest extends EngineTest {
    @Test
    void aFileHasOneHeaderHoweverManyPacks() {
        Report report = job.csv("id,a,b\n" + lines(1, 5, id -> id + ",x,y")).load("pack: 2");

        assertThat(table()).containsExactly("1|x|y", "2|x|y", "3|x|y", "4|x|y", "5|x|y");
        assertThat(counts(report)).isEqualTo("5 inserted");
        assertThat(report.message()).isEqualTo("Loaded 5 records from 1 file into t: 5 inserted.");
        assertThat(report.progress().percent()).isEqualTo(100);
    }

    @Test
    void newlinesInAValueSurviveTheSmallestPack() {
        job.csv("id,a,b\n1,\"x\n\ny\",z\n").load("pack: 1");

        assertThat(table()).containsExactly("1|x\n\ny|z");
    }

    @Test
    void inchMarksAreNotQuotes() {
        job.csv("id,a,b\n1,x,3\" pipe\n2,y,y\n3,z,5\" pipe\n").load("");

        assertThat(table()).containsExactly("1|x|3\" pipe", "2|y|y", "3|z|5\" pipe");
    }

    @Test
    void eachFileOfAGlobHasItsOwnHeader() {
        Report report = job.file("1.csv", "id,a,b\n1,a,b\n")
                .file("2.csv", "B;ID\nb;2\n")
                .file("3.csv", "id,a,b\n")
                .file("4.csv", "")
                .load("");

        assertThat(table()).containsExactly("1|a|b", "2|null|b");
        assertThat(report.files()).isEqualTo(new FileCounts(4, 4, 0));
    }

    @Test
    void emptyRowsCountAsSkipped() {
        Report report = job.csv("id,a,b\n1,x,y\n\n,,\n2,x,y\n").load("");

        assertThat(counts(report)).isEqualTo("2 inserted, 2 skipped");
    }

    @Test
    void recordsPicksARangeOfEachFileWithoutCountingEmptyRows() {
        Report report =
                job.csv("id,a,b\n1,x,y\n\n2,x,y\n3,x,y\n4,x,y\nnot read\n").load("records: {from: 2, through: 3}");

        assertThat(table()).containsExactly("2|x|y", "3|x|y");
        assertThat(report.rows().inserted()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4})
    void ofTwoParallelPacksWithOneKeyTheFirstWins(int sessions) {
        // The first pack is slow to reach the key, so the second takes it and then has to give it up.
        db.execute(
                "create function slow(int) returns bool language sql as 'select pg_sleep(0.15 * ($1 = 1)::int) is null or true';"
                        + "alter table t add check (slow(id))");

        Report report = job.csv("id,a,b\n1,x,x\n7,first,x\n7,second,x\n8,x,x\n")
                .load("pack: 2, errorLimit: 1, sessions: {max: " + sessions + "}");

        assertThat(table()).containsExactly("1|x|x", "7|first|x", "8|x|x");
        assertThat(rejects()).containsExactly("4|Uniqueness|id");
        assertThat(report.sessions()).isEqualTo(sessions);
    }

    @Test
    void duplicatesCanBeSkipped() {
        db.execute("insert into t values (2, 'old', 'old')");

        Report report = job.csv("id,a,b\n1,x,x\n2,x,x\n1,y,y\n3,x,x\n").load("onDuplicate: Skip");

        assertThat(table()).containsExactly("1|x|x", "2|old|old", "3|x|x");
        assertThat(counts(report)).isEqualTo("2 inserted, 2 skipped");
    }

    @Test
    void skippingDuplicatesDoesNotHideAClashOnAnotherKey() {
        db.execute("alter table t add unique (a)");

        job.csv("id,a,b\n1,x,x\n2,x,x\n1,y,y\n").load("onDuplicate: Skip, errorLimit: 1");

        assertThat(rejects()).containsExactly("3|Uniqueness|a");
    }

    @Test
    void duplicatesAreSkippedWhereOnlyAnExpressionIsUnique() {
        recreate("(id int, a text, b text); create unique index on t (lower(a))");

        Report report = job.csv("id,a,b\n1,x,x\n2,X,x\n3,y,y\n").load("onDuplicate: Skip");

        assertThat(counts(report)).isEqualTo("2 inserted, 1 skipped");
    }

    @Test
    void aMissingTableIsNamedWithAnyThatLooksLikeIt() {
        db.execute("create table \"Orders\" (id int)");

        Report report = job.csv("id\n1\n").fail(LoadReason.TableNotFound, "target: {table: Orders}");

        assertThat(report.message()).contains("Orders does not exist", "public.\"Orders\"");
    }

    @Test
    void aViewIsRefused() {
        db.execute("create view v as table t");

        assertThat(job.csv("id\n1\n")
                        .fail(LoadReason.UnsupportedTable, "target: {table: v}")
                        .message())
                .contains("public.v is not an ordinary or partitioned table");
    }

    @Test
    void aFaultInALaterFileKeepsTheEarlierOnes() {
        Report report = job.file("1.csv", "id,a,b\n1,x,y\n")
                .file("2.csv", "id,a,colour\n2,x,y\n")
                .fail(LoadReason.UnknownField, "");

        assertThat(report.message()).contains("2.csv", "\"colour\"", "extraFields", "The first 1 record is committed");
        assertThat(table()).containsExactly("1|x|y");
    }

    @Test
    void aRecordLargerThanAPackLoads() {
        job.csv("id,a,b\n1,x,x\n2," + "y".repeat(9_000_000) + ",y\n3,z,z\n").load("");

        assertThat(db.rows("select length(a) from t order by id")).containsExactly("1", "9000000", "1");
    }
}
