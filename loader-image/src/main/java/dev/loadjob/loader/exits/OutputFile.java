package dev.loadjob.loader.exits;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.record.Names;
import dev.loadjob.loader.record.RecordBatch;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** The records that passed the exits, as CSV in UTF-8 whatever their own format, since exits may have changed them. */
final class OutputFile implements AutoCloseable {
    private final Path path;
    private final Writer writer;
    private List<String> header = List.of();
    private int[] order = {};

    private interface IoAction {
        void run() throws IOException;
    }

    OutputFile(Path path) {
        this.path = path;
        try {
            this.writer = new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(path), UTF_8));
        } catch (IOException e) {
            throw fault(path, e);
        }
    }

    /** A file with the same fields in another order goes under the same header. One with other fields gets its own. */
    void startFile(List<String> fields) {
        List<String> names = fields.stream().map(Names::loose).toList();
        int[] positions = header.stream().mapToInt(names::indexOf).distinct().toArray();
        if (positions.length == names.size() && names.containsAll(header)) {
            order = positions;
            return;
        }
        writeLine(fields.stream().map(field -> spell(field, false)).collect(joining(",")));
        header = names;
        order = IntStream.range(0, names.size()).toArray();
    }

    void write(RecordBatch batch, int record) {
        var line = new StringJoiner(",");
        for (int field : order) {
            int cell = batch.cell(record, field);
            String text = batch.text(cell);
            line.add(text == null ? "" : spell(text, text.isEmpty() && batch.isQuoted(cell)));
        }
        writeLine(line.toString());
    }

    void writeLine(String line) {
        attempt(() -> writer.append(line).append('\n'));
    }

    void flush() {
        attempt(writer::flush);
    }

    @Override
    public void close() {
        attempt(writer::close);
    }

    private static String spell(String text, boolean literal) {
        boolean quoted = literal || text.chars().anyMatch(c -> c == ',' || c == '"' || c == '\n' || c == '\r');
        return quoted ? '"' + text.replace("\"", "\"\"") + '"' : text;
    }

    private void attempt(IoAction action) {
        try {
            action.run();
        } catch (IOException e) {
            throw fault(path, e);
        }
    }

    private static LoadException fault(Path path, IOException cause) {
        return new LoadException(
                LoadReason.ExitFailed,
                "The output %s can't be written (%s): choose another place.".formatted(path, cause),
                cause);
    }
}
