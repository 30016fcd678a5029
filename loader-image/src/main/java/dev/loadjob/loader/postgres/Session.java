package dev.loadjob.loader.postgres;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.copy.CopyOut;
import org.postgresql.util.ByteStreamWriter;

/**
 * One connection. Every method throws {@link ServerError}.
 *
 * <p>Transactions nest, by savepoints, so the same code commits a pack for good or within an all-or-nothing load.
 * Settings and temporary tables last for a transaction only, which is what a transaction pooler needs.
 */
public final class Session implements AutoCloseable {
    /** Reads the current row of a result. */
    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    /** Takes each row of a result. */
    public interface RowConsumer {
        void accept(ResultSet row) throws SQLException;
    }

    /** Sends the data of a COPY. */
    public interface CopyData {
        void sendTo(CopyIn copy) throws SQLException;
    }

    private record Backend(int pid, String role, String settings) {}

    /**
     * With two settings that depend on the server. Without the first, a long statement outlives its loader and holds a
     * session that the budget has taken back. Without the second, a German money column reads 1.50 as 150.
     */
    private static final String BACKEND = """
            SELECT pg_backend_pid(), quote_ident(current_user), concat(
              CASE WHEN version() LIKE '%linux%' THEN 'SET LOCAL client_connection_check_interval = 500;' END,
              CASE WHEN 1.5::money::text LIKE '%1,50%' THEN 'SET LOCAL lc_monetary = "C";' END)""";

    private static final int BINARY_HEADER_LENGTH = 19;

    private final Connection connection;
    private final PGConnection driver;
    private final String beginning;
    private final Supplier<String> settings;
    private final boolean pooled;
    private final String role;
    private final Map<String, Long> stagedRows = new HashMap<>();
    private int depth;

    /** Taken for the length of a transaction. */
    private final Semaphore turn = new Semaphore(1, true);

    /** @param settings gives more statements that start each transaction */
    Session(Connection connection, Supplier<String> settings) throws SQLException {
        this.connection = connection;
        this.driver = connection.unwrap(PGConnection.class);
        // A pooler answers the logon with a process id of its own, and may not keep prepared statements.
        driver.setPrepareThreshold(0);
        Backend backend = queryOne(BACKEND, row -> new Backend(row.getInt(1), row.getString(2), row.getString(3)));
        this.pooled = backend.pid() != driver.getBackendPID();
        this.role = backend.role();
        // Constraints are checked per statement, so that a failure belongs to the records just sent.
        this.beginning = "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL jit = off; SET CONSTRAINTS ALL IMMEDIATE;"
                + backend.settings();
        this.settings = settings;
        driver.setPrepareThreshold(pooled ? 0 : 2);
    }

    /** The role's name as SQL, for a message that gives a GRANT. */
    public String role() {
        return role;
    }

    public boolean isPooled() {
        return pooled;
    }

    public boolean isInTransaction() {
        return depth > 0;
    }

    /** Whether a commit would now only release a savepoint. */
    public boolean isNested() {
        return depth > 1;
    }

    /** The rows that have been put into temporary tables in this transaction, by the SQL that clears them away. */
    public Map<String, Long> stagedRows() {
        return stagedRows;
    }

    public void begin() {
        begin("");
    }

    /** Begins, and runs more statements in the same round trip. */
    public void begin(String then) {
        if (depth++ == 0) {
            turn.acquireUninterruptibly();
            stagedRows.clear();
        }
        execute((depth == 1 ? beginning + settings.get() : "SAVEPOINT nested;") + then);
    }

    public void commit() {
        execute(depth == 1 ? "COMMIT" : "RELEASE nested");
        leaveLevel();
    }

    /** Runs a query and commits the outermost transaction, in one round trip. If the query fails, it stays open. */
    public <T> List<T> queryAndCommit(String sql, RowReader<T> reader, @Nullable Object... parameters) {
        List<T> result = query(sql + ";COMMIT", reader, parameters);
        leaveLevel();
        return result;
    }

    public void rollback() {
        try {
            execute(depth == 1 ? "ROLLBACK" : "ROLLBACK TO nested; RELEASE nested");
        } finally {
            leaveLevel();
        }
    }

    private void leaveLevel() {
        if (--depth == 0) {
            turn.release();
        }
    }

    /** Lets another thread run single statements once no transaction is open. False if one still is after the wait. */
    boolean betweenTransactions(Duration wait, Runnable statements) throws InterruptedException {
        if (!turn.tryAcquire(wait.toMillis(), TimeUnit.MILLISECONDS)) {
            return false;
        }
        try {
            statements.run();
            return true;
        } finally {
            turn.release();
        }
    }

    /** Lets another thread show the server that the client of an open transaction is still there. */
    void ping() {
        try {
            // The driver's check is an empty statement, which neither changes a transaction nor minds a failed one.
            if (!connection.isValid(0)) {
                abort();
            }
        } catch (SQLException e) {
            throw new ServerError(e);
        }
    }

    /** Does all of the work or none. */
    public <T> T atomically(Supplier<T> work) {
        return transact(work, result -> true);
    }

    public void atomically(Runnable work) {
        atomically(() -> {
            work.run();
            return true;
        });
    }

