package dev.loadjob.loader.source;

import dev.loadjob.loader.record.Content;
import org.jspecify.annotations.Nullable;

/** One version of one file. Reading it fails with {@code SourceChanged} once another has taken its place. */
public interface SourceFile {
    /** The journal's key: the path under the volume, the ConfigMap's or S3's key, or the URL without its query. */
    String name();

    /** The stored size in bytes, or -1 if it is unknown. */
    long size();

    /** Differs whenever the content does. Null when only reading can tell. */
    @Nullable
    String stamp();

    /** Opens the file at its start. May be called again. */
    Content open();
}
