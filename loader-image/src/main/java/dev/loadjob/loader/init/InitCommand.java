package dev.loadjob.loader.init;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.loadjob.api.LoadReason;
import dev.loadjob.api.SourceSpec;
import dev.loadjob.loader.infer.Identifiers;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.record.Yaml;
import dev.loadjob.loader.source.Source;
import dev.loadjob.loader.source.SourceAccess;
import dev.loadjob.loader.source.Sources;
import java.io.File;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Prints tables and a job for files. */
@Command(name = "init", description = "Reads files, and prints their CREATE TABLE and a LoadJob to review.")
public final class InitCommand implements Callable<Integer> {
    private static final String WILDCARDS = "[*?\\[{]";

    /** One of the two things that are printed. */
    public enum Part {
        table,
        job
    }

    @Parameters(
            paramLabel = "FILE|FOLDER",
            description = "A file or a quoted glob for one table, or a folder of several.")
    private String location = "";

    @Option(names = "--table", paramLabel = "NAME", description = "The table's name. Default: from the file's.")
    private @Nullable String table;

    @Mixin
    private FormatOption settings = new FormatOption();

    @Option(names = "--only", paramLabel = "table|job", description = "Prints one of the two, for a pipe or a file.")
    private @Nullable Part only;

    private final PrintWriter out;

    public InitCommand(PrintWriter out) {
        this.out = out;
    }

    @Override
    public Integer call() {
        ObjectNode format = settings.format();
        Path absolute = Path.of(location).toAbsolutePath().normalize();
        boolean isFolder = Files.isDirectory(absolute);
        if (isFolder && table != null) {
            throw new LoadException(
                    LoadReason.InvalidSpec,
                    "A folder's tables are named after its files. For one table of them all, give a glob such as '%s/*.csv'."
                            .formatted(location));
        }
        Path here = Path.of("").toAbsolutePath();
        Path root = absolute.startsWith(here) ? here : rootOf(absolute);
        String path = root.relativize(absolute).toString().replace(File.separatorChar, '/');
        String named = Files.exists(absolute) ? String.valueOf(absolute.getFileName()) : absolute.toString();
        String name = Identifiers.snakeCase(table != null ? table : nameIn(named), "imported");

        ObjectNode job = Yaml.newJob(name);
        ObjectNode spec = job.withObjectProperty("spec");
        spec.putObject("source").putObject("volume").put("claimName", "files").put("path", path.isEmpty() ? "." : path);
        spec.putObject("target").put("secretName", "database");
        String prefix = path.isEmpty() ? "" : path + "/";
        try (Source source = open(isFolder ? Sources.patternFor(prefix) + "**" : path, root)) {
            String sql = isFolder
                    ? addTables(new FolderTables(source.files(), prefix), format, spec)
                    : addTable(TableDraft.of(name, source.files(), format), spec);
            print(sql, job, root.equals(here) ? "the manifest's folder" : "--root " + root);
        } catch (LoadException e) {
            String how = e.getMessage().contains("format.") ? " Here a setting is given as --format NAME=VALUE." : "";
            throw new LoadException(e.reason(), e.getMessage() + how, e);
        }
        return 0;
    }

    private static Source open(String path, Path root) {
        Map<String, ?> source = Map.of("volume", Map.of("claimName", "files", "path", path));
        return Sources.open(Yaml.MAPPER.convertValue(source, SourceSpec.class), SourceAccess.under(root));
    }

    private static String addTable(TableDraft draft, ObjectNode spec) {
        spec.withObjectProperty("target").put("table", draft.table());
        spec.setAll(draft.settings());
        return draft.sql();
    }

    private static String addTables(FolderTables folder, ObjectNode format, ObjectNode spec) {
        if (folder.tables().isEmpty()) {
            throw new LoadException(
                    LoadReason.SourceNotFound,
                    "No file in the folder has a name such as .csv, .json or .parquet. Give the name of a file, or a glob.");
        }
        var sql = new StringBuilder();
        folder.leftOut().forEach(file -> sql.append("-- No table takes " + oneLine(file) + ".\n"));
        var taken = new HashSet<String>();
        folder.tables().forEach((path, files) -> {
            String name = Identifiers.unique(Identifiers.snakeCase(nameIn(path), "imported"), taken);
            TableDraft draft = TableDraft.of(name, files, format);
            spec.withArrayProperty("tables")
                    .addObject()
                    .put("table", draft.table())
                    .put("path", path)
                    .setAll(draft.settings());
            sql.append(draft.sql());
        });
        return sql.toString();
    }

    private void print(String sql, ObjectNode job, String root) {
        String manifest = only == Part.table ? "" : Yaml.writeJob(job);
        if (only != Part.job) {
            out.print(sql);
        }
        if (only == null) {
            out.print("---\n");
        }
        if (only != Part.table) {
            out.print("# `loadjob run` reads the path under " + oneLine(root)
                    + ". In a cluster, name your own claim and Secret.\n");
            out.print(manifest);
        }
        out.flush();
    }

    /** A name that can't end the comment that it stands in. */
    private static String oneLine(String name) {
        return name.replaceAll("\\R|\\p{Cntrl}", " ");
    }

    /** The nearest folder above a file, a folder or a glob's first wildcard. */
    private static Path rootOf(Path location) {
        Path root = location.resolveSibling(".").normalize();
        while (!Files.isDirectory(root) && root.getParent() != null) {
            root = root.getParent();
        }
        return root;
    }

    /** The last name before any wildcard, without its suffixes. */
    private static String nameIn(String path) {
        return path.replace(File.separatorChar, '/')
                .replaceFirst("/?" + WILDCARDS + ".*", "")
                .replaceFirst(".*/", "")
                .replaceFirst("(?<=.)\\..*", "");
    }
}
