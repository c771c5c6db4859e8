package io.fauxbric.checks.getinfo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.fauxbric.checks.getinfo.driver.Libfabric;
import io.fauxbric.checks.getinfo.info.CText;
import io.fauxbric.checks.getinfo.info.Fi;
import io.fauxbric.checks.getinfo.info.Field;
import io.fauxbric.checks.getinfo.info.Query;
import io.fauxbric.checks.getinfo.info.Symbols;
import io.fauxbric.checks.getinfo.laws.Law;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The system's libfabric, always on a simulated node. */
class LibfabricTest {
    @TempDir
    Path folder;

    @BeforeAll
    static void needsLibfabric() {
        Cc.assumeHeaders();
    }

    @Test
    void layoutsAndConstantsAreThoseOfTheHeaders() throws IOException {
        int version;
        try (Libfabric library = Libfabric.loader().load()) {
            version = library.version();
        }
        StringBuilder source =
                new StringBuilder("#include <rdma/fabric.h>\n#include <rdma/fi_errno.h>\n#include <assert.h>\n");
        for (Field field : Field.ALL.stream().filter(each -> each.isIn(version)).toList()) {
            String member = field.toString().replaceFirst(".*\\.", "");
            source.append(
                    "static_assert(offsetof(struct fi_%s, %s) == %d && sizeof ((struct fi_%s *)0)->%s == %d, \"%s\");\n"
                            .formatted(
                                    field.part(), member, field.offset(), field.part(), member, field.width(), field));
        }
        Arrays.stream(Symbols.values())
                .flatMap(symbols -> symbols.in(version).stream())
                .forEach(symbol -> source.append(
                        "static_assert(%s == %s, \"\");\n".formatted(symbol.name(), CText.number(symbol.value()))));
        source.append("static_assert(FI_EBADFLAGS == %d, \"\");\n".formatted(Fi.EBADFLAGS));

        assertThat(Cc.compile(folder.resolve("layouts"), source.toString(), "-c", "-w"))
                .exists();
    }

    @Test
    void findsTheIgnoredDomainNameAndTheWrongAddressFamily() throws IOException {
        Report report;
        try (Libfabric library =
                Libfabric.loader().scenario("pair").provider("udp").load()) {
            assumeTrue(library.version() == Fi.version(1, 17), "these faults are those of libfabric 1.17");
            report = GetinfoCheck.of(library).tries(1200).run();
        }

        for (Field field : List.of(Field.DOMAIN_NAME, Field.ADDR_FORMAT)) {
            Finding finding = report.finding(Law.EXACT_FIELDS, field.toString()).orElseThrow();
            assertThat(finding.key().provider()).isEqualTo("udp");
            assertThat(finding.query().asked().fields()).containsExactly(field);
            Path program = Cc.compile(folder.resolve("reproducer"), report.reproducer(finding), "-lfabric");
            assertThat(Cc.runOn("pair", program)).isEqualTo(new Cc.Output(1, "fi_getinfo returned 0\nreproduced\n"));
        }
    }

    @ParameterizedTest
    @CsvSource({"connectx-6-dx, FI_PROTO_RDMA_CM_IB_RC", "cxgb4, FI_PROTO_IWARP"})
    void theVerbsProviderAnswersOnEachKindOfAdapter(String adapter, String protocol) throws IOException {
        try (Libfabric library =
                Libfabric.loader().scenario("pair:" + adapter).provider("verbs").load()) {
            Report report = GetinfoCheck.of(library).tries(150).run();

            assertThat(library.call(Query.of(library.version(), null))
                            .entries()
                            .getFirst()
                            .show(Field.PROTOCOL))
                    .isEqualTo(protocol);
            assertThat(report.whyInconclusive()).isEmpty();
            assertThat(report.text()).contains("libfabric.so", "on simulated node node1", "Providers: verbs");
        }
    }

    @Test
    void anAbsentProviderIsInconclusive() throws IOException {
        try (Libfabric library =
                Libfabric.loader().scenario("pair").provider("nope").load()) {
            assertThat(GetinfoCheck.of(library).run().exitStatus()).isEqualTo(2);
        }
    }
}
