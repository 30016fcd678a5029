package dev.loadjob.operator.main;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.loadjob.protocol.Json;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    private static final String DOCUMENT = """
            {"watchNamespaces": ["shop", "billing", "shop"], "leaseDuration": "15s", "startTimeout": "1.5m",
             "pods": {"image": "loader:1", "pullPolicy": "IfNotPresent", "defaults": {}, "securityContext": {"runAsUser": 7},
                      "allowedImages": [], "allowedServiceAccounts": [], "sidecars": {}, "env": [], "caCertificates": ""}}
            """;

    /** With these fields of {@code pods} replaced by JSON. */
    static Settings withPods(Map<String, String> fields) {
        ObjectNode document = Json.read(DOCUMENT, ObjectNode.class);
        fields.forEach((name, json) -> document.withObjectProperty("pods").set(name, Json.read(json, JsonNode.class)));
        return Settings.from(document.toString());
    }

    @Test
    void durationsAreGosAndANamespaceIsWatchedOnce() {
        Settings settings = Settings.from(DOCUMENT);

        assertThat(settings.watchNamespaces()).containsExactlyInAnyOrder("shop", "billing");
        assertThat(settings.startTimeout()).isEqualTo(Duration.ofSeconds(90));
        assertThat(settings.pods().securityContext().getRunAsUser()).isEqualTo(7);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            startTimeout | 1.5m                 | soon
            defaults     | "defaults": {}       | "defaults": []
            image        | "image": "loader:1", | ''
            """)
    void aBadValueIsRefusedByName(String name, String good, String bad) {
        assertThatThrownBy(() -> Settings.from(DOCUMENT.replace(good, bad)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("[\"" + name + "\"]");
    }
}
