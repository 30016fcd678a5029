package dev.loadjob.loader.source;

import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a source's references stand for where the loader runs.
 *
 * @param root the volume, or the folder that holds a ConfigMap's keys as files
 * @param configMap the keys of a ConfigMap that is in memory; they come before the files under the root
 * @param secret the keys of the source's Secret, if it names one
 * @param given the files that take the place of those which the source names
 */
public record SourceAccess(
        Path root,
        Map<String, byte[]> configMap,
        Map<String, String> secret,
        @Nullable GivenFiles given) {
    public SourceAccess(Path root, Map<String, byte[]> configMap, Map<String, String> secret) {
        this(root, configMap, secret, null);
    }

    public SourceAccess with(GivenFiles files) {
        return new SourceAccess(root, configMap, secret, files);
    }

    /** Whether the files must load whole or not at all. */
    public boolean isAllOrNothing() {
        return given != null && given.allOrNothing();
    }

    public static SourceAccess under(Path root) {
        return new SourceAccess(root, Map.of(), Map.of());
    }

    @Override
    public String toString() {
        return "SourceAccess[" + root + "]";
    }
}
