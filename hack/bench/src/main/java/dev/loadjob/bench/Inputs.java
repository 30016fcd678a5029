package dev.loadjob.bench;

import static dev.loadjob.bench.Shell.psql;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.function.Function;
import java.util.stream.Stream;

/** One input in each form that a contender may want. A file is made on first use, and kept for later runs. */
final class Inputs {
    static final int ROWS_PER_SMALL_FILE = 20;

    private final Data data;
    private final Path folder;
    private final Shell shell;

    Inputs(Data data, Path cache, Server server) {
        this.data = data;
        folder = cache.resolve(data.folderName());
        server.shell("postgres").run("mkdir -p " + Shell.quote(folder));
        shell = server.shell("postgres").in(folder);
    }

    Data data() {
        return data;
    }

    /** Every name that this class returns is that of a file in here. */
    Path folder() {
        return folder;
    }

    /** Reads the files that a script names, so that one contender doesn't fetch them from disk for the next. */
    void bringIntoCache(String script) {
        shell.with("SCRIPT", script.replace("'", "")).run("""
                for file in *.*; do
                  if [[ $SCRIPT == *"${file/half[01]/half\\$half}"* ]]; then cat "$file" > /dev/null; fi
                done""");
    }

    /** The two halves as CSV with no header, named with {@code $half}. */
    String csvHalves() {
        return halves("csv", half -> psql("copy (" + data.half(half) + ") to stdout csv"));
    }

    String binaryHalves() {
        String csv = csvHalves();
        return halves("bin", half -> exported(csv.replace("$half", half.toString()), "t to stdout binary"));
    }

    String csv() {
        String both = " " + allRows();
        return file("rows-x" + data.copies() + ".csv", "echo " + header() + "; cat" + both.repeat(data.copies()));
    }

    /** The CSV file with an added copy of every thousandth record, in which one field has a bad value. */
    String csvWithBadRecords(int field, String value) {
        String spoil = "{ print } NR %% 1000 == 500 { $%d = \"%s\"; print }".formatted(field, value);
        return file("bad-" + field + "-" + value + ".csv", "awk -F, -v OFS=, '" + spoil + "' " + csv());
    }

    /** The CSV file with an added line 2, which opens a quote that nothing closes. */
    String csvWithOpenQuote() {
        return file("open-quote-" + csv(), "sed '1a 0,\"unclosed' " + csv());
    }

    /** A glob. */
    String smallFiles() {
        String split = "split -l %d -a 5 --additional-suffix .csv --filter '{ echo %s; cat; } > $FILE' - small/"
                .formatted(ROWS_PER_SMALL_FILE, header());
        file("small.done", "mkdir -p small; tail -n +2 " + csv() + " | " + split);
        return "small/*.csv";
    }

    /** A glob of so many files of about one size. */
    String parts(int count) {
        String split = "split -n r/%d --additional-suffix .csv --filter '{ echo %s; cat; } > $FILE' - parts%1$d/"
                .formatted(count, header());
        file("parts" + count + ".done", "mkdir -p parts" + count + "; tail -n +2 " + csv() + " | " + split);
        return "parts" + count + "/*.csv";
    }

    /** A glob of small files of the narrow shape, every other one of which lacks the key amount. */
    String smallJsonFiles() {
        file("json.done", """
                mkdir -p json; tail -n +2 %s | awk -F, -v rows=%d '{
                  part = int((NR - 1) / rows); file = "json/" part ".jsonl"
                  printf "{\\"id\\": %%s%%s}\\n", $1, (part %% 2 ? "" : ", \\"amount\\": " $2) > file
                  if (NR %% rows == 0) close(file) }'""".formatted(csv(), ROWS_PER_SMALL_FILE));
        return "json/*.jsonl";
    }

    /** One small file, of the rows that follow those of the parts before it. */
    String smallFile(int part) {
        int first = 2 + part * ROWS_PER_SMALL_FILE;
        return file(
                "part" + part + ".csv",
                "sed -n '1p; %d,%dp' %s".formatted(first, first + ROWS_PER_SMALL_FILE - 1, csv()));
    }

    String compressed(Codec codec) {
        return file(csv() + "." + codec.suffix(), codec.compress() + " " + csv());
    }

    String copyText() {
        return file("rows.txt", exported(allRows(), "t to stdout"));
    }

    String jsonLines() {
        // As CSV whose special characters never occur, so that nothing is escaped.
        String query = "(select to_json(t) from t) to stdout csv quote e'\\x01' delimiter e'\\x02'";
        return file("rows.jsonl", exported(allRows(), query));
    }

