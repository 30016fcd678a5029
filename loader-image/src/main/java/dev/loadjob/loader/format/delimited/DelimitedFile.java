package dev.loadjob.loader.format.delimited;

import dev.loadjob.api.FormatSpec;
import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.format.delimited.HeaderFinder.Candidate;
import dev.loadjob.loader.format.text.LineFilter;
import dev.loadjob.loader.format.text.NumberField;
import dev.loadjob.loader.format.text.OpenFile;
import dev.loadjob.loader.format.text.RecordScanner;
import dev.loadjob.loader.format.text.ScanningReader;
import dev.loadjob.loader.format.text.ScanningReader.FieldSource;
import dev.loadjob.loader.format.text.TextInput;
import dev.loadjob.loader.format.text.ZonedFields;
import dev.loadjob.loader.record.ExpectedFields;
import dev.loadjob.loader.record.LoadException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Opens a CSV or COPY text file: settles its delimiter and its fields' names, and passes over its header. */
public final class DelimitedFile {
    private static final List<String> COMMA_FIRST = List.of(",", ";", "\t", "|");
    private static final List<String> TAB_FIRST = List.of("\t", ",", ";", "|");
    private static final String EXCEL_HINT = "sep=";

    private final TextInput input;
    private final FormatSpec spec;
    private final ExpectedFields expected;
    private final LineFilter lines;
    private final Syntax syntax;
    private final List<String> delimiters;
    private final List<String> givenNames = new ArrayList<>();
    private final List<Sample> samples = new ArrayList<>();
    private FieldSource fieldSource = FieldSource.HEADER_OR_JOB;

    private DelimitedFile(
            TextInput input,
            FormatSpec spec,
            ExpectedFields expected,
            LineFilter lines,
            Syntax syntax,
            List<String> usualDelimiters) {
        this.lines = lines;
        this.input = input;
        this.spec = spec;
        this.expected = expected;
        this.syntax = syntax;
        this.delimiters = spec.delimiter() == null || syntax.kind() == Syntax.Kind.SHEET
                ? usualDelimiters
                : List.of(spec.delimiter());
        if (!syntax.allows(delimiters.get(0))) {
            throw new LoadException(
                    LoadReason.InvalidSpec,
                    "format.delimiter can't be empty, or hold a line end, the quote or a Text file's backslash."
                            + " For a tab, write \"\\t\" in double quotes.");
        }
        for (FormatSpec.Field field : spec.fieldsOrDefault()) {
            givenNames.add(field.name());
        }
    }

    public static OpenFile csv(
            TextInput input, FormatSpec spec, ExpectedFields expected, LineFilter lines, boolean likelyTabs)
            throws IOException {
        String hinted = takeExcelHint(input);
        List<String> usual = hinted != null ? List.of(hinted) : likelyTabs ? TAB_FIRST : COMMA_FIRST;
        return new DelimitedFile(input, spec, expected, lines, Syntax.csv(spec), usual).open();
    }

    public static OpenFile copyText(TextInput input, FormatSpec spec, ExpectedFields expected, LineFilter lines)
            throws IOException {
        return new DelimitedFile(input, spec, expected, lines, Syntax.COPY_TEXT, List.of("\t")).open();
    }

    /** The rows of a sheet, one to a line, with COPY's tabs and escapes. */
    public static OpenFile sheet(TextInput input, FormatSpec spec, ExpectedFields expected, LineFilter lines)
            throws IOException {
        return new DelimitedFile(input, spec, expected, lines, Syntax.SHEET, List.of("\t")).open();
    }

    /** Excel reads a first line such as {@code sep=;} as the delimiter, so files that are meant for it have one. */
    private static @Nullable String takeExcelHint(TextInput input) {
        String start = input.peek(EXCEL_HINT.length() + 2);
        if (!start.regionMatches(true, 0, EXCEL_HINT, 0, EXCEL_HINT.length())
                || !start.matches("....[^\"\r\n][\r\n]")) {
            return null;
        }
        input.skipTo(input.line() + 1);
        return start.substring(EXCEL_HINT.length(), EXCEL_HINT.length() + 1);
    }

    private OpenFile open() throws IOException {
        Header header = findHeader();
        input.skipTo(header.firstLine());
        FieldLayout layout = header.layout(widths(), spec.extraFieldsOrDefault() == FormatSpec.ExtraFields.Ignore);
        var fields = new ArrayList<>(header.names());
        fields.removeAll(List.of(""));
        boolean spaced = header.spaced() && spec.delimiter() == null;
        String delimiter = header.records().delimiter();
        RecordScanner scanner = lines.around(syntax.scanner(delimiter, spaced, layout, !lines.isIdle()), delimiter);
        return new OpenFile(
                new ScanningReader(input, fields, fieldSource, ZonedFields.around(scanner, spec, fields)),
                NumberField.sqlTypes(spec),
                new OpenFile.Heading(delimiter, header.names(), header.line(), header.hasUnnamedValues()));
    }

