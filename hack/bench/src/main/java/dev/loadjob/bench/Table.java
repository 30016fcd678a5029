package dev.loadjob.bench;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The table t as each run finds it.
 *
 * @param sql what follows its columns in the CREATE TABLE, and any further statements
 * @param filled whether it holds the case's rows with PLAIN keys already
 */
record Table(String sql, boolean filled) {
    private static final String KEY = "; alter table t add primary key (id)";

    static final Table BARE = new Table("", false);
    static final Table KEYED = new Table(KEY, false);
    static final Table FILLED = new Table(KEY, true);
    static final Table FIVE_INDEXES = new Table(
            Stream.of("customer_id", "store_id", "price", "created_at", "token")
                    .map(column -> "; create index on t (" + column + ")")
                    .collect(Collectors.joining()),
            false);
    static final Table PARTITIONED = new Table(
            IntStream.range(2020, 2025)
                    .mapToObj(year -> "; create table t%d partition of t for values from ('%d-01-01') to ('%d-01-01')"
                            .formatted(year, year, year + 1))
                    .collect(Collectors.joining("", "partition by range (ordered_on)", "")),
            false);
    static final Table WITH_FOREIGN_KEY = new Table("""
            ; create table stores (id int primary key); insert into stores select generate_series(0, 999);
            alter table t add foreign key (store_id) references stores""", false);
}
