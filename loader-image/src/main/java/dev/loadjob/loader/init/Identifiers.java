package dev.loadjob.loader.init;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loadjob.loader.record.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Names for the table, its columns and the job, from names that may be anything. */
final class Identifiers {
    /** PostgreSQL cuts a name at 63 bytes. This leaves room for a number that tells two apart. */
    private static final int LONGEST = 57;

    private static final Set<String> SYSTEM_COLUMNS = Set.of("tableoid", "xmin", "cmin", "xmax", "cmax", "ctid");

    private Identifiers() {}

    static String snakeCase(String name, String ifEmpty) {
        String words = name.replaceAll("(?<=\\p{Ll})(?=\\p{Lu})", "_")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^\\p{L}\\p{M}\\p{N}]+", "_");
        while (words.getBytes(UTF_8).length > LONGEST) {
            words = words.substring(0, words.offsetByCodePoints(Math.min(words.length(), LONGEST + 1), -1));
        }
        words = words.replaceAll("^_|_$", "");
        return words.isEmpty() ? ifEmpty : words;
    }

    /** No two are alike, even loosely. */
    static List<String> columns(List<String> fields) {
        var taken = new HashSet<String>();
        var columns = new ArrayList<String>();
        for (String field : fields) {
            String plain = snakeCase(field, "column_" + (columns.size() + 1));
            String column = SYSTEM_COLUMNS.contains(plain) ? plain + "_" : plain;
            for (int number = 2; !taken.add(Names.loose(column)); number++) {
                column = plain + "_" + number;
            }
            columns.add(column);
        }
        return columns;
    }

    /** As Kubernetes wants it. */
    static String job(String table) {
        String name = table.replaceAll("[^a-z0-9]+", "-").replaceAll("^-|-$", "");
        return name.isEmpty() ? "load" : name;
    }
}
