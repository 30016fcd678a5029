package dev.loadjob.loader.reading;

import dev.loadjob.loader.plan.Extent;
import dev.loadjob.loader.plan.FirstRecords;
import dev.loadjob.loader.record.Position;
import dev.loadjob.loader.record.RecordBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How far a file has been read, in the hashes by which the journal knows it. */
final class FilePosition {
    private final List<Long> heads = new ArrayList<>();
    private final List<Long> firstRecords = new ArrayList<>();
    private Position position;
    private Position filled;

    /** Where release 0.1, or a load that took no field from the path, might have put the position. */
    private List<Position> version1;

    /** Turns a raw range into what those positions hash, where that differs. */
    private @Nullable UnaryOperator<byte[]> version1Form;

    /** @param partition the fields that are taken from the file's path, each with its value */
    FilePosition(List<String> header, List<String> partition) {
        this.position = Position.startOf(
                Stream.concat(header.stream(), partition.stream()).toList());
        this.version1 = partition.isEmpty() ? List.of() : List.of(Position.startOf(header));
        this.filled = position;
    }

    Position position() {
        return position;
    }

    /** The position after the last record that was not an empty row. */
    Position filled() {
        return filled;
    }

    List<Long> heads() {
        return List.copyOf(heads);
    }

    FirstRecords firstRecords() {
        return new FirstRecords(List.copyOf(firstRecords));
    }

    boolean isAt(Position stored) {
        return position.equals(stored) || version1.contains(stored);
    }

    /** Release 0.1 began a JSON file's hash with the keys that it had then, which are the first of those it has now. */
    void trackVersion1(List<String> keys) {
        Stream<Position> starts =
                IntStream.rangeClosed(1, keys.size()).mapToObj(count -> Position.startOf(keys.subList(0, count)));
        version1 = Stream.concat(version1.stream(), starts).toList();
    }

    /** Release 0.1 hashed the records of some formats in another form. */
    void trackVersion1(List<String> header, UnaryOperator<byte[]> form) {
        version1 = List.of(Position.startOf(header));
        version1Form = form;
    }

    void forgetVersion1() {
        version1 = List.of();
    }

    void jumpTo(Bookmark bookmark) {
        position = bookmark.position();
        filled = bookmark.filled();
    }

    void advance(RecordBatch batch) {
        int size = batch.size();
        Position head = position;
        for (int record = 0; record < size && heads.size() < Extent.HEAD_RECORDS; record++) {
            head = head.after(batch, record, record + 1);
            heads.add(head.hash());
            if (!batch.isEmpty(record)) {
                firstRecords.add(
                        new Position(0, 0).after(batch, record, record + 1).hash());
            }
        }
        int records = batch.withoutEmptyRows(size);
        Position afterRecords = position.after(batch, records);
        filled = records == 0 ? filled : afterRecords;
        position = afterRecords.after(batch, records, size);
        version1 = version1.stream()
                .map(old -> version1Form == null ? old.after(batch, size) : old.after(batch, version1Form))
                .toList();
    }
}
