package dev.loadjob.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where the files are: exactly one kind of source is set. */
public record SourceSpec(
        @JsonPropertyDescription("Files on a PersistentVolumeClaim, mounted read-only unless the job archives.")
        @Nullable
        Volume volume,

        @JsonPropertyDescription("One key of a ConfigMap. A change of its content starts a new run.") @Nullable
        ConfigMap configMap,

        @JsonPropertyDescription("One file, by HTTP or HTTPS.") @Nullable
        Http http,

        @JsonPropertyDescription("Objects in S3, or in a store that speaks its protocol.") @Nullable
        S3 s3,

        @JsonPropertyDescription("Set by kubectl loadjob on its own jobs, whose pods take their work from it.")
        @Nullable
        Plugin plugin,

        @JsonPropertyDescription(
                "A file is read once it has been unchanged for this long, such as 2m. If unset, a volume's file waits 5s, and only if its last record has no line end. Any file on SFTP waits 5s.")
        @Size(max = Bounds.DURATION_LENGTH)
        @Pattern(Bounds.DURATION)
        @Nullable
        String minAge,

        @JsonPropertyDescription(
                "All, or Latest: only the last file in name order. With tables, the last folder or zip that the source's pattern matches. Default: All.")
        @Nullable
        Select select,

        @JsonPropertyDescription(
                "A file, such as _SUCCESS, that must lie in a folder before the folder's files are read.")
        @Size(max = Bounds.NAME_LENGTH)
        @Pattern(ConfigMap.KEY)
        @Nullable
        String marker,

        @JsonPropertyDescription("What becomes of a file once it has been committed. Default: it stays.") @Nullable
        Archive archive,

        @JsonPropertyDescription("Objects in Google Cloud Storage.") @Nullable
        Gcs gcs,

        @JsonPropertyDescription("Blobs in Azure Blob Storage.") @Nullable
        Azure azure,

        @JsonPropertyDescription("Files on an SFTP server.") @Nullable
        Sftp sftp) {

    public record Archive(
            @JsonPropertyDescription("The folder to move it to, from the root of the volume, bucket or server.")
            @Size(min = 1, max = Bounds.PATH_LENGTH)
            @Nullable
            String moveTo,

            @JsonPropertyDescription("Delete it instead.") @Nullable
            Boolean delete,

            @JsonPropertyDescription("The folder for a file that onFileError skips.")
            @Size(min = 1, max = Bounds.PATH_LENGTH)
            @Nullable
            String failedTo) {}

    public enum Select {
        All,
        Latest
    }

    public static SourceSpec of(Volume volume) {
        return new SourceSpec(volume, null, null, null, null, null, null, null, null, null, null, null);
    }

    /** The Secret that holds the source's credentials, if it has one. */
    public @Nullable String credentialsSecret() {
        if (http != null) {
            return http.secretName();
        }
        Remote remote = remote();
        return remote == null ? null : remote.secretName();
    }

    /** The URL or pattern, if the source is a bucket, a container or an SFTP server. */
    public @Nullable String storeUrl() {
        Remote remote = remote();
        return remote == null ? null : remote.url();
    }

    private @Nullable Remote remote() {
        return Stream.<@Nullable Remote>of(s3, gcs, azure, sftp)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /** An upload by SFTP shows under its own name while it is still under way. */
    public @Nullable String minAgeOrDefault() {
        return minAge == null && sftp != null ? "5s" : minAge;
    }

    /** A server that keeps files by name. */
    private interface Remote {
        String url();

        @Nullable
        String secretName();
    }

    public record Plugin(
            @JsonPropertyDescription("The port on the pod's loopback address that kubectl port-forward leads to.")
            @Required
            @Min(1024)
            @Max(65_535)
            int port,

            @JsonPropertyDescription("A digest of the key that the command must show.") @Required @Size(max = 64)
            String keyDigest) {}

    public record Volume(
            @JsonPropertyDescription("The claim, in the job's namespace.")
            @Required
            @Size(max = Bounds.NAME_LENGTH)
            @Pattern(Bounds.OBJECT_NAME)
            String claimName,

            @JsonPropertyDescription("A file or a glob, relative to the volume's root, such as orders/*.csv.gz.")
            @Required
            @Size(min = 1, max = Bounds.PATH_LENGTH)
            String path) {}

    public record ConfigMap(
            @JsonPropertyDescription("The ConfigMap, in the job's namespace.")
            @Required
            @Size(max = Bounds.NAME_LENGTH)
            @Pattern(Bounds.OBJECT_NAME)
            String name,

            @JsonPropertyDescription(
                    "The key that holds the file, such as countries.csv. Required, unless the job has tables.")
            @Nullable
            @Size(max = Bounds.NAME_LENGTH)
            @Pattern(ConfigMap.KEY)
            String key) {
        public static final String KEY = "^[.]?[-_a-zA-Z0-9][-._a-zA-Z0-9]*$";
    }

    public record Http(
            @JsonPropertyDescription("The file's address, starting with https:// or http://.")
            @Required
            @Size(max = Bounds.URL_LENGTH)
            @Pattern(Http.URL)
            String url,

            @JsonPropertyDescription("A Secret with credentials, and the host that they may be sent to.")
            @Size(max = Bounds.NAME_LENGTH)
            @Pattern(Bounds.OBJECT_NAME)
            @Nullable
            String secretName) {
        public static final String URL = "^https?://.+$";
    }

    public record S3(
            @JsonPropertyDescription("An object or a glob, such as s3://bucket/orders/*.parquet.")
            @Required
            @Size(max = Bounds.URL_LENGTH)
            @Pattern(S3.URL)
            String url,

            @JsonPropertyDescription("The address of a store other than AWS.")
            @Size(max = Bounds.URL_LENGTH)
            @Pattern(Http.URL)
            @Nullable
            String endpoint,

            @JsonPropertyDescription("The bucket's region.") @Size(min = 1, max = Bounds.NAME_LENGTH) @Nullable
            String region,

            @JsonPropertyDescription("A Secret with access keys. Default: the pod's own AWS identity.")
            @Size(max = Bounds.NAME_LENGTH)
            @Pattern(Bounds.OBJECT_NAME)
            @Nullable
            String secretName)
            implements Remote {
        public static final String URL = "^s3://[^/]+/.*$";
    }

    public record Gcs(
            @JsonPropertyDescription("An object or a glob, such as gs://bucket/orders/*.parquet.")
            @Required
            @Size(max = Bounds.URL_LENGTH)
            @Pattern(Gcs.URL)
            String url,

            @JsonPropertyDescription("A Secret with a service account's key. Default: the pod's own Google identity.")
            @Size(max = Bounds.NAME_LENGTH)
            @Pattern(Bounds.OBJECT_NAME)
            @Nullable
            String secretName)
            implements Remote {
        public static final String URL = "^gs://[^/]+/.*$";
    }

    public record Azure(
            @JsonPropertyDescription(
                    "A blob or a glob, such as https://account.blob.core.windows.net/container/orders/*.parquet, or az://account/container/orders/*.parquet.")
            @Required
            @Size(max = Bounds.URL_LENGTH)
            @Pattern(Azure.URL)
            String url,

            @JsonPropertyDescription(
                    "A Secret with the account's key or a shared access signature. Default: the pod's own Azure identity.")
            @Size(max = Bounds.NAME_LENGTH)
            @Pattern(Bounds.OBJECT_NAME)
            @Nullable
            String secretName)
            implements Remote {
        public static final String URL = "^(az|https?)://[^/@]+/[^/]+/.*$";
    }

    public record Sftp(
            @JsonPropertyDescription(
                    "A file or a glob, such as sftp://host/orders/*.csv. A path that starts with /~/ is from the login's own folder.")
            @Required
            @Size(max = Bounds.URL_LENGTH)
            @Pattern(Sftp.URL)
            String url,

            @JsonPropertyDescription(
                    "A Secret with the login and the server's host key. Only the loadjob command can do without.")
            @Size(max = Bounds.NAME_LENGTH)
            @Pattern(Bounds.OBJECT_NAME)
            @Nullable
            String secretName)
            implements Remote {
        public static final String URL = "^sftp://([^/:@]+@)?[^/@]+/.*$";
    }
}
