package dev.loadjob.operator;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String ROOT = "dev.loadjob.operator.";
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.loadjob.operator");

    /** Each package, and those that it may import. */
    private static final Map<String, Set<String>> IMPORTS = Map.of(
            "admission",
            Set.of(),
            "pod",
            Set.of(),
            "lifecycle",
            Set.of("admission", "pod"),
            "cluster",
            Set.of("pod"),
            "budget",
            Set.of("admission", "cluster", "pod"),
            "progress",
            Set.of("cluster", "pod"),
            "metrics",
            Set.of("cluster"),
            "job",
            Set.of("admission", "budget", "cluster", "lifecycle", "pod", "progress"),
            "main",
            Set.of("admission", "budget", "cluster", "job", "lifecycle", "metrics", "pod", "progress"),
            "install",
            Set.of());

    @Test
    void importsRunOneWay() {
        assertThat(CLASSES).allSatisfy(type -> {
            String from = type.getPackageName().substring(ROOT.length());
            assertThat(IMPORTS).containsKey(from);
            assertThat(type.getDirectDependenciesFromSelf().stream()
                            .map(dependency -> dependency.getTargetClass().getPackageName())
                            .filter(name -> name.startsWith(ROOT))
                            .map(name -> name.substring(ROOT.length()))
                            .filter(to -> !to.equals(from)))
                    .as(type.getName())
                    .isSubsetOf(IMPORTS.get(from));
        });
    }

    @Test
    void decisionsUseNoClientClockOrThread() {
        noClasses()
                .that()
                .resideInAnyPackage("..admission", "..pod", "..lifecycle")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        ".*\\.(KubernetesClient|Clock|InstantSource|Thread|Files)|java\\.util\\.concurrent\\..*")
                .orShould()
                .callMethod(Instant.class, "now")
                .check(CLASSES);
    }

    @Test
    void itNeverTouchesASecretOrADatabase() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .haveNameMatching("java\\.sql\\..*|.*\\.model\\.Secret")
                .check(CLASSES);
    }
}
