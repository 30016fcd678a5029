package dev.loadjob.loader.format.fixed;

import dev.loadjob.api.FormatSpec;
import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.format.fixed.FixedScanner.Span;
import dev.loadjob.loader.format.text.LineFilter;
import dev.loadjob.loader.format.text.NumberField;
import dev.loadjob.loader.format.text.OpenFile;
import dev.loadjob.loader.format.text.ScanningReader;
import dev.loadjob.loader.format.text.ScanningReader.FieldSource;
import dev.loadjob.loader.format.text.TextInput;
import dev.loadjob.loader.format.text.ZonedFields;
import dev.loadjob.loader.record.Content;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.record.Names;
import dev.loadjob.loader.record.RecordReader;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Opens a file of fixed-width records. */
public final class FixedFile {
    private static final int PEEKED_BYTES = 64 << 10;

    private FixedFile() {}

    public static OpenFile open(Content content, FormatSpec spec, LineFilter lines) throws IOException {
        List<Span> spans = spec.fieldsOrDefault().stream()
                .map(field -> span(field, spec.recordLength()))
                .toList();
        if (spans.isEmpty()) {
            throw new LoadException(
                    LoadReason.InvalidSpec, "A Fixed file needs format.fields, each with start and length.");
        }
        Integer recordLength = spec.recordLength();
        if (recordLength != null && Boolean.TRUE.equals(spec.header())) {
            throw new LoadException(
                    LoadReason.InvalidSpec,
                    "A file with no line ends has no header line. To pass over its first record, set"
                            + " format.header to false and records.from to 2.");
        }
        RecordReader reader = recordLength != null && NumberField.anyIn(spec)
                ? new ByteRecords(content.stream(), spans, recordLength, spec, lines)
                : openText(TextInput.open(content, spec), spans, spec, lines);
        return new OpenFile(reader, NumberField.sqlTypes(spec), null);
    }

    private static RecordReader openText(TextInput input, List<Span> spans, FormatSpec spec, LineFilter lines) {
        List<String> names = spans.stream().map(Span::name).toList();
        String start = input.peek(PEEKED_BYTES);
        List<String> head = spec.recordLength() == null ? start.lines().toList() : List.of();
        int above = (int)
                head.stream().takeWhile(line -> mayPrecedeHeader(line, spec)).count();
        String first = above < head.size() ? head.get(above) : "";
        boolean hasHeader = spec.header() == null ? isJust(names, first) : spec.header();
        if (hasHeader) {
            input.skipTo(input.line() + above + 1);
        }
        var scanner = new FixedScanner(spans, input.encoding(), spec, hasHeader ? first : "");
        return new ScanningReader(
                input,
                names,
                hasHeader && start.isBlank() ? FieldSource.MISSING_HEADER : FieldSource.HEADER_OR_JOB,
                ZonedFields.around(lines.around(scanner, null), spec, names));
    }

    private static boolean mayPrecedeHeader(String line, FormatSpec spec) {
        return line.isBlank() || (spec.comment() != null && line.startsWith(spec.comment()));
    }

    /** A first line that is just the fields' names is a header, whether or not the job says so. */
    private static boolean isJust(List<String> names, String line) {
        return names.size() > 1 && Names.loose(line).equals(Names.loose(String.join("", names)));
    }

    private static Span span(FormatSpec.Field field, @Nullable Integer recordLength) {
        if (field.start() == null || field.length() == null) {
            throw new LoadException(
                    LoadReason.InvalidSpec, "The field " + field.name() + " in format.fields needs start and length.");
        }
        var span = new Span(field.name(), field.start() - 1, field.start() - 1 + field.length());
        if (recordLength != null && span.end() > recordLength) {
            throw new LoadException(
                    LoadReason.InvalidSpec,
                    "The field " + field.name() + " ends at byte " + span.end() + ", past format.recordLength.");
        }
        return span;
    }
}
