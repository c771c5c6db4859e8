package io.fauxbric.system;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.lang.foreign.Linker;
import java.net.Socket;
import java.nio.file.Files;
import java.time.Instant;
import java.util.Arrays;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The arrows between modules, and what keeps the model deterministic. */
class ArchitectureTest {
    static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("io.fauxbric");
    private static final String MODEL = "core sysfs verbs subnet gni";

    @ParameterizedTest
    @CsvSource({
        "core, core",
        "sysfs, core",
        "verbs, core",
        "subnet, core",
        "gni, core",
        "scenarios, core sysfs",
        "bridge, " + MODEL + " scenarios",
        "checks, " + MODEL + " scenarios bridge",
        "testkit, " + MODEL + " scenarios bridge checks",
        "cli, " + MODEL + " scenarios bridge checks"
    })
    void aModuleUsesOnlyThoseBelowIt(String module, String allowed) {
        noClasses()
                .that()
                .resideInAnyPackage(packages(module))
                .should()
                .dependOnClassesThat(resideInAPackage("io.fauxbric..")
                        .and(resideOutsideOfPackages(packages(module + " " + allowed))))
                .allowEmptyShould(true)
                .check(PRODUCT);
    }

    @ParameterizedTest
    @CsvSource({"org.junit.., junit", "net.jqwik.., jqwik", "org.mockito.., mockito", "net.bytebuddy.., redirect"})
    void eachFrameworkStaysInItsOwnPartOfTheKit(String framework, String part) {
        noClasses()
                .that()
                .resideInAPackage("io.fauxbric.testkit..")
                .and()
                .resideOutsideOfPackage("io.fauxbric.testkit." + part)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(framework)
                .check(PRODUCT);
    }

    @Test
    void everyClassIsInAKnownModule() {
        classes()
                .should()
                .resideInAnyPackage(packages(MODEL + " scenarios bridge checks testkit cli"))
                .check(PRODUCT);
    }

    @Test
    void theModelHasNoClockThreadOrChanceOfItsOwn() {
        noClasses()
                .that()
                .resideInAnyPackage(packages(MODEL))
                .should()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .callMethod(Instant.class, "now")
                .orShould()
                .callMethod(Thread.class, "start")
                .orShould()
                .callMethod(Math.class, "random")
                .orShould()
                .callConstructor(Random.class)
                .orShould()
                .callConstructor(SplittableRandom.class)
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(Thread.Builder.class, Executors.class, ThreadLocalRandom.class)
                .check(PRODUCT);
    }

    @Test
    void theCoreDoesNotTouchTheOperatingSystem() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("core"))
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Files.class, ProcessBuilder.class, Linker.class, Socket.class)
                .check(PRODUCT);
    }

    private static String[] packages(String modules) {
        return Arrays.stream(modules.split(" "))
                .map(module -> "io.fauxbric." + module + "..")
                .toArray(String[]::new);
    }
}
