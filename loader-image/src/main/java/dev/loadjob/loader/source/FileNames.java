package dev.loadjob.loader.source;

import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.record.LoadException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;

/** Names with slashes, as every store has them. A folder is empty or ends in a slash. */
final class FileNames {
    private FileNames() {}

    static String folderOf(String name) {
        return name.substring(0, name.lastIndexOf('/') + 1);
    }

    static String lastStepOf(String name) {
        return name.substring(name.lastIndexOf('/') + 1);
    }

    /** A free name in the same folder, which no wildcard matches. */
    static String hiddenBeside(String name) {
        return folderOf(name) + ".loadjob-" + UUID.randomUUID();
    }

    static String asFolder(String name) {
        return name.isEmpty() || name.endsWith("/") ? name : name + "/";
    }

    /** The root, and each folder on the way from there to a name. */
    static List<String> foldersDownTo(String name) {
        var folders = new ArrayList<>(List.of(""));
        for (int slash = name.indexOf('/'); slash >= 0; slash = name.indexOf('/', slash + 1)) {
            folders.add(name.substring(0, slash + 1));
        }
        return folders;
    }

    /** One spelling for each path, because the journal knows a file by it. */
    static String normalize(String path) {
        var normal = new StringJoiner("/");
        for (String step : path.split("/", -1)) {
            if (step.equals("..") || path.startsWith("/")) {
                throw new LoadException(
                        LoadReason.SourceDenied,
                        "The path " + path
                                + " leads out of the volume: write it from the volume's root, without '..'.");
            }
            if (!step.isEmpty() && !step.equals(".")) {
                normal.add(step);
            }
        }
        return normal.toString();
    }
}
