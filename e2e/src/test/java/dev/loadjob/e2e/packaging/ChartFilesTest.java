package dev.loadjob.e2e.packaging;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadjob.e2e.harness.Project;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ChartFilesTest {
    @Test
    void carriesTheCurrentCrds() {
        Map<Path, String> generated = contents("crds/manifests");

        assertThat(generated).hasSize(2);
        assertThat(contents("helm/files/crds"))
                .withFailMessage("The chart's CRDs are stale. Run: make generate")
                .isEqualTo(generated);
    }

    @Test
    void hasTheProjectsVersion() {
        String version = Project.version();

        assertThat(Project.read("helm/Chart.yaml").lines()).contains("version: " + version, "appVersion: " + version);
    }

    @Test
    void byDefaultWatchesEverythingAndAllowsNoOtherImageOrAccount() {
        assertThat(Project.read("helm/values.yaml").lines())
                .contains("watchNamespaces: []", "  allowedImages: []", "  allowedServiceAccounts: []");
    }

    private static Map<Path, String> contents(String folder) {
        return Project.files(folder, ".yml").stream().collect(toMap(Path::getFileName, Project::read));
    }
}
