package dev.loadjob.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How files are laid out and how their values are spelled. */
public record FormatSpec(
        @JsonPropertyDescription(
                "CSV, Text (COPY's), Fixed, JSON (lines or one array), Parquet or Excel. Default: by file name, else CSV.")
        @Nullable
        Type type,

        @JsonPropertyDescription(
                "Whether each file names its fields in a header line. Without one they go by position. Default: true.")
        @Nullable
        Boolean header,

        @JsonPropertyDescription("What separates fields; may be several characters. Default: found from the header.")
        @Size(min = 1, max = 16)
        @Nullable
        String delimiter,

        @JsonPropertyDescription("The character that quotes a field; empty for none. Default: the double quote.")
        @Size(max = 1)
        @Nullable
        String quote,

        @JsonPropertyDescription(
                "The character that escapes a quote inside a quoted field. Default: the quote, doubled.")
        @Size(max = 1)
        @Nullable
        String escape,

        @JsonPropertyDescription("Lines to pass over at the top of each file. Default: 0.")
        @Min(0)
        @Max(Bounds.SKIPPED_LINES)
        @Nullable
        Integer skipLines,

        @JsonPropertyDescription("The character set, such as windows-1252 or IBM037. Default: UTF-8.")
        @Size(min = 1, max = 64)
        @Nullable
        String encoding,

        @JsonPropertyDescription("Spellings that stand for NULL. Default: an unquoted empty field.")
        @Size(max = 32)
        @Nullable
        List<String> nullIf,

        @JsonPropertyDescription(
                "DMY or MDY: how to read a date such as 03/02/2018. Without it such dates are refused.")
        @Nullable
        DateOrder dateOrder,

        @JsonPropertyDescription("The decimal separator: a point (default) or a comma.")
        @Size(max = 1)
        @Pattern(FormatSpec.DECIMAL_SEPARATOR)
        @Nullable
        String decimalSeparator,

        @JsonPropertyDescription("The zone of timestamps that carry no offset, such as Europe/Paris. Default: UTC.")
        @Size(min = 1, max = 64)
        @Nullable
        String timeZone,

        @JsonPropertyDescription(
                "What to do about a named field that nothing uses: Fail (default), Ignore, or AddColumn to add a column for it.")
        @Nullable
        ExtraFields extraFields,

        @JsonPropertyDescription(
                "What a column gets from a file or a JSON record that lacks its field: Default (an insert takes the column's default, and an update leaves it alone), Null or Fail.")
        @Nullable
        MissingFields missingFields,

        @JsonPropertyDescription("The fields of a file with no header, in order; for Fixed, with their positions.")
        @Size(min = 1, max = Bounds.COLUMNS)
        @Nullable
        List<Field> fields,

        @JsonPropertyDescription("For Fixed files with no line ends: the bytes in each record.")
        @Min(1)
        @Max(Bounds.RECORD_LENGTH)
        @Nullable
        Integer recordLength,

        @JsonPropertyDescription(
                "For Fixed: whether positions count Bytes or Characters. Default: Bytes, and a line that would read differently by characters is rejected.")
        @Nullable
        Positions positions,

        @JsonPropertyDescription("For Excel: the sheet's name. Default: the only sheet with data.")
        @Size(min = 1, max = Bounds.NAME_LENGTH)
        @Nullable
        String sheet,

        @JsonPropertyDescription("For JSON: the path to the array of records in a document, such as data.items.")
        @Size(min = 1, max = Bounds.PATH_LENGTH)
        @Nullable
        String recordsAt,

        @JsonPropertyDescription("The line at which each file's records end. A file without it fails.") @Nullable
        Trailer trailer,

        @JsonPropertyDescription("Lines that start with this are skipped. Default: none.")
        @Size(min = 1, max = 16)
        @Nullable
        String comment,

        @JsonPropertyDescription(
                "What to do with a record that has too few fields: Reject (default), or Pad with NULL.")
        @Nullable
        ShortRecords shortRecords) {

    public static final String DECIMAL_SEPARATOR = "^[.,]$";
    public static final int MOST_DECIMALS = 38;

    public static final FormatSpec DEFAULT = new FormatSpec(
            null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null,
            null, null, null);

    public enum Type {
        CSV,
        Text,
        Fixed,
        JSON,
        Parquet,
        Excel
    }

    public enum Positions {
        Bytes,
        Characters
    }

    public enum ShortRecords {
        Reject,
        Pad
    }

    public enum FieldType {
        Text,
        Zoned,
        Packed,
        Binary
    }

    public record Trailer(
            @JsonPropertyDescription("A regular expression for the start of the line.")
            @Required
            @Size(min = 1, max = Bounds.PATH_LENGTH)
            String match,

            @JsonPropertyDescription(
                    "Which of its fields, from 1, counts the records. For Fixed: which group of the expression.")
            @Min(1)
            @Max(Bounds.COLUMNS)
            @Nullable
            Integer countField) {}

    public enum DateOrder {
        DMY,
        MDY
    }

    public enum ExtraFields {
        Fail,
        Ignore,
        AddColumn
    }

    public enum MissingFields {
        Default,
        Null,
        Fail
    }

    public record Field(
            @JsonPropertyDescription("The field's name.") @Required @Size(min = 1, max = Bounds.NAME_LENGTH)
            String name,

            @JsonPropertyDescription("For Fixed: the position of its first byte, counted from 1.")
            @Min(1)
            @Max(Bounds.RECORD_LENGTH)
            @Nullable
            Integer start,

            @JsonPropertyDescription("For Fixed: its length in bytes. Padding is trimmed, and a blank field is NULL.")
            @Min(1)
            @Max(Bounds.RECORD_LENGTH)
            @Nullable
            Integer length,

            @JsonPropertyDescription(
                    "Text (default), or a number: Zoned (digits), Packed (COMP-3) or Binary (big-endian). The last two need recordLength.")
            @Nullable
            FieldType type,

            @JsonPropertyDescription("The number's implied decimal places. Default: 0.")
            @Min(0)
            @Max(FormatSpec.MOST_DECIMALS)
            @Nullable
            Integer scale,

            @JsonPropertyDescription("For Binary: whether the highest bit is part of the number. Default: false.")
            @Nullable
            Boolean unsigned) {

        /** Text with implied decimals is a zoned number. */
        public FieldType typeOrDefault() {
            FieldType given = requireNonNullElse(type, FieldType.Text);
            return given == FieldType.Text && scaleOrDefault() > 0 ? FieldType.Zoned : given;
        }

        public int scaleOrDefault() {
            return requireNonNullElse(scale, 0);
        }
    }

    public String quoteOrDefault() {
        return requireNonNullElse(quote, "\"");
    }

    public String escapeOrDefault() {
        return requireNonNullElse(escape, quoteOrDefault());
    }

    public int skipLinesOrDefault() {
        return requireNonNullElse(skipLines, 0);
    }

    public String encodingOrDefault() {
        return requireNonNullElse(encoding, "UTF-8");
    }

    public List<String> nullIfOrDefault() {
        return requireNonNullElse(nullIf, List.of(""));
    }

    public String decimalSeparatorOrDefault() {
        return requireNonNullElse(decimalSeparator, ".");
    }

    public String timeZoneOrDefault() {
        return requireNonNullElse(timeZone, "UTC");
    }

    public ExtraFields extraFieldsOrDefault() {
        return requireNonNullElse(extraFields, ExtraFields.Fail);
    }

    public MissingFields missingFieldsOrDefault() {
        return requireNonNullElse(missingFields, MissingFields.Default);
    }

    public List<Field> fieldsOrDefault() {
        return requireNonNullElse(fields, List.of());
    }
}
