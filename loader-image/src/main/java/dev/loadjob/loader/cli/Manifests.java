package dev.loadjob.loader.cli;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.type.LogicalType;
import com.fasterxml.jackson.dataformat.yaml.YAMLAnchorReplayingFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import dev.loadjob.api.LoadReason;
import dev.loadjob.loader.record.LoadException;
import dev.loadjob.rules.SpecCheck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The Kubernetes objects in a YAML file, read as strictly as {@code kubectl apply} would. */
final class Manifests {
    private static final String API_VERSION = "loadjob.dev/v1alpha1";
    private static final List<String> TOP_LEVEL = List.of("apiVersion", "kind", "metadata", "spec", "status");
    private static final ObjectMapper YAML = YAMLMapper.builder(new YAMLAnchorReplayingFactory())
            .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
            .disable(YAMLParser.Feature.PARSE_BOOLEAN_LIKE_WORDS_AS_STRINGS)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS, MapperFeature.USE_ANNOTATIONS)
            .withCoercionConfig(
                    LogicalType.Textual,
                    text -> text.setCoercion(CoercionInputShape.Integer, CoercionAction.Fail)
                            .setCoercion(CoercionInputShape.Float, CoercionAction.Fail)
                            .setCoercion(CoercionInputShape.Boolean, CoercionAction.Fail))
            .build();

    private final @Nullable Path file;
    private final List<JsonNode> documents;

    private Manifests(@Nullable Path file, List<JsonNode> documents) {
        this.file = file;
        this.documents = documents;
    }

    static Manifests read(Path file) {
        try {
            String text = Files.readString(file);
            return new Manifests(
                    file,
                    YAML.readerFor(JsonNode.class).<JsonNode>readValues(text).readAll());
        } catch (JacksonException e) {
            throw invalid(file, ManifestProblem.inSyntax(e));
        } catch (IOException e) {
            throw Commands.unusable(file, e);
        }
    }

    /** A job that a command line describes. */
    static Manifests of(JsonNode job) {
        return new Manifests(null, List.of(job));
    }

    /** One value, such as {@code [a, b]}. Throws if it is not YAML. */
    static JsonNode value(String yaml) throws JacksonException {
        return YAML.readTree(yaml);
    }

    boolean isReadFrom(Path other) throws IOException {
        return file != null && Files.exists(other) && Files.isSameFile(other, file);
    }

    Optional<JsonNode> find(String kind, String name) {
        return ofKind(kind).stream().filter(it -> nameOf(it).equals(name)).findFirst();
    }

    List<String> namesOf(String kind) {
        return ofKind(kind).stream().map(Manifests::nameOf).toList();
    }

    /** The one object of ours of that kind, or the one with that name. */
    JsonNode resource(String kind, @Nullable String name) {
        List<JsonNode> found = ofKind(kind).stream()
                .filter(it -> name == null || nameOf(it).equals(name))
                .toList();
        if (found.isEmpty()) {
            throw invalid("it has no document with kind: " + kind + (name == null ? "" : " and the name " + name));
        }
        if (found.size() > 1) {
            throw invalid("it has several of kind %s (%s), so choose one%s"
                    .formatted(
                            kind,
                            String.join(
                                    ", ", found.stream().map(Manifests::nameOf).toList()),
                            kind.equals("LoadJob") ? " with --job" : ""));
        }
        JsonNode resource = found.get(0);
        if (!resource.path("apiVersion").asText().equals(API_VERSION)) {
            throw invalid("the " + kind + "'s apiVersion must be " + API_VERSION);
        }
        resource.fieldNames().forEachRemaining(field -> {
            if (!TOP_LEVEL.contains(field)) {
                throw invalid(field + " is not a field of a " + kind + "; it may belong under spec");
            }
        });
        return resource;
    }

    /** A copy of a resource's spec, to be adjusted and then bound. */
    ObjectNode specOf(JsonNode resource) {
        if (resource.path("spec") instanceof ObjectNode spec) {
            return spec.deepCopy();
        }
        throw invalid("spec is required");
    }

    <T> T bind(ObjectNode spec, Class<T> type) {
        T bound = bindPart(spec, type);
        List<String> problems = SpecCheck.problems(type, spec);
        if (!problems.isEmpty()) {
            throw invalid(String.join("; ", problems));
        }
        return bound;
    }

    /** Checks only the names and types of the fields that are there. */
    <T> T bindPart(ObjectNode spec, Class<T> type) {
        try {
            return YAML.treeToValue(spec, type);
        } catch (JacksonException e) {
            throw invalid(ManifestProblem.inSpec(e));
        }
    }

    static String nameOf(JsonNode document) {
        return document.path("metadata").path("name").asText("");
    }

    LoadException invalid(String problem) {
        return invalid(file, problem);
    }

    private static LoadException invalid(@Nullable Path file, String problem) {
        return new LoadException(LoadReason.InvalidSpec, (file == null ? "" : file + ": ") + problem + ".");
    }

    private List<JsonNode> ofKind(String kind) {
        return documents.stream()
                .filter(document -> document.path("kind").asText().equals(kind))
                .toList();
    }
}