    private FieldLayout.Widths widths() {
        if (syntax.kind() == Syntax.Kind.SHEET) {
            return FieldLayout.Widths.RAGGED;
        }
        return spec.shortRecords() == FormatSpec.ShortRecords.Pad
                ? FieldLayout.Widths.PADDED
                : FieldLayout.Widths.EXACT;
    }

    private Header findHeader() throws IOException {
        Boolean header = spec.header();
        if (Boolean.FALSE.equals(header)) {
            return withoutHeader();
        }
        if (header == null && (syntax.kind() == Syntax.Kind.COPY_TEXT || !givenNames.isEmpty())) {
            return withHeaderIfThereIsOne();
        }
        if (sample(0).rows().isEmpty()) {
            input.requireEndWithinHead();
            fieldSource = FieldSource.MISSING_HEADER;
            return withoutHeader();
        }
        var finder = new HeaderFinder(knownNames(), spec.skipLines() == null);
        Candidate found = search(finder);
        if (found == null && header == null && !expected.known().isEmpty()) {
            throw noHeader();
        }
        if (found == null) {
            found = new HeaderFinder(List.of(), spec.skipLines() == null && givenNames.isEmpty()).byShape(samples);
        }
        return renamed(found.asHeader());
    }

    /** COPY's text and a file with {@code format.fields} seldom have a header, but one must not load as a record. */
    private Header withHeaderIfThereIsOne() throws IOException {
        Candidate found = search(new HeaderFinder(knownNames(), false));
        if (found == null || !found.isMostlyNames()) {
            return withoutHeader();
        }
        if (found.matches() == 1) {
            throw new LoadException(
                    LoadReason.InvalidFormat,
                    "Line " + found.row().line() + " could be a header or a record. Set format.header to say which.");
        }
        return found.asHeader();
    }

    private Header renamed(Header header) {
        return givenNames.isEmpty()
                ? header
                : new Header(givenNames, header.row(), header.firstLine(), header.records());
    }

    /** The delimiter is the one that gives the most rows the right number of fields. */
    private Header withoutHeader() throws IOException {
        List<String> names = givenNames.isEmpty() ? expected.positional() : givenNames;
        if (names.isEmpty() && !sample(0).rows().isEmpty()) {
            return numbered();
        }
        Sample best = sample(0);
        Sample rival = null;
        for (int i = 1; i < delimiters.size() && names.size() > 1; i++) {
            int fitting = sample(i).rowsThatCanHold(names.size());
            if (fitting > best.rowsThatCanHold(names.size())) {
                best = sample(i);
                rival = null;
            } else if (fitting > 0 && fitting == best.rowsThatCanHold(names.size())) {
                rival = sample(i);
            }
        }
        if (rival != null) {
            throw new LoadException(
                    LoadReason.InvalidFormat,
                    "Both \"" + best.delimiter() + "\" and \"" + rival.delimiter() + "\" split the file into "
                            + names.size() + " fields. Set format.delimiter to say which is meant.");
        }
        return new Header(names, null, input.line(), best);
    }

    /** With neither a header nor a table, the first record says how many fields there are. */
    private Header numbered() throws IOException {
        var finder = new HeaderFinder(List.of(), false);
        search(finder);
        Candidate first = finder.byShape(samples);
        List<String> names = IntStream.rangeClosed(1, first.row().width())
                .mapToObj(number -> "column_" + number)
                .toList();
        return new Header(names, null, input.line(), first.sample());
    }

    private @Nullable Candidate search(HeaderFinder finder) throws IOException {
        Candidate best = null;
        for (int i = 0; i < delimiters.size() && !finder.isBeyondDoubt(best); i++) {
            best = finder.search(sample(i), best);
        }
        return best;
    }

    private Sample sample(int index) throws IOException {
        if (index == samples.size()) {
            samples.add(Sample.of(input, syntax, delimiters.get(index), spec, widths() != FieldLayout.Widths.EXACT));
        }
        return samples.get(index);
    }

    private List<String> knownNames() {
        var names = new ArrayList<>(expected.known());
        names.addAll(givenNames);
        return names;
    }

    private LoadException noHeader() {
        List<String> known = expected.known();
        return new LoadException(
                LoadReason.InvalidFormat,
                "No header line names a column of the table, such as "
                        + String.join(", ", known.subList(0, Math.min(3, known.size())))
                        + ". If the file has no header, set format.header to false. If it has other names, map them"
                        + " with columns[].field and set format.header to true. If its delimiter is not a comma,"
                        + " semicolon, tab or bar, set format.delimiter; if it is not CSV, format.type.");
    }
}
