package dev.loadjob.loader.postgres;

import org.jspecify.annotations.Nullable;

/** Runs a query whose result may not fit in memory, a few rows at a time. */
public record Cursor(Session session) {
    private static final int ROWS_PER_FETCH = 200;
    private static final int BYTES_PER_FETCH = 2 << 20;

    /** Each row comes with the size of those that the next full fetch would bring. */
    private static final String DECLARE = """
            DECLARE stream NO SCROLL CURSOR FOR
            SELECT r.*, sum(octet_length(r::text)) OVER (ROWS BETWEEN 1 FOLLOWING AND %d FOLLOWING) AS "bytes ahead"
            FROM (%s) r""";

    public void read(String sql, Session.RowConsumer consumer, @Nullable Object... parameters) {
        session.atomically(() -> {
            session.update(DECLARE.formatted(ROWS_PER_FETCH, sql), parameters);
            int[] next = {1};
            while (next[0] > 0) {
                String fetch = "FETCH " + next[0] + " FROM stream";
                next[0] = 0;
                session.scan(fetch, row -> {
                    next[0] = row.getLong("bytes ahead") > BYTES_PER_FETCH ? 1 : ROWS_PER_FETCH;
                    consumer.accept(row);
                });
            }
            session.execute("CLOSE stream");
        });
    }
}
