package dev.loadjob.loader.source;

import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.record.LoadException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;

/** A ConfigMap's keys: those in memory, or else the files under the root. */
final class ConfigMapStore implements Store {
    /** The link that the kubelet swaps to show another version of all the keys. */
    private static final String CURRENT_VERSION = "..data";

    private final String name;
    private final Path root;
    private final ListedStore inMemory;

    ConfigMapStore(String name, SourceAccess access) {
        this.name = name;
        this.root = access.root();
        this.inMemory = new ListedStore(
                access.configMap().entrySet().stream()
                        .<SourceFile>map(key -> new ConfigMapFile(key.getKey(), key.getValue()))
                        .sorted(Comparator.comparing(SourceFile::name, NameOrder::compare))
                        .toList(),
                this::notFound);
    }

    @Override
    public List<SourceFile> find(String pattern) {
        List<SourceFile> found = inMemory.find(pattern);
        return !found.isEmpty() || (!inMemory.files().isEmpty() && !Glob.isLiteral(pattern))
                ? found
                : read(root, pattern);
    }

    @Override
    public List<String> folders(String pattern) {
        return List.of();
    }

    /** Reads all of a mounted ConfigMap at once, so that no two tables get different versions of it. */
    @Override
    public Store within(String folder) {
        if (!inMemory.files().isEmpty()) {
            return inMemory;
        }
        Path version = root.resolve(CURRENT_VERSION);
        return Files.isDirectory(version) ? new ListedStore(read(version, "*"), this::notFound) : this;
    }

    @Override
    public LoadException notFound(String key) {
        return new LoadException(
                LoadReason.SourceNotFound,
                "There is no key %s of ConfigMap %s in %s: add it, or correct spec.source.configMap."
                        .formatted(key, name, root));
    }

    private static List<SourceFile> read(Path folder, String pattern) {
        return new Volume(folder)
                .find(pattern).stream().map(ConfigMapStore::read).toList();
    }

    private static SourceFile read(SourceFile file) {
        try {
            return new ConfigMapFile(file.name(), Files.readAllBytes(((LocalFile) file).path()));
        } catch (IOException e) {
            throw LocalFile.fault(file.name(), e);
        }
    }
}
