package dev.loadjob;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.loadjob.api.LoadJob;
import dev.loadjob.api.SessionBudget;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.loadjob");

    @Test
    void importsRunFromProtocolToRulesToApi() {
        noClasses()
                .that()
                .resideInAPackage("dev.loadjob.api")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.loadjob.rules", "dev.loadjob.protocol")
                .check(CLASSES);
        noClasses()
                .that()
                .resideInAPackage("dev.loadjob.rules")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.loadjob.protocol")
                .check(CLASSES);
    }

    @Test
    void nothingUsesAClockAFileOrAThread() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .haveNameMatching(".*\\.(Clock|Thread|Files)|java\\.(util\\.concurrent|net)\\..*")
                .orShould()
                .callMethod(Instant.class, "now")
                .check(CLASSES);
    }

    /** The loader runs without Fabric8. An annotation whose class is absent is merely not seen. */
    @Test
    void onlyTheTwoResourcesNeedFabric8() {
        noClasses()
                .that()
                .doNotBelongToAnyOf(LoadJob.class, SessionBudget.class)
                .should()
                .accessClassesThat()
                .resideInAPackage("io.fabric8..")
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(LoadJob.class, SessionBudget.class)
                .check(CLASSES);
    }
}
