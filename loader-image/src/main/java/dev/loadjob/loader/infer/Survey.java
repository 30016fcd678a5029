package dev.loadjob.loader.infer;

import static java.util.Objects.requireNonNullElse;

import dev.loadjob.api.Bounds;
import dev.loadjob.api.ColumnSpec;
import dev.loadjob.api.FormatSpec;
import dev.loadjob.api.FormatSpec.DateOrder;
import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.format.Formats;
import dev.loadjob.loader.format.PathFields;
import dev.loadjob.loader.format.text.OpenFile;
import dev.loadjob.loader.record.Content;
import dev.loadjob.loader.record.ExpectedFields;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.record.Names;
import dev.loadjob.loader.record.RecordBatch;
import dev.loadjob.loader.record.RecordError;
import dev.loadjob.loader.record.RecordReader;
import dev.loadjob.loader.source.SourceFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The fields of some files, and what their values are like. Every record is read: one late value can rule a type out. */
public final class Survey {
    private static final ExpectedFields NO_TABLE = new ExpectedFields(List.of(), List.of(), List.of(), List.of());
    private static final int BATCH_RECORDS = 1000;
    private static final int BATCH_BYTES = 1 << 20;

    private final FormatSpec format;
    private final List<ColumnSpec> columns;
    private final Map<String, FieldProfile> fields = new LinkedHashMap<>();
    private final Map<String, FieldProfile> byLooseName = new HashMap<>();
    private final Set<OpenFile.Heading> headings = new LinkedHashSet<>();
    private int files;
    private @Nullable String firstBadRecord;

    /** What is done with a file while it is open. */
    interface Use<T> {
        T of(OpenFile file) throws IOException;
    }

    private Survey(FormatSpec format, List<ColumnSpec> columns) {
        this.format = format;
        this.columns = columns;
    }

    /** Reads the files as a job with this format and these columns would, and passes over records that it would reject. */
    public static Survey of(List<SourceFile> files, FormatSpec format, List<ColumnSpec> columns) {
        var survey = new Survey(format, columns);
        for (SourceFile file : files) {
            read(file, format, open -> survey.add(file.name(), open));
        }
        if (survey.fields.isEmpty() && survey.firstBadRecord == null) {
            throw new LoadException(LoadReason.SourceEmpty, "The source has no fields to make a table of.");
        }
        return survey;
    }

    /** The header of a delimited file. */
    public static Optional<OpenFile.Heading> headingOf(SourceFile file, FormatSpec format) {
        return read(file, format, open -> Optional.ofNullable(open.heading()));
    }

    static <T> T read(SourceFile file, FormatSpec format, Use<T> use) {
        try (Content content = file.open()) {
            OpenFile open = Formats.describe(content, file::open, format, NO_TABLE);
            try (RecordReader unused = open.reader()) {
                return use.of(open);
            }
        } catch (IOException | UncheckedIOException | LoadException failure) {
            throw file.readFault(failure);
        }
    }

    /** The first record that no table would take, with its file and line. */
    public Optional<String> firstBadRecord() {
        return Optional.ofNullable(firstBadRecord);
    }

    /** Whether some file lacks a field that another has. */
    public boolean fieldsDiffer() {
        return fields.values().stream().anyMatch(field -> field.files() < files);
    }

    /** The order of day and month, if values such as {@code 25/12/2024} leave only one. */
    public Optional<DateOrder> provenDateOrder() {
        return Conventions.provenOrder(kinds());
    }

    public boolean provesDecimalComma() {
        return Conventions.provesComma(kinds(), hasSemicolons());
    }

    /** The different ways in which the delimited files begin. */
    public Set<OpenFile.Heading> headings() {
        return headings;
    }

    List<FieldProfile> fields() {
        return List.copyOf(fields.values());
    }

    Conventions conventionsOf(FormatSpec job) {
        return Conventions.of(job, kinds(), hasSemicolons());
    }

    private List<Set<ValueKind>> kinds() {
        return fields.values().stream().map(FieldProfile::kinds).toList();
    }

    private boolean hasSemicolons() {
        return headings.stream().anyMatch(heading -> heading.delimiter().equals(";"));
    }

