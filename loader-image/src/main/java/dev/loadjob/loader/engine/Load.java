package dev.loadjob.loader.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.loadjob.api.LoadJobSpec;
import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.journal.GroupMember;
import dev.loadjob.loader.plan.CommitScope;
import dev.loadjob.loader.postgres.Backends;
import dev.loadjob.loader.postgres.Logon;
import dev.loadjob.loader.postgres.ServerError;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.record.OutOfMemory;
import dev.loadjob.loader.report.FollowReport;
import dev.loadjob.loader.report.ReportCollector;
import dev.loadjob.loader.write.StartOver;
import dev.loadjob.protocol.Assignment;
import dev.loadjob.protocol.Grant;
import dev.loadjob.protocol.Json;
import dev.loadjob.protocol.Report;
import dev.loadjob.rules.SpecChange;
import java.util.Arrays;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Makes attempts at one run of a job. Whether and when to try again is the caller's to decide. */
public final class Load {
    private final Assignment assignment;
    private final LoadEnvironment environment;
    private final @Nullable GroupMember member;
    private final Backends backends;
    private final GrantedSessions granted;
    private final FileMemory memory = new FileMemory();
    private final @Nullable FollowReport following;
    private volatile ReportCollector collector;
    private @Nullable Running running;
    private boolean stopped;

    private record Running(Thread thread, Logon logon) {}

    public Load(Assignment assignment, LoadEnvironment environment) {
        LoadJobSpec spec = assignment.spec();
        this.assignment = assignment;
        this.environment = environment;
        this.granted = new GrantedSessions(assignment.sessions());
        this.member = spec.parallelismOrDefault() == 1
                ? null
                : new GroupMember(jobName(assignment), groupOf(spec), spec.errorLimitOrDefault(), environment.lease());
        this.backends = new Backends(
                jobName(assignment),
                requireNonNullElse(spec.target().table(), "")
                        + (CommitScope.of(spec).writes() ? "" : " dry run"),
                member == null ? null : member.group());
        this.following = spec.follows() && !assignment.restoreOnly() ? new FollowReport(spec) : null;
        this.collector = new ReportCollector(spec);
    }

    /** Loaders share a job if they agree on what to load, and on the limits that are the whole job's. */
    private static String groupOf(LoadJobSpec spec) {
        String settings = Json.write(Arrays.asList(
                Json.tree(spec).retain(SpecChange.NEW_RUN.fields()), spec.errorLimit(), spec.rowsPerSecond()));
        return UUID.nameUUIDFromBytes(settings.getBytes(UTF_8)).toString();
    }

    static String jobName(Assignment assignment) {
        return assignment.namespace() + "/" + assignment.name();
    }

    /** Goes on from where the journal stands, until the load ends or something stops it. Never throws. */
    public Report attempt() {

        if (following != null) {
            return follow(following);
        }
        Report report = once();

        // The usual cause is the job's own beforeLoad, which has now run.
        return report.reason() == LoadReason.TableChanged ? once() : report;
    }

    /** Any thread may ask. */
    public Report progress() {
        return granted.stamp(following == null ? collector.running() : following.running());
    }

    /** Changes how many sessions the job may hold. Any thread may call this, and {@link #progress} has the answer. */
    public void grant(Grant grant) {
        granted.receive(assignment.shareOf(grant));
    }

    /** Makes the present attempt, and any later one, end at once. Any thread may call this. */
    public synchronized void stop() {
        stopped = true;
        if (running != null) {
            running.logon().abort();
            running.thread().interrupt();
        }
    }

    private Report once() {
        Optional<Report> report = once(false);
        while (report.isEmpty()) {
            report = once(true);
        }
        return report.get();
    }

    /** Empty if it is to start over. */
    private Optional<Report> once(boolean cautious) {
        var current = new ReportCollector(assignment.spec());
        collector = current;
        try (Logon logon = newLogon()) {
            var attempt = new Attempt(assignment, environment, logon, backends, member, granted, current);
            if (assignment.restoreOnly()) {
                attempt.restoreIndexes();
                return Optional.of(current.restored());
            }
            attempt.run(cautious);
            return Optional.of(current.succeeded());
        } catch (StartOver shortcut) {
            return Optional.empty();
        } catch (RuntimeException | Error failure) {
            return Optional.of(current.failed(asLoadException(failure)));
        } finally {
            granted.leave();
            leave();
        }
    }

    private Report follow(FollowReport report) {
        report.attemptStarted();
        try (var sessions = new KeptSessions(new Runs(), granted, report)) {
            return report.failed(new Follower(assignment.spec(), environment, sessions, memory, report).follow());
        } catch (RuntimeException | Error failure) {
            return report.failed(new ReportCollector(assignment.spec()).failed(asLoadException(failure)));
        } finally {
            leave();
        }
    }

    private final class Runs implements KeptSessions.Owner {
        @Override
        public Logon newLogon() {
            return Load.this.newLogon();
        }

        @Override
        public Attempt newRun(Logon logon, ReportCollector ofRun) {
            return new Attempt(assignment.nextRunOfFollower(), environment, logon, backends, member, granted, ofRun);
        }

        @Override
        public LoadException explain(Throwable failure) {
            return asLoadException(failure);
        }

        @Override
        public void requireNotStopped() {
            Load.this.requireNotStopped();
        }
    }

    private synchronized Logon newLogon() {
        requireNotStopped();
        var logon = new Logon(
                environment.database(),
                backends.nextAttempt(),
                assignment.spec().formatOrDefault());
        running = new Running(Thread.currentThread(), logon);
        return logon;
    }

    private synchronized void requireNotStopped() {
        if (stopped) {
            throw LoadException.stopped();
        }
    }

    private synchronized void leave() {
        running = null;
        if (stopped) {
            // The interrupt was ours, and is not the caller's concern.
            Thread.interrupted();
        }
    }

    private synchronized LoadException asLoadException(Throwable failure) {
        return stopped
                ? LoadException.stopped()
                : asLoadException(failure, assignment.spec().tableNames());
    }

    static LoadException asLoadException(Throwable failure, String table) {
        if (OutOfMemory.caused(failure)) {
            return OutOfMemory.EXCEPTION;
        }
        if (failure instanceof LoadException fault) {
            return fault;
        }
        if (failure instanceof ServerError error) {
            return error.asLoadException("load " + table);
        }
        StackTraceElement[] trace = failure.getStackTrace();
        return new LoadException(
                LoadReason.InternalError,
                "The loader has a bug; please report it: " + failure + (trace.length == 0 ? "" : " at " + trace[0]));
    }
}
