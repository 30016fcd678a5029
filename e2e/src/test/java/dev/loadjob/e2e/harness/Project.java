package dev.loadjob.e2e.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The files of the checkout. Tests run in the e2e folder. */
public final class Project {
    public static final Path ROOT = Path.of("").toAbsolutePath().getParent();

    private Project() {}

    /** Also the tag of the two images. */
    public static String version() {
        return read("pom.xml").split("</?version>", 3)[1];
    }

    public static String read(String file) {
        return read(ROOT.resolve(file));
    }

    public static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The files at any depth under a folder whose names have this ending, in name order. */
    public static List<Path> files(String folder, String ending) {
        try (Stream<Path> all = Files.walk(ROOT.resolve(folder))) {
            return all.filter(file -> file.toString().endsWith(ending)).sorted().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
