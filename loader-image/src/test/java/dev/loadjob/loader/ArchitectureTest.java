package dev.loadjob.loader;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses LOADER = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.loadjob.loader");

    /** Each package, and the others that it may import. */
    private static final Map<String, List<String>> IMPORTS = Map.ofEntries(
            may("exit"),
            may("record"),
            may("tls"),
            may("network", "record", "tls"),
            may("cloud", "record", "network"),
            may("source", "record", "tls", "network", "cloud"),
            may("format", "record"),
            may("plan", "record"),
            may("exits", "exit", "record"),
            may("pack", "record", "plan"),
            may("postgres", "record", "plan", "tls", "network", "cloud"),
            may("journal", "record", "plan", "postgres"),
            may("write", "record", "plan", "pack", "postgres"),
            may("report", "record", "source", "plan", "postgres", "journal"),
            may("executor", "record", "source", "plan", "pack", "postgres", "journal", "write", "report"),
            may("reading", "record", "source", "format", "plan", "journal", "executor"),
            may(
                    "engine",
                    "reading",
                    "infer",
                    "report",
                    "executor",
                    "record",
                    "source",
                    "format",
                    "plan",
                    "exits",
                    "pack",
                    "postgres",
                    "journal",
                    "write"),
            may("infer", "record", "source", "format", "postgres"),
            may("init", "record", "source", "format", "postgres", "infer"),
            may("teradata", "record"),
            may("copybook", "record", "postgres", "infer"),
            may("link", "record", "source"),
            may(
                    "cli",
                    "link",
                    "journal",
                    "plan",
                    "record",
                    "source",
                    "format",
                    "postgres",
                    "engine",
                    "init",
                    "teradata",
                    "copybook"));

    private static Map.Entry<String, List<String>> may(String name, String... imports) {
        return Map.entry(name, List.of(imports));
    }

    private static String[] packages(Stream<String> names) {
        return names.map(name -> "dev.loadjob.loader." + name + "..").toArray(String[]::new);
    }

    @Test
    void importsPointOneWay() {
        classes()
                .should()
                .resideInAnyPackage(packages(IMPORTS.keySet().stream()))
                .check(LOADER);
        IMPORTS.forEach((name, allowed) -> noClasses()
                .that()
                .resideInAnyPackage(packages(Stream.of(name)))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages(
                        IMPORTS.keySet().stream().filter(other -> !other.equals(name) && !allowed.contains(other))))
                .check(LOADER));
    }

    @Test
    void plansTouchNoFileDatabaseClockOrThread() {
        noClasses()
                .that()
                .resideInAPackage("dev.loadjob.loader.plan")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "java.nio.file..", "java.net..", "java.sql..", "java.time..", "java.util.concurrent..")
                .check(LOADER);
    }

    @Test
    void theLoaderNeverCallsKubernetes() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.fabric8..")
                .check(LOADER);
    }
}
