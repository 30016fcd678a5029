package dev.loadjob.loader.source;

import java.util.Comparator;
import java.util.List;

/** Files in name order, with what must be let go when they have been read. */
record Listing(List<SourceFile> files, Runnable release) implements Source {
    Listing {
        files = files.stream().sorted(Comparator.comparing(SourceFile::name)).toList();
    }

    Listing(List<SourceFile> files) {
        this(files, () -> {});
    }

    @Override
    public void close() {
        release.run();
    }
}
