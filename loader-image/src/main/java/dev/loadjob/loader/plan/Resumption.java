package dev.loadjob.loader.plan;

import dev.loadjob.api.LoadJobSpec;
import dev.loadjob.api.LoadReason;
import dev.loadjob.api.Mode;
import dev.loadjob.api.OnFileChanged;
import dev.loadjob.loader.record.Fault;
import org.jspecify.annotations.Nullable;

/** What to do with a file, given what the journal says about it. */
public enum Resumption {
    /** Load it from its first record. */
    START,
    /** Read up to the journal's position and, if the records are the same, go on from there. */
    CONTINUE,
    /** Leave it as loaded. */
    SKIP;

    /** Decides without reading the file. */
    public static Resumption of(@Nullable FileEntry entry, @Nullable String stamp, String mapping, LoadJobSpec spec) {
        if (entry == null || entry.position().records() == 0) {
            return entry != null && isAsLoaded(entry, stamp, mapping) ? SKIP : START;
        }
        if (isAsLoaded(entry, stamp, mapping)) {
            return SKIP;
        }
        if (spec.modeOrDefault() == Mode.Delete && !entry.finished()) {
            return CONTINUE;
        }
        if (spec.modeOrDefault() != Mode.Append) {
            return entry.mapping().equals(mapping) ? CONTINUE : START;
        }
        if (spec.recordsOrDefault().fromOrDefault() <= entry.passedOver()) {
            throw new Fault(
                    LoadReason.InvalidSpec,
                    "An earlier records.from passed over %s up to record %d, and an Append only moves forward; set records to just the missing ones and change reloadToken."
                            .formatted(entry.file(), entry.passedOver()));
        }
        return CONTINUE;
    }

    /** Whether records can be applied twice. Inserts would be doubled, and deletes would miss their own rows. */
    public static boolean reapplies(LoadJobSpec spec) {
        return spec.modeOrDefault() != Mode.Append && spec.modeOrDefault() != Mode.Delete;
    }

    /** Decides once reading has shown that the committed records are no longer the same. */
    public static Resumption ofChanged(FileEntry entry, LoadJobSpec spec) {
        OnFileChanged choice = spec.onFileChangedOrDefault();
        if (choice == OnFileChanged.Fail) {
            throw new Fault(
                    LoadReason.FileChanged,
                    "The header or the first %d records of %s have changed since they were loaded; restore them, set onFileChanged to Skip or Reload, or change reloadToken to load every file again."
                            .formatted(entry.position().records(), entry.file()));
        }
        return choice == OnFileChanged.Skip ? SKIP : START;
    }

    private static boolean isAsLoaded(FileEntry entry, @Nullable String stamp, String mapping) {
        return entry.finished()
                && stamp != null
                && stamp.equals(entry.stamp())
                && entry.mapping().equals(mapping);
    }
}