    String jsonArray() {
        return file(
                "rows-x" + data.copies() + ".json",
                "sed '1s/^/[/; $!s/$/,/; $s/$/]/'" + (" " + jsonLines()).repeat(data.copies()));
    }

    /** The array at data.items of a document. */
    String wrappedJson() {
        return file(
                "wrapped-" + jsonArray(),
                "echo '{\"data\": {\"items\":'; cat " + jsonArray() + "; echo '}, \"next\": null}'");
    }

    String packed() {
        return written("rows.packed", PackedFile::write);
    }

    String workbook() {
        return written("rows.xlsx", WorkbookFile::write);
    }

    /** For shapes that have only integers. */
    String parquetWithSmallPages() {
        return written("small-pages.parquet", PagedFile::write);
    }

    private interface RowWriter {
        void write(Shape shape, Iterator<String[]> rows, OutputStream out) throws IOException;
    }

    /** For shapes whose values have no commas. */
    private String written(String name, RowWriter writer) {
        if (!Files.exists(folder.resolve(name))) {
            try (Stream<String> lines = Files.lines(folder.resolve(csv()));
                    var out = new BufferedOutputStream(Files.newOutputStream(folder.resolve(name + ".part")))) {
                writer.write(
                        data.shape(),
                        lines.skip(1).map(line -> line.split(",", -1)).iterator(),
                        out);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            shell.run("mv " + name + ".part " + name);
        }
        return name;
    }

    String fixed() {
        String padded = data.shape().join(" || ", column -> "rpad(" + column.name() + "::text, " + width(column) + ")");
        return file("rows.fixed", exported(allRows(), "(select " + padded + " from t) to stdout"));
    }

    /** The value of {@code format.fields} for {@link #fixed()}. */
    String fixedFields() {
        var fields = new ArrayList<String>();
        int start = 1;
        for (Shape.Column column : data.shape().columns()) {
            fields.add("{name: %s, start: %d, length: %d}".formatted(column.name(), start, width(column)));
            start += width(column);
        }
        return fields.toString();
    }

    static int width(Shape.Column column) {
        return switch (column.type()) {
            case "uuid" -> 36;
            case "timestamptz" -> 22;
            default -> 10;
        };
    }

    String parquet() {
        String columns = data.shape()
                .join(", ", column -> column.name() + ": '" + (isList(column) ? "text" : column.type()) + "'");
        String values = data.shape()
                .join(
                        ", ",
                        column -> isList(column)
                                ? "translate(%1$s, '{}', '[]')::real[] as %1$s".formatted(column.name())
                                : column.name());
        // DuckDB makes one page of a row group's column.
        String options = data.shape().columns().stream().anyMatch(Inputs::isList) ? ", row_group_size 2048" : "";
        Path file = folder.resolve("rows.parquet");
        if (!Files.exists(file)) {
            try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:");
                    Statement statement = duckdb.createStatement()) {
                statement.execute("set autoinstall_known_extensions = false");
                statement.execute(
                        "copy (select %s from read_csv('%s', header = true, columns = {%s})) to '%s.part' (format parquet%s)"
                                .formatted(values, folder.resolve(csv()), columns, file, options));
            } catch (SQLException e) {
                throw new IllegalStateException(e);
            }
            shell.run("mv rows.parquet.part rows.parquet");
        }
        return "rows.parquet";
    }

    private static boolean isList(Shape.Column column) {
        return column.type().equals("real[]") || column.type().startsWith("vector");
    }

    private String header() {
        return data.shape().join(",", Shape.Column::name);
    }

    private String allRows() {
        return csvHalves().replace("$half", "{0,1}");
    }

    /** A script that loads CSV files into a temporary table t, and then copies out. */
    private String exported(String csvFiles, String copy) {
        String create = "create temp table t " + data.shape().definition();
        return "cat " + csvFiles + " | " + psql(create, "\\copy t from pstdin csv", "copy " + copy);
    }

    private String halves(String suffix, Function<Integer, String> script) {
        Stream.of(0, 1).parallel().forEach(half -> file("half" + half + "." + suffix, script.apply(half)));
        return "half$half." + suffix;
    }

    /** Keeps what a script prints, unless the file is there already. */
    private String file(String name, String script) {
        if (!Files.exists(folder.resolve(name))) {
            System.err.println("Making " + folder.resolve(name));
            shell.run("{ %s; } > %s.part; sync %s.part; mv %s.part %s".formatted(script, name, name, name, name));
        }
        return name;
    }
}
