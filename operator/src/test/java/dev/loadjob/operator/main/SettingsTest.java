package dev.loadjob.operator.main;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    private final Map<String, String> variables = new HashMap<>(Map.of(
            "LOADJOB_NAMESPACE", "system", "LOADJOB_POD_NAME", "operator-1", "LOADJOB_LOADER_IMAGE", "loader:1"));

    @Test
    void byDefaultItWatchesEverythingAndAllowsNoOtherImageOrAccount() {
        Settings settings = Settings.from(variables);
        assertThat(settings.watched()).isEmpty();
        assertThat(settings.pods().allowedImages()).isEmpty();
        assertThat(settings.pods().allowedServiceAccounts()).isEmpty();
    }

    @Test
    void listsMayHaveSpacesAndRepeats() {
        variables.put("LOADJOB_WATCH_NAMESPACES", "shop, billing,shop,");
        assertThat(Settings.from(variables).watched()).containsExactly("shop", "billing");
    }

    @ParameterizedTest
    @CsvSource({
        "LOADJOB_START_TIMEOUT, soon",
        "LOADJOB_POD_DEFAULTS, [",
        "LOADJOB_PORT, http",
        "LOADJOB_LOADER_IMAGE, ''"
    })
    void aBadValueIsRefusedByName(String name, String value) {
        variables.put(name, value);
        assertThatThrownBy(() -> Settings.from(variables)).hasMessageStartingWith(name);
    }
}
