package dev.loadjob.loader.format.delimited;

import dev.loadjob.api.FormatSpec;
import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.record.LoadException;

/** How values are set off in a file, whatever its delimiter: by CSV's quotes, or by the backslashes of COPY's text. */
record Syntax(Kind kind, int quote, int escape) {
    enum Kind {
        CSV,
        COPY_TEXT,
        /** A sheet's rows as COPY's text, where a blank cell is an empty field, or none at the end of a row. */
        SHEET
    }

    static final Syntax COPY_TEXT = new Syntax(Kind.COPY_TEXT, CsvScanner.NONE, '\\');
    static final Syntax SHEET = new Syntax(Kind.SHEET, CsvScanner.NONE, '\\');

    static Syntax csv(FormatSpec spec) {
        return new Syntax(
                Kind.CSV,
                character("format.quote", spec.quoteOrDefault()),
                character("format.escape", spec.escapeOrDefault()));
    }

    /** Whether a file could tell this delimiter from a line end, a quote and an escape. */
    boolean allows(String delimiter) {
        return !delimiter.isEmpty()
                && delimiter.indexOf('\n') < 0
                && delimiter.indexOf('\r') < 0
                && delimiter.indexOf(kind == Kind.CSV ? quote : escape) < 0;
    }

    /** @param singly whether it must add one record at a time */
    DelimitedScanner scanner(String delimiter, boolean spaced, FieldLayout layout, boolean singly) {
        return kind == Kind.CSV
                ? new CsvScanner(delimiter, spaced, this, layout, singly)
                : new CopyTextScanner(delimiter, layout, kind == Kind.COPY_TEXT);
    }

    private static int character(String setting, String value) {
        if (value.isEmpty()) {
            return CsvScanner.NONE;
        }
        if (value.length() > 1 || value.charAt(0) <= ' ' || value.charAt(0) > '~') {
            throw new LoadException(
                    LoadReason.InvalidSpec, setting + " must be one visible ASCII character, or empty for none.");
        }
        return value.charAt(0);
    }
}
