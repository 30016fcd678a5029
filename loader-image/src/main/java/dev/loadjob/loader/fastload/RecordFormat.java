package dev.loadjob.loader.fastload;

/** What SET RECORD says. */
record RecordFormat(Kind kind, String delimiter, String quote) {
    enum Kind {
        VARTEXT,
        TEXT,
        /** Fixed fields and no line ends. */
        UNFORMATTED
    }

    static RecordFormat read(Statement statement, Notes notes) {
        if (statement.accept("TEXT")) {
            return new RecordFormat(Kind.TEXT, "", "");
        }
        if (statement.accept("UNFORMATTED")) {
            return new RecordFormat(Kind.UNFORMATTED, "", "");
        }
        if (!statement.accept("VARTEXT")) {
            throw statement.error("only VARTEXT, TEXT and UNFORMATTED records can be loaded: export the data as text.");
        }
        String delimiter = "|";
        String quote = "";
        while (statement.hasMore()) {
            int line = statement.line();
            if (statement.accept("DELIMITER") || statement.atText()) {
                delimiter = statement.text();
            } else if (statement.accept("QUOTE")) {
                quote = readQuote(statement);
            } else if (statement.accept("TRIM")) {
                readTrim(statement, line, notes);
            } else if (statement.accept("DISPLAY_ERRORS", "NOSTOP")) {
                notes.add(line, "DISPLAY_ERRORS and NOSTOP are left out: a bad record is a reject, within errorLimit.");
            } else {
                statement.expectEnd();
            }
        }
        boolean isTab = delimiter.equalsIgnoreCase("TAB") || delimiter.equals("\\t");
        return new RecordFormat(Kind.VARTEXT, isTab ? "\t" : delimiter, quote);
    }

    private static String readQuote(Statement statement) {
        if (statement.accept("NO")) {
            return "";
        }
        statement.accept("YES", "OPTIONAL");
        return statement.atText() ? statement.text() : "\"";
    }

    private static void readTrim(Statement statement, int line, Notes notes) {
        if (!statement.accept("NONE")) {
            statement.accept("LEADING", "TRAILING", "BOTH");
            String padding = statement.atText() ? "'" + statement.text() + "'" : "blanks";
            notes.add(line, "TRIM is left out, so text keeps its " + padding + ": use trim() in columns[].expression.");
        }
    }
}
