package dev.loadjob.loader.engine;

import dev.loadjob.loader.record.Position;
import dev.loadjob.loader.source.SourceFile;

/**
 * Where a batch lies in its file.
 *
 * @param passedOver the last record that {@code records.from} has left out
 * @param hasRecords whether it holds more than empty rows
 * @param firstByte about how many of the file's stored bytes lie before it
 * @param lastByte and how many before its end
 */
@SuppressWarnings("ArrayRecordComponent") // never compared or hashed
record Slice(
        SourceFile file,
        byte[] header,
        Position start,
        Position end,
        long passedOver,
        boolean hasRecords,
        boolean endsFile,
        long firstByte,
        long lastByte) {

    int size() {
        return (int) (end.records() - start.records());
    }

    long bytesBefore(Position position) {
        return size() == 0
                ? lastByte
                : firstByte + (lastByte - firstByte) * (position.records() - start.records()) / size();
    }
}
