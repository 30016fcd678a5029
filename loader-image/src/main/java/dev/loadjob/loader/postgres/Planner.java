package dev.loadjob.loader.postgres;

/** Statements that steer the server's planner until the transaction ends. */
public final class Planner {
    /** A stage has no statistics, and a plan that reads the whole table for each pack would take quadratic time. */
    public static final String USE_THE_INDEX =
            "SET LOCAL enable_seqscan = off; SET LOCAL enable_hashjoin = off; SET LOCAL enable_mergejoin = off;";

    public static final String USE_ANY_PLAN =
            "SET LOCAL enable_seqscan TO DEFAULT; SET LOCAL enable_hashjoin TO DEFAULT; SET LOCAL enable_mergejoin TO DEFAULT;";

    private Planner() {}
}
