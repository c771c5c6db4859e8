package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/**
 * Compiles and runs every {@code java} block of the README and the docs. A block is a test class, members of one, or
 * statements. It may leave out the imports of {@link #PACKAGES} and {@link #STATICS}.
 */
class DocSamplesTest {
    private static final String PACKAGES = """
            java.lang.foreign java.nio.file java.time java.util java.util.function java.util.stream
            com.google.common.jimfs net.jqwik.api net.jqwik.api.state org.junit.jupiter.api org.junit.jupiter.api.extension
            io.fauxbric.core io.fauxbric.core.base io.fauxbric.core.catalogue io.fauxbric.core.event io.fauxbric.core.spec
            io.fauxbric.core.time io.fauxbric.core.trace io.fauxbric.sysfs io.fauxbric.verbs io.fauxbric.verbs.device
            io.fauxbric.scenarios io.fauxbric.bridge io.fauxbric.testkit io.fauxbric.testkit.junit io.fauxbric.testkit.jqwik
            io.fauxbric.testkit.mockito io.fauxbric.testkit.redirect""";

    private static final String STATICS =
            "org.assertj.core.api.Assertions org.mockito.Mockito java.lang.foreign.ValueLayout";

    record Sample(String place, String code) {
        String source() {
            Map<Boolean, String> parts = code.lines()
                    .collect(Collectors.partitioningBy(line -> line.startsWith("import "), Collectors.joining("\n")));
            String body = parts.get(false);
            String members = has(body, "^(final |public )*class ") || has(body, "^@")
                    ? body
                    : "@Test void run() throws Exception {\n" + body + "\n}";
            return imports("import %s.*;", PACKAGES) + imports("import static %s.*;", STATICS) + parts.get(true) + "\n"
                    + (has(body, "^(final |public )*class ")
                            ? body.replaceAll("(?m)^public ", "")
                            : "class Sample {\n" + members + "\n}");
        }

        private static boolean has(String text, String regex) {
            return Pattern.compile(regex, Pattern.MULTILINE).matcher(text).find();
        }

        private static String imports(String form, String names) {
            return Pattern.compile("\\s+")
                    .splitAsStream(names)
                    .map(name -> form.replace("%s", name))
                    .collect(Collectors.joining());
        }

        @Override
        public String toString() {
            return place;
        }
    }

    static List<Sample> samples() throws IOException {
        List<Sample> samples = new ArrayList<>();
        Parser parser =
                Parser.builder().includeSourceSpans(IncludeSourceSpans.BLOCKS).build();
        try (Stream<Path> top = Files.list(Programs.CHECKOUT);
                Stream<Path> docs = Files.list(Programs.CHECKOUT.resolve("docs"))) {
            for (Path page : Stream.concat(top, docs)
                    .filter(path -> path.toString().endsWith(".md"))
                    .sorted()
                    .toList()) {
                parser.parse(Files.readString(page)).accept(new AbstractVisitor() {
                    @Override
                    public void visit(FencedCodeBlock block) {
                        if (block.getInfo().equals("java")) {
                            samples.add(new Sample(
                                    page.getFileName() + ":"
                                            + (block.getSourceSpans().getFirst().getLineIndex() + 1),
                                    block.getLiteral()));
                        }
                    }
                });
            }
        }
        return samples;
    }

    @ParameterizedTest
    @MethodSource("samples")
    void compilesAndPasses(Sample sample, @TempDir Path folder) throws IOException {
        Path source = Files.writeString(folder.resolve("Sample.java"), sample.source());
        StringWriter complaints = new StringWriter();
        int status = ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(
                        new PrintWriter(complaints),
                        new PrintWriter(complaints),
                        "-proc:none",
                        "-cp",
                        System.getProperty("java.class.path"),
                        source.toString());
        assertThat(status).as("%s: %s", sample, complaints).isZero();
        ApiTest.assertUsesOnlyApi(new ClassFileImporter().importPath(folder));

        SummaryGeneratingListener listener = new SummaryGeneratingListener();
        try (URLClassLoader loader = new URLClassLoader(
                        new URL[] {folder.toUri().toURL()}, getClass().getClassLoader());
                Stream<Path> files = Files.list(folder)) {
            LauncherFactory.create()
                    .execute(
                            LauncherDiscoveryRequestBuilder.request()
                                    .selectors(
                                            files.map(file -> file.getFileName().toString())
                                                    .filter(name -> name.matches("\\w+\\.class"))
                                                    .map(name -> DiscoverySelectors.selectClass(
                                                            loader, name.replace(".class", "")))
                                                    .toList())
                                    .configurationParameter("jqwik.database", "")
                                    .configurationParameter("jqwik.reporting.onlyfailures", "true")
                                    .build(),
                            listener);
        }
        TestExecutionSummary summary = listener.getSummary();
        summary.getFailures().forEach(failure -> {
            throw new AssertionError(sample + " fails", failure.getException());
        });
        assertThat(summary.getTestsSucceededCount()).as("tests in %s", sample).isPositive();
    }
}