    private Survey add(String file, OpenFile open) throws IOException {
        var pathFields = new PathFields(file, open.reader().fields(), NO_TABLE);
        List<String> names = pathFields.allFields();
        requireNames(open.reader().fields(), open.heading());
        if (open.heading() != null && !names.isEmpty()) {
            headings.add(open.heading());
        }
        List<FieldProfile> profiles = profilesOf(names);
        for (int field = 0; field < names.size(); field++) {
            profiles.get(field).beginFile(open.types().get(names.get(field)));
        }
        files++;
        var batch = new RecordBatch();
        boolean more = true;
        while (more) {
            batch.reset(profiles.size());
            more = open.reader().fill(batch, BATCH_RECORDS, BATCH_BYTES);
            pathFields.addTo(batch);
            for (int record = 0; record < batch.size(); record++) {
                observe(file, profiles, batch, record);
            }
        }
        return this;
    }

    private void requireNames(List<String> names, OpenFile.@Nullable Heading heading) {
        if (Set.copyOf(names).size() < names.size()) {
            throw new LoadException(
                    LoadReason.AmbiguousField,
                    "Two fields have the same name. Rename one, or name them all in format.fields and set"
                            + " format.header to true.");
        }
        if (heading != null && heading.line() > 0 && format.header() == null) {
            requireHeader(names);
        }
    }

    /** Refuses a first row that may be a record. */
    public static void requireHeader(List<String> names) {
        for (String name : names) {
            if (Arrays.stream(ValueKind.values()).anyMatch(kind -> kind.fits(name))) {
                throw new LoadException(
                        LoadReason.InvalidFormat,
                        "The first row could be a header or a record, as it has the value " + name
                                + ". Set format.header to true or false.");
            }
        }
    }

    /** Files may spell one field's name differently, as they may for a load. */
    private List<FieldProfile> profilesOf(List<String> names) {
        Set<String> exact = Set.copyOf(names);
        var profiles = new LinkedHashSet<FieldProfile>();
        for (String name : names) {
            FieldProfile alike = byLooseName.get(Names.loose(name));
            boolean isThatField = !fields.containsKey(name)
                    && alike != null
                    && !exact.contains(alike.name())
                    && !profiles.contains(alike);
            profiles.add(alike != null && isThatField ? alike : fields.computeIfAbsent(name, this::newProfile));
        }
        if (fields.size() > Bounds.COLUMNS) {
            throw new LoadException(
                    LoadReason.LimitExceeded,
                    "There are more than " + Bounds.COLUMNS + " fields, the most columns that a table can have."
                            + " Create a table for some of them, and set format.extraFields to Ignore.");
        }
        return List.copyOf(profiles);
    }

    private FieldProfile newProfile(String name) {
        List<String> nullIf = entryFor(name, columns).map(ColumnSpec::nullIf).orElse(format.nullIfOrDefault());
        var profile = new FieldProfile(name, nullIf);
        byLooseName.putIfAbsent(Names.loose(name), profile);
        return profile;
    }

    /** The entry of {@code spec.columns} that takes a field, or that has its name. */
    static Optional<ColumnSpec> entryFor(String field, List<ColumnSpec> columns) {
        String loose = Names.loose(field);
        return columns.stream()
                .filter(column -> Names.loose(requireNonNullElse(column.field(), column.name()))
                        .equals(loose))
                .findFirst();
    }

    private void observe(String file, List<FieldProfile> profiles, RecordBatch batch, int record) {
        RecordError error = batch.recordError(record);
        String problem = error == null ? null : error.message();
        for (int field = 0; field < profiles.size() && batch.isLive(record); field++) {
            int cell = batch.cell(record, field);
            profiles.get(field).observe(batch, cell);
            if (hasZeroByte(batch, cell)) {
                problem = "has a zero byte, which PostgreSQL can't store as text; remove it, or check format.encoding";
            }
        }
        if (problem != null && firstBadRecord == null) {
            firstBadRecord = "%s: Line %d %s.".formatted(file, batch.line(record), problem);
        }
    }

    private static boolean hasZeroByte(RecordBatch batch, int cell) {
        for (int at = batch.start(cell); at < batch.end(cell); at++) {
            if (batch.bytes()[at] == 0) {
                return true;
            }
        }
        return false;
    }
}
