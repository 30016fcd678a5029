package dev.loadjob.loader.format;

import dev.loadjob.api.FormatSpec;
import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.format.delimited.DelimitedFile;
import dev.loadjob.loader.format.text.TextInput;
import dev.loadjob.loader.record.Content;
import dev.loadjob.loader.record.ExpectedFields;
import dev.loadjob.loader.record.Fault;
import dev.loadjob.loader.record.RecordReader;
import java.io.IOException;
import java.util.Locale;

/** Opens a file in its format. */
public final class Formats {
    private Formats() {}

    /** Reads as far as the first record. Closing the reader leaves the content open. */
    public static RecordReader open(Content content, FormatSpec spec, ExpectedFields expected) throws IOException {
        return switch (typeOf(content.name(), spec)) {
            case CSV ->
                DelimitedFile.csv(
                        text(content, spec),
                        spec,
                        expected,
                        extension(content.name()).equals("tsv"));
            case Text -> DelimitedFile.copyText(text(content, spec), spec, expected);
            default -> throw new Fault(LoadReason.InvalidFormat, "Only CSV and Text files can be read.");
        };
    }

    /** The type that the job gives, or else the one that the file's name tells. */
    public static FormatSpec.Type typeOf(String fileName, FormatSpec spec) {
        if (spec.type() != null) {
            return spec.type();
        }
        return switch (extension(fileName)) {
            case "json", "jsonl", "ndjson" -> FormatSpec.Type.JSON;
            case "parquet" -> FormatSpec.Type.Parquet;
            default -> FormatSpec.Type.CSV;
        };
    }

    private static TextInput text(Content content, FormatSpec spec) throws IOException {
        TextInput input = TextInput.open(content.stream(), spec.encodingOrDefault());
        input.skipTo(spec.skipLinesOrDefault() + 1L);
        return input;
    }

    private static String extension(String fileName) {
        return fileName.substring(fileName.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    }
}
