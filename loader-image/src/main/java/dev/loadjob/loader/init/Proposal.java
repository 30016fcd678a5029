package dev.loadjob.loader.init;

import dev.loadjob.api.FormatSpec;
import dev.loadjob.loader.record.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A table that holds a file's values unchanged, and a job that loads the file into it. */
final class Proposal {
    private final String table;
    private final List<FieldProfile> fields;
    private final List<String> columns;
    private final Conventions conventions;

    Proposal(String table, List<FieldProfile> fields, FormatSpec given) {
        this.table = table;
        this.fields = fields;
        this.columns =
                Identifiers.columns(fields.stream().map(FieldProfile::name).toList());
        this.conventions =
                Conventions.of(fields.stream().map(FieldProfile::kinds).toList(), given);
    }

    String createTable() {
        var sql = new StringBuilder("CREATE TABLE " + quoted(table) + " (\n");
        for (int i = 0; i < fields.size(); i++) {
            Conventions.Choice choice = conventions.choose(fields.get(i).kinds());
            sql.append("    " + quoted(columns.get(i)) + " " + choice.sqlType())
                    .append(i < fields.size() - 1 ? "," : "")
                    .append(choice.comment() == null ? "\n" : " -- " + choice.comment() + "\n");
        }
        return sql.append(");\n").toString();
    }

    /** The manifest as a tree of maps and lists. */
    Map<String, Object> job(String path, Map<String, Object> givenFormat) {
        var format = new LinkedHashMap<>(givenFormat);
        if (conventions.dateOrder() != null) {
            format.put("dateOrder", conventions.dateOrder());
        }
        if (conventions.decimalComma()) {
            format.put("decimalSeparator", ",");
        }
        List<Object> mapped = mappedColumns();
        if (fields.stream().map(FieldProfile::name).distinct().count() < fields.size()) {
            // Fields of the same name can only be told apart by position.
            format.put("header", true);
            format.put(
                    "fields", columns.stream().map(name -> Map.of("name", name)).toList());
            mapped = List.of();
        }
        Map<String, Object> spec = new LinkedHashMap<>();
        spec.put("source", Map.of("volume", inOrder("claimName", "files", "path", path)));
        spec.put(
                "target",
                inOrder("secretName", "database", "table", table.matches("[a-z][a-z0-9_]*") ? table : quoted(table)));
        if (!format.isEmpty()) {
            spec.put("format", format);
        }
        if (!mapped.isEmpty()) {
            spec.put("columns", mapped);
        }
        return inOrder(
                "apiVersion",
                "loadjob.dev/v1alpha1",
                "kind",
                "LoadJob",
                "metadata",
                Map.of("name", Identifiers.job(table)),
                "spec",
                spec);
    }

    /** A column needs no entry when its name finds its field, and no other. */
    private List<Object> mappedColumns() {
        List<String> looseFields =
                fields.stream().map(field -> Names.loose(field.name())).toList();
        var mapped = new ArrayList<Object>();
        for (int i = 0; i < fields.size(); i++) {
            String loose = Names.loose(columns.get(i));
            if (looseFields.indexOf(loose) != i || looseFields.lastIndexOf(loose) != i) {
                mapped.add(
                        inOrder("name", columns.get(i), "field", fields.get(i).name()));
            }
        }
        return mapped;
    }

    /** Any name may be a key word. None has a quote in it. */
    private static String quoted(String identifier) {
        return '"' + identifier + '"';
    }

    private static Map<String, Object> inOrder(Object... keysAndValues) {
        var map = new LinkedHashMap<String, Object>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            map.put(keysAndValues[i].toString(), keysAndValues[i + 1]);
        }
        return map;
    }
}
