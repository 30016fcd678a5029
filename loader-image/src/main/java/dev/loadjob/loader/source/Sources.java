package dev.loadjob.loader.source;

import dev.loadjob.api.LoadJobSpec;
import dev.loadjob.api.SourceSpec;
import dev.loadjob.api.TableSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The way in to every kind of source. */
public final class Sources {
    private Sources() {}

    public static Source open(SourceSpec spec, SourceAccess access) {
        if (access.given() != null) {
            return access.given().listing().get();
        }
        Location location = Location.open(spec, access);
        Store store = location.store();
        try {
            Selection selection = Selection.of(spec);
            List<SourceFile> files = selection.find(store, store, Glob.folderOf(location.path()), location.path());
            if (files.isEmpty()) {
                throw selection.notFound(store, location.path());
            }
            return new Listing(files, store::close);
        } catch (RuntimeException e) {
            store.close();
            throw e;
        }
    }

    /** For a job with {@code tables}, whose source names a folder, a zip, a pattern of either, or a whole ConfigMap. */
    public static Folder openFolder(SourceSpec spec, SourceAccess access) {
        Location location = Location.open(spec, access);
        return Snapshots.open(location.store(), location.path(), Selection.of(spec));
    }

    /** A remote file whose server has left a request unanswered for so long. Any thread may ask. */
    public static Optional<String> awaitedFile(Duration time) {
        return Retry.pendingFor(time);
    }

    /** Whether a source names one file, and not a pattern. */
    public static boolean namesOneFile(SourceSpec spec, String tablePath) {
        String path = spec.volume() != null ? spec.volume().path() : Objects.requireNonNullElse(spec.storeUrl(), "");
        return Glob.isLiteral(path + tablePath);
    }

    /** The pattern that matches just this name. */
    public static String patternFor(String name) {
        return Glob.escape(name);
    }

    /** A file's name without the suffix of its compression. */
    public static String plainName(String name) {
        return Compression.ofName(name).withoutSuffix(name);
    }

    /** Whether a local file is part of the source, or would be once it is written. */
    public static boolean wouldRead(LoadJobSpec spec, SourceAccess access, Path file) throws IOException {
        if (spec.source().volume() == null && spec.source().configMap() == null) {
            return false;
        }
        String path = Location.open(spec.source(), access).path();
        var volume = new Volume(access.root());
        for (TableSpec table : Objects.requireNonNullElse(spec.tables(), List.<TableSpec>of())) {
            if (volume.wouldFind("./" + path + "/" + table.path(), file)) {
                return true;
            }
        }
        return volume.wouldFind(path, file);
    }
}
