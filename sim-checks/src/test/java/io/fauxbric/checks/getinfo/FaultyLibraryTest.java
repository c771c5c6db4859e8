package io.fauxbric.checks.getinfo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fauxbric.checks.getinfo.driver.Libfabric;
import io.fauxbric.checks.getinfo.driver.Loader;
import io.fauxbric.checks.getinfo.info.Answer;
import io.fauxbric.checks.getinfo.info.Fi;
import io.fauxbric.checks.getinfo.info.Field;
import io.fauxbric.checks.getinfo.info.Info;
import io.fauxbric.checks.getinfo.info.Query;
import io.fauxbric.checks.getinfo.laws.Law;
import io.fauxbric.core.base.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The driver against src/test/c/faulty_fabric.c. */
class FaultyLibraryTest {
    @TempDir
    static Path folder;

    private static Path library;
    private static Report report;

    @BeforeAll
    static void check() throws IOException {
        Cc.assumeHeaders();
        library = Cc.compile(
                folder.resolve("libfabric.so.1"),
                Files.readString(Path.of("src/test/c/faulty_fabric.c")),
                "-shared",
                "-fPIC");
        try (Libfabric faulty = Libfabric.loader().library(folder).load()) {
            report = GetinfoCheck.of(faulty).tries(1000).run();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SAFETY  | hints/crash      | hints NULL
            OUTCOME | src_addr/crash   | hints {src_addr = <4096 bytes
            OUTCOME | info             | hints {caps = FI_ATOMIC}
            HYGIENE | caps/changed     | hints {caps = FI_TAGGED}
            HYGIENE | dest_addr/shared | hints {dest_addr = <
            """)
    void aFaultIsShrunkAndItsReproducerShowsIt(Law law, String field, String smallest) throws IOException {
        Finding finding = report.finding(law, field).orElseThrow(() -> new AssertionError(report.text()));
        Path program = Cc.compile(folder.resolve("reproducer"), report.reproducer(finding), library.toString());

        assertThat(finding.query().toString()).startsWith("API 1.4, " + smallest);
        assertThat(Cc.run(new ProcessBuilder(program.toString()).directory(folder.toFile()))
                        .status())
                .isIn(field.endsWith("crash") ? List.of(134, 139) : List.of(1));
    }

    @Test
    void aReproducerPassesOnceItsFaultIsGone() throws IOException {
        String fixed = Files.readString(Path.of("src/test/c/faulty_fabric.c")).replace("|= FI_MSG", "|= 0");
        Path mended = Cc.compile(folder.resolve("mended.so"), fixed, "-shared", "-fPIC");
        String source =
                report.reproducer(report.finding(Law.HYGIENE, "caps/changed").orElseThrow());

        assertThat(Cc.run(new ProcessBuilder(Cc.compile(folder.resolve("passes"), source, mended.toString())
                                .toString()))
                        .status())
                .isZero();
    }

    @Test
    void aHangIsAnAnswerAndTheNextCallWorks() throws IOException {
        Loader loader = Libfabric.loader()
                .library(library)
                .environment(Map.of("FAULTY_HANGS", "1"))
                .patience(Duration.ofSeconds(1));
        try (Libfabric faulty = loader.load()) {
            Query plain = Query.of(faulty.version(), Info.EMPTY);
            Answer answer = faulty.call(plain);

            assertThat(faulty.call(plain.withHints(Info.EMPTY.with(Field.EP_TYPE, Fi.EP_DGRAM))))
                    .isEqualTo(new Answer.Died(true, "did not return in time"));
            assertThat(faulty.call(plain)).isEqualTo(answer);
        }
    }

    @Test
    void aFileThatIsNoLibfabricIsRefused() throws IOException {
        Path text = Files.writeString(folder.resolve("notes.txt"), "not a library");

        assertThatThrownBy(() -> Libfabric.loader().library(text).load())
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith("cannot load libfabric: " + text);
    }
}
