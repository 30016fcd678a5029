package dev.loadjob.loader.init;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.loadjob.loader.source.SourceFile;
import dev.loadjob.loader.source.Sources;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the tables in a folder: one for each data file, and one for all the data files of each subfolder. */
final class FolderTables {
    private static final Pattern DATA = Pattern.compile(
            "(?i)(?!(.*/)?(readme|license)[^/]*$).*[.](csv|tsv|psv|txt|dat|json|jsonl|ndjson|geojson|parquet|xlsx)");

    /** Each table's path in the folder, and its files. */
    private final Map<String, List<SourceFile>> tables = new LinkedHashMap<>();

    private final List<String> leftOut = new ArrayList<>();

    /** @param prefix what the names of the folder's files start with */
    FolderTables(List<SourceFile> files, String prefix) {
        files.stream()
                .collect(groupingBy(
                        file -> file.name().substring(prefix.length()).replaceFirst("/.*", "/"),
                        LinkedHashMap::new,
                        toList()))
                .forEach((entry, below) -> add(entry, below, prefix));
    }

    Map<String, List<SourceFile>> tables() {
        return tables;
    }

    /** The files that no table takes. */
    List<String> leftOut() {
        return leftOut;
    }

    private void add(String entry, List<SourceFile> files, String prefix) {
        List<SourceFile> taken = files.stream()
                .filter(file -> DATA.matcher(Sources.plainName(file.name())).matches()
                        || file.name().endsWith(".zip"))
                .toList();
        String path = entry;
        if (entry.endsWith("/") && !taken.isEmpty()) {
            path = Sources.patternFor(entry) + "**";
            if (taken.size() < files.size()) {
                String suffix = taken.get(0).name().replaceFirst(".*[.]", ".");
                path += "/*" + suffix;
                taken = files.stream()
                        .filter(file -> file.name().endsWith(suffix))
                        .toList();
            }
        }
        if (!taken.isEmpty()) {
            tables.put(path, taken);
        }
        Set<String> names = taken.stream().map(SourceFile::name).collect(toSet());
        files.stream()
                .map(SourceFile::name)
                .filter(name -> !names.contains(name))
                .forEach(name -> leftOut.add(name.substring(prefix.length())));
    }
}
