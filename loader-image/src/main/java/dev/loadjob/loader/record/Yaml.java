package dev.loadjob.loader.record;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.fasterxml.jackson.dataformat.yaml.util.StringQuotingChecker;
import dev.loadjob.api.LoadJobSpec;
import dev.loadjob.api.LoadReason;
import dev.loadjob.rules.SpecCheck;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;

/** Writes manifests as people do. */
public final class Yaml {
    public static final YAMLMapper MAPPER = YAMLMapper.builder(
                    YAMLFactory.builder().stringQuotingChecker(new Quoting()).build())
            .enable(DeserializationFeature.ACCEPT_SINGLE_VALUE_AS_ARRAY)
            .enable(YAMLGenerator.Feature.MINIMIZE_QUOTES, YAMLGenerator.Feature.INDENT_ARRAYS_WITH_INDICATOR)
            .disable(YAMLGenerator.Feature.WRITE_DOC_START_MARKER, YAMLGenerator.Feature.SPLIT_LINES)
            .build();

    /** Also quotes what some reader would take for a number or a date. */
    private static final class Quoting extends StringQuotingChecker.Default {
        private static final long serialVersionUID = 1L;

        @Override
        public boolean needToQuoteValue(String value) {
            return !value.matches("[a-zA-Z_].*") || super.needToQuoteValue(value);
        }
    }

    private Yaml() {}

    /** A manifest whose spec is still empty. Its name is made one that Kubernetes takes. */
    public static ObjectNode newJob(String name) {
        String allowed =
                name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-").replaceAll("^-|-$", "");
        ObjectNode job = MAPPER.createObjectNode()
                .put("apiVersion", "loadjob.dev/v1alpha1")
                .put("kind", "LoadJob");
        job.putObject("metadata").put("name", allowed.isEmpty() ? "load" : allowed);
        job.putObject("spec");
        return job;
    }

    /** Refuses a job that would not be accepted. */
    public static String writeJob(JsonNode job) {
        List<String> problems = SpecCheck.problems(LoadJobSpec.class, job.path("spec"));
        if (!problems.isEmpty()) {
            throw new LoadException(
                    LoadReason.InvalidSpec, "That makes no valid job: " + String.join("; ", problems) + ".");
        }
        return write(job);
    }

    public static String write(JsonNode tree) {
        try {
            return MAPPER.writeValueAsString(tree);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
