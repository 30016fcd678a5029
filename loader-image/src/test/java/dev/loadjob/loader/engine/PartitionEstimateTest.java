package dev.loadjob.loader.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class PartitionEstimateTest extends EngineTest {
    @Test
    void boundariesFollowTheDatabasesOrderAlsoOnceTheFileIsLoaded() {
        job.csv("id\n" + lines(1, 100, id -> Integer.toString(id * 37 % 101)) + "x\n");

        assertThat(job.load("estimatePartitions: 4, errorLimit: 1").partitionBoundaries())
                .containsExactly("26", "51", "76");
        assertThat(job.load("estimatePartitions: 2").partitionBoundaries()).containsExactly("51");
    }

    @Test
    void aCompositeKeyIsWrittenAsARow() {
        db.execute("create type size as enum ('small', 'large')");
        recreate("(s size, ip inet, primary key (s, ip))");

        job.csv("s,ip\nlarge,::1\nsmall,::2\nlarge,::2\nsmall,nowhere\nsmall,::1\n");

        assertThat(job.load("estimatePartitions: 2, dryRun: true, errorLimit: 1")
                        .partitionBoundaries())
                .containsExactly("(large,::1)");
    }

    @Test
    void moreKeysThanTheSampleHoldsStillCutEvenly() {
        recreate("(id bigint primary key)");
        job.csv("id\n" + lines(1, 320_000, n -> Long.toString((long) n * n)));

        List<String> boundaries = job.load("estimatePartitions: 16").partitionBoundaries();

        assertThat(db.rows("select count(*) from t group by width_bucket(id, '{" + String.join(",", boundaries)
                        + "}'::bigint[])"))
                .hasSize(16)
                .allSatisfy(count -> assertThat(Integer.parseInt(count)).isBetween(19_000, 21_000));
    }
}