    /** Does the work, and takes it back unless it returns true. */
    public boolean keepIf(BooleanSupplier work) {
        return transact(work::getAsBoolean, keep -> keep);
    }

    private <T> T transact(Supplier<T> work, Predicate<T> commits) {
        begin();
        T result;
        try {
            result = work.get();
            if (commits.test(result)) {
                commit();
                return result;
            }
        } catch (RuntimeException failure) {
            rollbackAfter(failure);
            throw failure;
        }
        rollback();
        return result;
    }

    /** Rolls back. If the connection is gone, the first failure is the one that says why. */
    public void rollbackAfter(RuntimeException failure) {
        try {
            rollback();
        } catch (ServerError lost) {
            throw failure instanceof ServerError error && error.kind() != ServerError.Kind.FATAL ? lost : failure;
        }
    }

    /** Runs statements exactly as written. */
    public void execute(String sql) {
        change(sql);
    }

    /** The same, and returns how many rows the first changed. */
    public long change(String sql) {
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute(sql);
            return statement.getLargeUpdateCount();
        } catch (SQLException e) {
            throw new ServerError(e);
        }
    }

    /** Runs a query exactly as written: a question mark in it is an operator. */
    public void scan(String sql, RowConsumer consumer) {
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            try (ResultSet rows = statement.executeQuery(sql)) {
                while (rows.next()) {
                    consumer.accept(rows);
                }
            }
        } catch (SQLException e) {
            throw new ServerError(e);
        }
    }

    /** The same for a query that gives one row. */
    public <T> T scanOne(String sql, RowReader<T> reader) {
        var result = new ArrayList<T>();
        scan(sql, row -> result.add(reader.read(row)));
        return result.get(0);
    }

    /** Runs a prepared statement, and returns how many rows it changed. */
    public long update(String sql, @Nullable Object... parameters) {
        try (PreparedStatement statement = prepare(sql, parameters)) {
            return statement.executeLargeUpdate();
        } catch (SQLException e) {
            throw new ServerError(e);
        }
    }

    /** Of several statements, which go in one round trip, only the last is read. */
    public <T> List<T> query(String sql, RowReader<T> reader, @Nullable Object... parameters) {
        try (PreparedStatement statement = prepare(sql, parameters);
                ResultSet rows = lastResult(statement)) {
            var result = new ArrayList<T>();
            while (rows.next()) {
                result.add(reader.read(rows));
            }
            return result;
        } catch (SQLException e) {
            throw new ServerError(e);
        }
    }

    private static ResultSet lastResult(PreparedStatement statement) throws SQLException {
        ResultSet last = null;
        for (boolean rows = statement.execute();
                rows || statement.getUpdateCount() >= 0;
                rows = statement.getMoreResults(Statement.KEEP_CURRENT_RESULT)) {
            last = rows ? statement.getResultSet() : last;
        }
        return requireNonNull(last);
    }

    public <T> T queryOne(String sql, RowReader<T> reader, @Nullable Object... parameters) {
        return query(sql, reader, parameters).get(0);
    }

    public boolean holds(String condition, @Nullable Object... parameters) {
        return queryOne("SELECT " + condition, row -> row.getBoolean(1), parameters);
    }

    /** Runs a COPY FROM STDIN, and returns how many rows it stored. */
    public long copy(String sql, CopyData data) {
        try {
            CopyIn copy = driver.getCopyAPI().copyIn(sql);
            try {
                data.sendTo(copy);
            } catch (RuntimeException | Error failure) {
                // The driver would block any further statement, a rollback too, until the COPY ends.
                abort();
                throw failure;
            }
            return copy.endCopy();
        } catch (SQLException e) {
            throw failedCopy(e);
        }
    }

    /** Runs a query exactly as written, and hands over each row as it arrives, in the binary form of COPY. */
    public void copyOut(String query, Consumer<ByteBuffer> consumer) {
        try {
            CopyOut copy = driver.getCopyAPI().copyOut("COPY (" + query + ") TO STDOUT (FORMAT binary)");
            try {
                int start = BINARY_HEADER_LENGTH;
                for (byte[] row = copy.readFromCopy(); row != null; row = copy.readFromCopy()) {
                    var buffer = ByteBuffer.wrap(row).position(start);
                    start = 0;
                    // The count of fields, or the trailer.
                    if (buffer.getShort() >= 0) {
                        consumer.accept(buffer);
                    }
                }
            } catch (RuntimeException | Error failure) {
                abort();
                throw failure;
            }
        } catch (SQLException e) {
            throw failedCopy(e);
        }
    }

    private ServerError failedCopy(SQLException cause) {
        var error = new ServerError(cause);
        if (error.isConnectionLost()) {
            abort();
        }
        return error;
    }

    private PreparedStatement prepare(String sql, @Nullable Object... parameters) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int index = 0; index < parameters.length; index++) {
            Object value = parameters[index];
            statement.setObject(index + 1, value instanceof ByteBuffer bytes ? ByteStreamWriter.of(bytes) : value);
        }
        return statement;
    }

    /** Drops the connection without a word, and with it the transaction. Any thread may call this. */
    public void abort() {
        try {
            connection.abort(Runnable::run);
        } catch (SQLException gone) {
            // It is closed either way.
        }
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException gone) {
            // It is closed either way.
        }
    }
}
