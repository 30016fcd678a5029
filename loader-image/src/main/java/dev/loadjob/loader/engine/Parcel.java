package dev.loadjob.loader.engine;

import dev.loadjob.loader.journal.Checkpoint;
import dev.loadjob.loader.pack.Pack;
import dev.loadjob.loader.record.Flaw;
import dev.loadjob.loader.record.StoredReject;
import dev.loadjob.loader.write.Tally;

/** A pack on its way: its records, where they came from, and how they get to the table. */
record Parcel(Pack pack, Slice slice, Route route) {

    int size() {
        return slice.size();
    }

    /** What the journal gets when the records before {@code end} have come to this. */
    Checkpoint checkpoint(int end, Tally tally) {
        return new Checkpoint(
                slice.file().name(),
                slice.file().stamp(),
                route.fingerprint(),
                end == size() ? slice.end() : slice.start().after(pack.batch(), end),
                slice.passedOver(),
                slice.endsFile() && end == size(),
                tally.rows(),
                tally.rejects().entrySet().stream()
                        .map(reject -> reject(reject.getKey(), reject.getValue()))
                        .toList());
    }

    StoredReject reject(int record, Flaw flaw) {
        return new StoredReject(
                slice.file().name(),
                pack.batch().line(record),
                flaw,
                pack.batch().original(record),
                slice.header());
    }
}
