package io.fauxbric.checks.getinfo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fauxbric.checks.getinfo.hints.Generator;
import io.fauxbric.checks.getinfo.hints.Legal;
import io.fauxbric.checks.getinfo.info.Info;
import io.fauxbric.checks.getinfo.info.Query;
import io.fauxbric.checks.getinfo.laws.Key;
import io.fauxbric.checks.getinfo.laws.Law;
import io.fauxbric.checks.getinfo.models.GniModels;
import io.fauxbric.checks.getinfo.models.Model;
import io.fauxbric.core.base.InputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Document;

class GetinfoCheckTest {
    private static final Report OLD = check().run();

    private static GetinfoCheck check() {
        return GetinfoCheck.of(GniModels.release120()).tries(1500);
    }

    @Test
    void knownViolationsPassUntilANewOneAppears() {
        String all = KnownViolations.NONE.textWith(OLD.findings());
        String allButOne = all.replaceFirst("gni sizes tx_attr.size .*\n", "");

        assertThat(check().known(KnownViolations.parse(all, "all")).run().exitStatus())
                .isZero();
        Report report = check().known(KnownViolations.parse(allButOne, "most")).run();
        assertThat(report.newFindings())
                .extracting(finding -> finding.key().toString())
                .containsExactly("gni sizes tx_attr.size");
        assertThatThrownBy(report::assertPassed)
                .hasMessageContainingAll("tx_attr.size = 501", "fi_getinfo(3)", "int main(void)");
    }

    @Test
    void aListIsReadHoweverItWasSaved(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(
                folder.resolve("known"),
                "\uFEFF\r\n# ours\r\nVersion 1\r\n\r\n  Verbs;ofi_rxm\tCAPS_MET\u00a0 caps # why\r\n");

        assertThat(KnownViolations.read(file).keys()).containsExactly(new Key("verbs;ofi_rxm", Law.CAPS_MET, "caps"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            version 2                | list:1: a list of known violations begins with 'version 1'
            version 1/tcp sizes      | list:2: 'tcp sizes' is not a provider, a law and a field
            version 1//tcp size caps | list:3: unknown law 'size'; did you mean 'sizes'?
            """)
    void aBadListNamesItsLine(String lines, String message) {
        assertThatThrownBy(() -> KnownViolations.parse(lines.replace('/', '\n'), "list"))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith(message);
    }

    @Test
    void itCannotPassEmptily() {
        Model correct = GniModels.corrected();
        Model absent = Model.ofHints("absent", correct.version(), _ -> List.of());
        Model fussy = Model.ofHints(
                "gni",
                correct.version(),
                hints -> hints.equals(Info.EMPTY)
                        ? correct.call(Query.of(correct.version(), hints)).entries()
                        : List.of());

        assertThat(GetinfoCheck.of(absent).run().text()).contains("INCONCLUSIVE: provider 'absent' is absent");
        assertThat(GetinfoCheck.of(fussy).tries(1000).run().exitStatus()).isEqualTo(2);
        assertThat(GetinfoCheck.of(correct).tries(5).run().exitStatus()).isEqualTo(2);
    }

    @Test
    void shardsDivideOneRun() {
        List<Coverage> shards = IntStream.rangeClosed(1, 3)
                .mapToObj(shard -> check().shard(shard, 3).run().coverage())
                .toList();

        assertThat(shards).extracting(Coverage::tried).containsOnly(500L);
        assertThat(shards.stream().mapToLong(Coverage::matched).sum())
                .isEqualTo(OLD.coverage().matched());
    }

    @Test
    void oneSeedGivesOneReport() {
        assertThat(check().run().text())
                .isEqualTo(OLD.text())
                .isNotEqualTo(check().seed(1).run().text().replace("Seed 1", "Seed 0"));
    }

    @Test
    void junitXmlHasAFailureForEachNewViolation() throws Exception {
        Document xml = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(OLD.junitXml().getBytes(StandardCharsets.UTF_8)));

        assertThat(xml.getElementsByTagName("testsuite").getLength()).isEqualTo(2);
        assertThat(xml.getElementsByTagName("failure").getLength())
                .isEqualTo(OLD.findings().size());
        assertThat(xml.getElementsByTagName("failure").item(0).getTextContent())
                .contains(OLD.reproducer(OLD.findings().getFirst()));
    }

    @Property(seed = "1", tries = 200)
    void generatedCallsAreLegalAndNameOnlyTheAllowedNodes(@ForAll long seed, @ForAll @IntRange(max = 5000) int number) {
        Model model = GniModels.corrected();
        Query query =
                new Generator(model, model.call(Query.of(model.version(), null)).entries(), seed).query(number);

        assertThat(Legal.is(query)).as("%s", query).isTrue();
        assertThat(query.node()).isIn(null, "127.0.0.1");
    }
}
