package io.fauxbric.system;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the code, the examples and the docs' samples to the table of the API in docs/java-api.md. */
class ApiTest {
    private static final String ROOT = "io.fauxbric.";

    /** Packages and single classes. */
    private static final List<String> API = Pattern.compile("`([\\w.]+)`")
            .matcher(read(Programs.CHECKOUT.resolve("docs/java-api.md"))
                    .replaceFirst("(?s).*## What is API(.*?)\n## .*", "$1")
                    .replaceAll("(?m)^[^|].*", ""))
            .results()
            .map(name -> ROOT + name.group(1))
            .toList();

    private static final DescribedPredicate<JavaClass> INTERNAL = DescribedPredicate.describe(
            "are internal", type -> isInternal(type.getBaseComponentType().getName()));

    static void assertUsesOnlyApi(JavaClasses user) {
        noClasses().should().dependOnClassesThat(INTERNAL).check(user);
    }

    @Test
    void eachNameInTheTableExists() {
        assertThat(API)
                .isNotEmpty()
                .allMatch(name ->
                        ArchitectureTest.PRODUCT.containPackage(name) || ArchitectureTest.PRODUCT.contain(name));
    }

    /** In the model's own packages, a method that names an internal type is internal too. These have no such method. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "testkit",
                "testkit.junit",
                "testkit.jqwik",
                "testkit.mockito",
                "verbs",
                "gni",
                "core.base",
                "core.catalogue",
                "core.spec",
                "core.trace"
            })
    void whatTestsUseMostNamesNoInternalType(String name) {
        assertThat(ArchitectureTest.PRODUCT.getPackage(ROOT + name).getClasses().stream()
                        .filter(type -> !INTERNAL.test(type) && isVisible(type))
                        .flatMap(type -> type.getMembers().stream())
                        .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                        .filter(member ->
                                member.getAllInvolvedRawTypes().stream().anyMatch(INTERNAL))
                        .map(member -> member.getFullName()))
                .isEmpty();
    }

    @Test
    void theExamplesImportOnlyApi() throws IOException {
        try (Stream<Path> files = Files.walk(Programs.CHECKOUT.resolve("examples/src"))) {
            assertThat(files.filter(file -> file.toString().endsWith(".java"))
                            .flatMap(file -> Pattern.compile("io\\.fauxbric[a-z.]*\\.[A-Z]\\w*")
                                    .matcher(read(file))
                                    .results())
                            .map(name -> name.group()))
                    .isNotEmpty()
                    .noneMatch(ApiTest::isInternal);
        }
    }

    private static boolean isInternal(String className) {
        return className.startsWith(ROOT)
                && !API.contains(className.split("\\$", 2)[0])
                && !API.contains(className.substring(0, className.lastIndexOf('.')));
    }

    private static boolean isVisible(JavaClass type) {
        return type.getModifiers().contains(JavaModifier.PUBLIC)
                && type.getEnclosingClass().map(ApiTest::isVisible).orElse(true);
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
