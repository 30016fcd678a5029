package dev.loadjob.operator.main;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.util.StdConverter;
import dev.loadjob.operator.cluster.Clients;
import dev.loadjob.operator.pod.PodSettings;
import dev.loadjob.protocol.Json;
import dev.loadjob.rules.Durations;
import java.time.Duration;
import java.util.Set;

/**
 * The operator's configuration, which the chart writes as one JSON document with every field set.
 *
 * @param watchNamespaces those whose jobs it runs; empty for all
 */
record Settings(
        Set<String> watchNamespaces,
        PodSettings pods,
        @JsonDeserialize(converter = ToDuration.class) Duration startTimeout,
        @JsonDeserialize(converter = ToDuration.class) Duration leaseDuration) {

    /** Throws an IllegalArgumentException that names the field at fault. */
    static Settings from(String json) {
        return Clients.serialization().convertValue(Json.read(json, JsonNode.class), Settings.class);
    }

    static final class ToDuration extends StdConverter<String, Duration> {
        @Override
        public Duration convert(String text) {
            return Durations.parse(text);
        }
    }
}
