package dev.loadjob.loader.executor;

import dev.loadjob.api.Mode;
import dev.loadjob.api.PackStatus;
import dev.loadjob.api.UpsertSpec;
import dev.loadjob.api.UpsertStatus;
import dev.loadjob.loader.plan.PackSize;
import dev.loadjob.loader.plan.TablePlan;
import dev.loadjob.loader.plan.UpsertHistory;
import dev.loadjob.loader.plan.WriteStrategy;
import dev.loadjob.loader.postgres.ServerError;
import dev.loadjob.loader.report.ReportCollector;
import dev.loadjob.loader.write.WriteResult;

/** Feeds what packs meet back into the size and the first statement of the packs that follow. */
final class PackTuner {
    private static final int SAMPLE_RECORDS = 2000;

    /** Room for the next records to grow a little more than the last. */
    private static final double HEADROOM = 1.25;

    private final TablePlan.Packs packs;
    private final ReportCollector collector;
    private final boolean upserts;
    private final UpsertHistory history;
    private int bytesPerPack;
    private PackSize size;

    /** The size to go back to if one record turns out to have been over a limit of the server's, not the request. */
    private PackSize beforeLimit;

    private int bytesPerRecord = 1;
    private int grownBytesPerRecord = 1;
    private boolean hasCommitted;

    PackTuner(TablePlan plan, int bytesPerPack, ReportCollector collector) {
        UpsertSpec upsert = plan.packs().upsert();
        this.packs = plan.packs();
        this.bytesPerPack = bytesPerPack;
        this.collector = collector;
        this.upserts = plan.mode() == Mode.Upsert || plan.mode() == Mode.Sync;
        this.history = new UpsertHistory(
                upserts ? upsert.strategyOrDefault() : UpsertSpec.Strategy.InsertFirst, upsert.windowOrDefault());
        this.size = PackSize.initial(packs, plan.table(), bytesPerPack);
        this.beforeLimit = size;
    }

    synchronized int records() {
        return size.records();
    }

    /** A file may have many more fields than the table has columns. */
    synchronized int recordsPerPack(int cellsPerRecord) {
        size = size.fittingCells(cellsPerRecord, bytesPerPack);
        return isSampling() ? Math.min(SAMPLE_RECORDS, recordsThatFit()) : recordsThatFit();
    }

    synchronized int bytesPerPack() {
        return bytesPerPack;
    }

    synchronized void limitBytes(int bytes) {
        bytesPerPack = Math.min(bytesPerPack, bytes);
    }

    /** How many records a pack has room for, if they grow as the latest did. */
    private int recordsThatFit() {
        return size.fittingWidth(grownBytesPerRecord, bytesPerPack).records();
    }

    /** Takes how much of a pack's bytes each record needed, once it had its computed values and was encoded. */
    synchronized void sawGrowth(double bytesPerRecord) {
        if (bytesPerRecord > 0) {
            grownBytesPerRecord = (int) (HEADROOM * bytesPerRecord);
        }
    }

    /** A first pack that is small and goes alone shows the others which statement to start with, and how they grow. */
    synchronized boolean isSampling() {
        return !hasCommitted && (upserts || packs.computes());
    }

    synchronized WriteStrategy strategy() {
        return history.strategy();
    }

    /** The reader cuts a pack short when its bytes run out, which then is the size in effect. */
    synchronized void sawPack(int records, int bytes) {
        if (records > 0 && records < size.records() && bytes >= bytesPerPack * 0.9) {
            bytesPerRecord = bytesPerPack / records;
        } else if (records >= size.records()) {
            bytesPerRecord = 1;
        }
    }

    synchronized void shrink(int failedRecords, ServerError objection) {
        size = size.halved(failedRecords, "the server refused " + failedRecords + ": " + objection.headline());
        beforeLimit = objection.isProgramLimit() ? beforeLimit : size;
    }

    synchronized void committed(WriteResult written) {
        hasCommitted = true;
        history.observe(written.absent(), written.present(), written.rows().updated());
        if (written.rejects().values().stream()
                .anyMatch(recordError -> ServerError.isProgramLimit(recordError.sqlState()))) {
            size = beforeLimit;
        }
        PackSize effective = size.fittingWidth(Math.max(bytesPerRecord, grownBytesPerRecord), bytesPerPack);
        var firstAction =
                history.strategy().updatesFirst() ? UpsertStatus.FirstAction.Update : UpsertStatus.FirstAction.Insert;
        collector.tuned(
                new PackStatus(packs.requested(), effective.records(), effective.reason()),
                upserts ? new UpsertStatus(firstAction, history.switches()) : null);
    }
}
