package dev.loadjob.loader.format.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadjob.api.FormatSpec;
import dev.loadjob.loader.format.text.FormatLimits;
import dev.loadjob.loader.format.text.LineFilter;
import dev.loadjob.loader.format.text.ScanningReader;
import dev.loadjob.loader.format.text.TextInput;
import dev.loadjob.loader.record.RecordBatch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The first rows of a file, as one delimiter splits them.
 *
 * @param padded whether a record may be short
 */
record Sample(String delimiter, boolean padded, List<SampleRow> rows) {
    private static final int ROWS = 100;

    private static final Pattern NUMERIC = Pattern.compile("[-+]?[0-9][-+0-9.,:/ TZ]*");

    /** Rows are taken one at a time, and all that is read beyond a row is copied back. */
    private static final int READ_AHEAD = 512;

    static Sample of(TextInput input, Syntax syntax, String delimiter, FormatSpec spec, boolean padded)
            throws IOException {
        TextInput head = input.sample(true);
        DelimitedScanner scanner = syntax.scanner(delimiter, false, FieldLayout.ANY, true);
        var reader = new ScanningReader(head, List.of(), new LineFilter(spec).around(scanner, delimiter));
        var batch = new RecordBatch();
        var rows = new ArrayList<SampleRow>();
        // Room for the most fields is most of what a small file would cost.
        int width = Math.min(FormatLimits.FIELDS, head.waitingBytes() + 1);
        boolean more = true;
        while (more && rows.size() < ROWS) {
            batch.reset(width);
            more = reader.fill(batch, 1, READ_AHEAD);
            if (batch.size() > 0 && !batch.isEmpty(0)) {
                var row = new SampleRow(
                        values(batch, scanner.fields()),
                        batch.line(0),
                        head.line(),
                        isSpaced(batch, delimiter),
                        batch.recordError(0));
                if (row.filled() > 0 || row.recordError() != null) {
                    rows.add(row);
                }
            }
        }
        return new Sample(delimiter, padded, rows);
    }

    private static List<String> values(RecordBatch batch, int fields) {
        var values = new ArrayList<String>();
        for (int field = 0; field < Math.min(fields, FormatLimits.FIELDS + 1); field++) {
            // One value too many is kept, so that the limit is judged on the row that becomes the header.
            String value = field < FormatLimits.FIELDS ? batch.text(field) : "";
            values.add(Objects.requireNonNullElse(value, "\\N").strip());
        }
        return values;
    }

    private static boolean isSpaced(RecordBatch batch, String delimiter) {
        String text = new String(batch.bytes(), 0, batch.rawEnd(0), UTF_8);
        return text.contains(delimiter + " ")
                && !text.contains(" " + delimiter)
                && !text.replace(delimiter + " ", "").contains(delimiter);
    }

    Sample from(int index) {
        return new Sample(delimiter, padded, rows.subList(index, rows.size()));
    }

    int rowsThatCanHold(int fields) {
        int count = 0;
        for (SampleRow row : rows) {
            count += row.canHold(fields) ? 1 : 0;
        }
        return count;
    }

    /**
     * How wide the records are. Some programs end every record with a delimiter, or only the header. One record that
     * differs from its header proves no such habit: it may have a delimiter in a value.
     */
    int recordWidth(int named, int declared) {
        var votes = new HashMap<Integer, Integer>();
        votes.put(declared, 1);
        int width = declared;
        for (SampleRow row : rows) {
            if (row.canHold(named)) {
                int count = votes.getOrDefault(row.width(), 0) + 1;
                votes.put(row.width(), count);
                width = count > votes.getOrDefault(width, 0) ? row.width() : width;
            }
        }
        return width;
    }

    /** Whether a field has values, and all of them are numbers or dates. */
    boolean holdsNumbers(int field) {
        return valuesOf(field).findAny().isPresent() && valuesOf(field).allMatch(Sample::isNumeric);
    }

    /** Those that are not empty. */
    Stream<String> valuesOf(int field) {
        return rows.stream()
                .filter(row -> field < row.width())
                .map(row -> row.values().get(field))
                .filter(value -> !value.isEmpty());
    }

    static boolean isNumeric(String value) {
        return NUMERIC.matcher(value).matches();
    }
}
