package dev.loadjob.loader.source;

import java.nio.file.Path;
import java.util.Map;

/**
 * What a source's references stand for where the loader runs.
 *
 * @param root the volume, or the folder that holds a ConfigMap's keys as files
 * @param configMap the keys of a ConfigMap that is at hand; they come before the files under the root
 * @param secret the keys of the source's Secret, if it names one
 */
public record SourceAccess(Path root, Map<String, byte[]> configMap, Map<String, String> secret) {
    public static SourceAccess under(Path root) {
        return new SourceAccess(root, Map.of(), Map.of());
    }

    @Override
    public String toString() {
        return "SourceAccess[" + root + "]";
    }
}
