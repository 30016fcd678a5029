package dev.loadjob.loader.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.loadjob.api.Bounds;
import dev.loadjob.api.LoadJobSpec;
import dev.loadjob.api.LoadReason;
import dev.loadjob.api.SessionsSpec;
import dev.loadjob.api.SourceSpec;
import dev.loadjob.loader.postgres.DatabaseAddress;
import dev.loadjob.loader.postgres.MountedSecret;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.loader.source.SourceAccess;
import dev.loadjob.loader.source.Sources;
import dev.loadjob.protocol.Assignment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A LoadJob outside a cluster, where its file and a folder stand in for the objects that it refers to. */
record LocalJob(String namespace, String name, LoadJobSpec spec, Manifests manifests, Path root) {
    static final String DEFAULT_NAMESPACE = "default";

    static LocalJob in(Manifests manifests, @Nullable String wanted, Path root, boolean dryRun) {
        JsonNode job = manifests.resource("LoadJob", wanted);
        String name = Manifests.nameOf(job);
        String namespace = job.path("metadata").path("namespace").asText(DEFAULT_NAMESPACE);
        for (String part : new String[] {name, namespace}) {
            if (!part.matches(Bounds.OBJECT_NAME) || part.length() > Bounds.NAME_LENGTH) {
                throw manifests.invalid("metadata needs a name, and it and the namespace may have only lower-case"
                        + " letters, digits, '-' and '.'");
            }
        }
        ObjectNode tree = manifests.specOf(job);
        tree.remove("pod");
        if (dryRun) {
            tree.put("dryRun", true);
        }
        LoadJobSpec spec = manifests.bind(tree, LoadJobSpec.class);
        return new LocalJob(namespace, name, spec, manifests, root);
    }

    Assignment assignment(int sessions) {
        return assignment(sessions, false);
    }

    /** The orders to build the indexes that a load has left dropped. */
    Assignment restoration() {
        return assignment(1, true);
    }

    private Assignment assignment(int sessions, boolean restoreOnly) {
        return new Assignment(
                Assignment.VERSION,
                namespace,
                name,
                UUID.randomUUID().toString(),
                spec.schedule() != null,
                sessions,
                spec,
                0,
                restoreOnly,
                null);
    }

    /** Sessions beyond a server's cores only queue for its WAL lock, and this machine's cores are known. */
    int sessionsOn(DatabaseAddress database, int coresHere) {
        SessionsSpec wanted = spec.sessionsOrDefault();
        int total = wanted.max() == null && database.isOnThisMachine()
                ? Math.max(wanted.minOrDefault(), Math.min(wanted.maxOrDefault(), Math.max(2, coresHere)))
                : wanted.maxOrDefault();
        // The total is for as many processes as the job may have.
        return Math.max(1, total / spec.parallelismOrDefault());
    }

    SourceAccess sourceAccess() {
        SourceSpec source = spec().source();
        Map<String, byte[]> configMap = source.configMap() == null
                ? Map.of()
                : manifests
                        .find("ConfigMap", source.configMap().name())
                        .map(found -> keys(found, "binaryData", "data"))
                        .orElse(Map.of());
        String secretName = source.credentialsSecret();
        return new SourceAccess(root, configMap, secretName == null ? Map.of() : secret(secretName));
    }

    /** Refuses an output file that would destroy or feed the job's own input. */
    void checkOutput(Path output) {
        try {
            if (manifests.isReadFrom(output) || wouldRead(output)) {
                throw new LoadException(
                        LoadReason.InvalidSpec,
                        "The job would read its own output " + output + ": choose another name.");
            }
        } catch (IOException e) {
            throw Commands.unusable(output, e);
        }
    }

    /** Refuses a file that the source's pattern misses, as it does one whose name is hidden or looks like a pattern. */
    void checkInput(Path input) {
        try {
            if (!wouldRead(input)) {
                throw new LoadException(
                        LoadReason.InvalidSpec,
                        "A manifest can't list " + input
                                + " beside other files: rename it, or print its job by itself.");
            }
        } catch (IOException e) {
            throw Commands.unusable(input, e);
        }
    }

    private boolean wouldRead(Path file) throws IOException {
        return Sources.wouldRead(spec(), SourceAccess.under(root), file);
    }

    private Map<String, String> secret(String name) {
        JsonNode secret = manifests.find("Secret", name).orElse(null);
        if (secret != null) {
            var values = new HashMap<String, String>();
            keys(secret, "data", "stringData").forEach((key, bytes) -> values.put(key, MountedSecret.value(bytes)));
            return values;
        }
        if (!Files.isDirectory(root.resolve(name))) {
            throw new LoadException(
                    LoadReason.InvalidSecret,
                    "The source needs the Secret %s: add it to the manifest, or put a file for each key in %s."
                            .formatted(name, root.resolve(name)));
        }
        return MountedSecret.read(root.resolve(name));
    }

    private Map<String, byte[]> keys(JsonNode object, String inBase64, String asText) {
        var keys = new HashMap<String, byte[]>();
        for (Map.Entry<String, JsonNode> key : object.path(inBase64).properties()) {
            try {
                keys.put(key.getKey(), Base64.getDecoder().decode(textOf(key).replaceAll("\\s", "")));
            } catch (IllegalArgumentException e) {
                throw manifests.invalid(inBase64 + "." + key.getKey() + " is not base64");
            }
        }
        for (Map.Entry<String, JsonNode> key : object.path(asText).properties()) {
            keys.put(key.getKey(), textOf(key).getBytes(UTF_8));
        }
        return keys;
    }

    private String textOf(Map.Entry<String, JsonNode> key) {
        if (!key.getValue().isTextual()) {
            throw manifests.invalid("the value of the key " + key.getKey() + " must be text, so put it in quotes");
        }
        return key.getValue().asText();
    }
}
