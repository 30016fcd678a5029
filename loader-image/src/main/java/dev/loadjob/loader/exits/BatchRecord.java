package dev.loadjob.loader.exits;

import dev.loadjob.loader.exit.ExitRecord;
import dev.loadjob.loader.exit.Operation;
import dev.loadjob.loader.record.Action;
import dev.loadjob.loader.record.Names;
import dev.loadjob.loader.record.RecordBatch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A view that moves over one file's records, so that a field becomes a String only when an exit asks for it. */
final class BatchRecord implements ExitRecord {
    private final String file;
    private final List<String> fields;
    private final @Nullable OutputFile output;
    private final Map<String, Integer> positions = new HashMap<>();
    private RecordBatch batch = new RecordBatch();
    private int index;

    BatchRecord(String file, List<String> fields, @Nullable OutputFile output) {
        this.file = file;
        this.fields = List.copyOf(fields);
        this.output = output;
    }

    void moveTo(RecordBatch batch, int index) {
        this.batch = batch;
        this.index = index;
    }

    boolean has(String field) {
        return find(field) >= 0;
    }

    @Override
    public String file() {
        return file;
    }

    @Override
    public long line() {
        return batch.line(index);
    }

    @Override
    public List<String> fields() {
        return fields;
    }

    @Override
    public @Nullable String get(String field) {
        return batch.text(cell(field));
    }

    @Override
    public void set(String field, @Nullable String value) {
        int cell = cell(field);
        // Otherwise an empty field that an exit merely trims would turn from NULL into an empty string.
        if (!Objects.equals(batch.text(cell), value)) {
            batch.setText(cell, value);
        }
    }

    @Override
    public void setOperation(Operation operation) {
        batch.setAction(index, Action.valueOf(operation.name()));
    }

    @Override
    public void output(String line) {
        if (output != null) {
            output.writeLine(line);
        }
    }

    private int cell(String field) {
        Integer known = positions.get(field);
        int position = known != null ? known : find(field);
        if (position < 0) {
            throw new IllegalArgumentException("there is no field " + field + ", only " + String.join(", ", fields));
        }
        if (known == null) {
            positions.put(field, position);
        }
        return batch.cell(index, position);
    }

    private int find(String field) {
        int exact = fields.indexOf(field);
        return exact >= 0 ? exact : fields.stream().map(Names::loose).toList().indexOf(Names.loose(field));
    }
}
