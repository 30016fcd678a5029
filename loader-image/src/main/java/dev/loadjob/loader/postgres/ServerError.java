package dev.loadjob.loader.postgres;

import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.record.RecordError;
import java.security.GeneralSecurityException;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** An error from the server or the driver. This is the one place where SQLSTATEs are sorted. */
public final class ServerError extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Saves a search for the record and the column. The server translates this text, so nothing may need it. */
    private static final Pattern COPY_CONTEXT =
            Pattern.compile("(?m)^COPY .+?, line (\\d{1,9})(?:, column (.+?)(?::|$))?");

    private static final Set<String> CONTENTION = Set.of("40001", "40P01", "55P03");
    private static final Set<String> SERVER_TROUBLE = Set.of("08", "40", "53", "57", "58", "XX");
    private static final Set<String> BAD_DATA = Set.of("22", "23", "44", "P0");

    /** Where RAISE and a row-level security policy report from, with any SQLSTATE that their author likes. */
    private static final Set<String> ROW_CHECK_ROUTINES = Set.of("exec_stmt_raise", "ExecWithCheckOptions");

    private static final Map<Pattern, String> POOLER_REFUSALS = Map.of(
            Pattern.compile("no more connections|connections exceeded|query_wait_timeout"), "53300",
            Pattern.compile("authentication failed|no such user|login rejected"), "28000",
            Pattern.compile("no such database"), "3D000");

    private static final int LONGEST_TEXT = 400;

    /** What the error is about. */
    public enum Kind {
        /** One of the records sent; the others may be fine. */
        RECORD,
        /** Another transaction's locks or changes; the same request may succeed later. */
        CONTENTION,
        /** The request's size; a smaller one may succeed. */
        TOO_BIG,
        /** Anything else, which ends the attempt. */
        FATAL
    }

    /** Asks the server which of one record's values it answers with this error, if any. */
    public interface ColumnSearch {
        @Nullable
        String columnBehind(ServerError error);
    }

    private final String state;
    private final @Nullable ServerErrorMessage fields;
    private final int copyLine;
    private final @Nullable String copyColumn;
    private final int suspect;
    private final transient @Nullable ColumnSearch search;

    public ServerError(SQLException cause) {
        this(cause, -1, null, null);
    }

    private ServerError(SQLException cause, int suspect, @Nullable ColumnSearch search, @Nullable String column) {
        super(cause.getMessage(), cause);
        this.suspect = suspect;
        this.search = search;
        state = Objects.requireNonNullElse(cause.getSQLState(), "08006");
        fields = cause instanceof PSQLException error ? error.getServerErrorMessage() : null;
        Matcher context = COPY_CONTEXT.matcher(fields == null ? "" : Objects.toString(fields.getWhere(), ""));
        boolean inCopy = context.find();
        copyLine = inCopy ? Integer.parseInt(context.group(1)) : 0;
        copyColumn = inCopy && column == null ? context.group(2) : column;
    }

    /** Says that another transaction changed rows between two steps of ours. */
    public static ServerError concurrentChange() {
        return new ServerError(new SQLException("another transaction keeps changing the same rows", "40001"));
    }

    /** PgBouncer refuses every logon with one SQLSTATE, and in English. This gives it the one that PostgreSQL would. */
    ServerError atLogon() {
        String text = headline().toLowerCase(Locale.ROOT);
        return POOLER_REFUSALS.entrySet().stream()
                .filter(refusal ->
                        state.equals("08P01") && refusal.getKey().matcher(text).find())
                .map(refusal -> new ServerError(new SQLException(headline(), refusal.getValue())))
                .findFirst()
                .orElse(this);
    }

    public Kind kind() {
        if (CONTENTION.contains(state)) {
            return Kind.CONTENTION;
        }
        if (state.equals("57014") || state.equals("53200") || isProgramLimit()) {
            return Kind.TOO_BIG;
        }
        if (state.equals("XX000") && copyColumn != null) {
            // Extensions such as hstore and PostGIS report a malformed value with no SQLSTATE of its own.
            return Kind.RECORD;
        }
        if (fields == null || state.equals("22P03") || SERVER_TROUBLE.contains(stateClass())) {
            return Kind.FATAL;
        }
        boolean judged = ROW_CHECK_ROUTINES.contains(Objects.toString(fields.getRoutine(), ""));
        return BAD_DATA.contains(stateClass()) || judged || copyColumn != null ? Kind.RECORD : Kind.FATAL;
    }

    /** Whether one of the records sent may be to blame. For a single one, {@link #examined} settles it. */
    public boolean mayBlameRecord() {
        return kind() == Kind.RECORD || mayBeUnreadableValue();
    }

    /** A type's input function may raise any SQLSTATE, but it names no table. */
    private boolean mayBeUnreadableValue() {
        boolean trouble = state.equals("22P03") || (SERVER_TROUBLE.contains(stateClass()) && !state.equals("XX000"));
        return search != null
                && copyLine == 0
                && fields != null
                && fields.getWhere() != null
                && fields.getTable() == null
                && !trouble
                && kind() != Kind.CONTENTION
                && kind() != Kind.TOO_BIG;
    }

    /** This error for one record, with the column that is behind it. Its statement must have been rolled back. */
    public ServerError examined() {
        return search != null && mayBeUnreadableValue() && getCause() instanceof SQLException cause
                ? new ServerError(cause, suspect, null, search.columnBehind(this))
                : this;
    }

    /** Whether the server said the same both times, in whatever language. */
    public boolean isLike(ServerError other) {
        return state.equals(other.state) && headline().equals(other.headline());
    }

    /** Whether the record is to blame, if it was sent alone. */
    public boolean blamesSingleRecord() {
        return kind() == Kind.RECORD || isProgramLimit();
    }

    public boolean isProgramLimit() {
        return isProgramLimit(state);
    }

    public static boolean isProgramLimit(@Nullable String sqlState) {
        return sqlState != null && sqlState.startsWith("54");
    }

    public boolean isConnectionLost() {
        return fields == null || state.startsWith("08") || state.startsWith("57P");
    }

    public boolean isDenied() {
        return state.equals("42501");
    }

    public boolean isDuplicateKey() {
        return state.equals("23505");
    }

    /** Whether a row has failed the check option of a view. */
    public boolean isCheckOption() {
        return state.equals("44000");
    }

    /** Whether it is a foreign key's, which is checked only after the row has passed every unique index. */
    public boolean isForeignKey() {
        return state.equals("23503");
    }

    /** This error, knowing which records the rows of its COPY were. */
    public ServerError inCopyOf(int[] records, ColumnSearch columns) {
        int named = copyLine >= 1 && copyLine <= records.length ? records[copyLine - 1] : -1;
        return getCause() instanceof SQLException cause ? new ServerError(cause, named, columns, null) : this;
    }

    /** The record that the server was reading, or -1. An earlier one may be bad too. */
    public int suspect() {
        return suspect;
    }

    /** This as the error of the one record that was sent. */
    public RecordError asRecordError(Map<String, String> constraintColumns) {
        String column = copyColumn;
        if (column == null && fields != null) {
            column = fields.getColumn() != null
                    ? fields.getColumn()
                    : constraintColumns.get(Objects.toString(fields.getConstraint(), ""));
        }
        boolean unreadable = stateClass().equals("22")
                || (copyColumn != null && !stateClass().equals("23"));
        RecordError.Kind kind = isDuplicateKey()
                ? RecordError.Kind.Uniqueness
                : unreadable ? RecordError.Kind.Conversion : RecordError.Kind.Constraint;
        // "Failing row contains" would repeat the record, with generated values that differ from run to run.
        boolean repeatsRow = state.equals("23502") || state.equals("23514");
        return new RecordError(kind, column, state, repeatsRow ? headline() : text());
    }

    /** The error as the end of an attempt. */
    public LoadException asLoadException(String doing) {
        LoadReason reason = reason();
        String remedy = switch (reason) {
            case AuthenticationFailed -> "Check the user name and password, and pg_hba.conf.";
            case DatabaseNotFound -> "Correct the database's name, or create it.";
            case TlsFailed -> "Check sslmode, the certificates, and that the host's name is in the server's.";
            case PermissionDenied -> "GRANT the role what it lacks.";
            case DatabaseUnavailable -> "Check that the server is up, writable and reachable.";
            case TooManyConnections -> "Raise the connection limit, or lower sessions.min.";
            case DatabaseBusy -> "Load when the table is less busy, or raise the role's timeouts.";
            case SqlFailed ->
                state.equals("428C9")
                        ? "Make the column GENERATED BY DEFAULT, or part of the key."
                        : "Correct the job or the table.";
            default -> "";
        };
        String message = "Could not %s: %s (SQLSTATE %s). %s".formatted(doing, text(), state, remedy);
        return new LoadException(reason, message.strip(), this);
    }

    public LoadReason reason() {
        if (isTlsRefusal()) {
            return LoadReason.TlsFailed;
        }
        return switch (state) {
            case "53300" -> LoadReason.TooManyConnections;
            case "53200" -> LoadReason.OutOfMemory;
            case "3D000" -> LoadReason.DatabaseNotFound;
            case "42501" -> LoadReason.PermissionDenied;
            case "22P03" -> LoadReason.TableChanged;
            case "40001", "40P01", "55P03", "57014" -> LoadReason.DatabaseBusy;
            // The driver's own word for a logon that it can't make as asked: no password, or no TLS.
            case "08004", "28000", "28P01" -> LoadReason.AuthenticationFailed;
            // A standby, as during a failover, and the server's time-outs for an idle transaction.
            case "25006", "25P03", "25P04" -> LoadReason.DatabaseUnavailable;
            default ->
                fields == null || SERVER_TROUBLE.contains(stateClass())
                        ? LoadReason.DatabaseUnavailable
                        : LoadReason.SqlFailed;
        };
    }

    private boolean isTlsRefusal() {
        for (Throwable cause = getCause(); cause != null; cause = cause.getCause()) {
            boolean alert = cause instanceof SSLHandshakeException && cause.getCause() == null;
            if (alert || cause instanceof GeneralSecurityException) {
                return true;
            }
        }
        // The driver gives a certificate for another host neither a cause nor a SQLSTATE of its own.
        return fields == null && String.valueOf(getMessage()).contains("PgjdbcHostnameVerifier");
    }

    private String stateClass() {
        return state.substring(0, Math.min(2, state.length()));
    }

    public String headline() {
        return shortened(Objects.toString(fields == null ? getMessage() : fields.getMessage(), "unknown error"));
    }

    private String text() {
        String detail = fields == null ? null : fields.getDetail();
        return detail == null ? headline() : headline() + ": " + shortened(detail);
    }

    private static String shortened(String text) {
        String sentence = text.endsWith(".") ? text.substring(0, text.length() - 1) : text;
        return sentence.length() > LONGEST_TEXT ? sentence.substring(0, LONGEST_TEXT) + "…" : sentence;
    }
}
