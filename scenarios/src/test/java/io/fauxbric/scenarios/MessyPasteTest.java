package io.fauxbric.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.spec.ClusterSpec;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class MessyPasteTest {
    private static final String DAMAGE = " \t\n\"'[]():#=<>/-0129fx,\\";

    static Stream<String> tools() {
        return Samples.WHOLE.stream().filter(name -> !name.endsWith("ttar"));
    }

    @ParameterizedTest
    @MethodSource("tools")
    void aMessyPasteGivesTheCleanResult(String sample) {
        String text = Samples.text(sample);
        Map<String, String> pastes = new LinkedHashMap<>();
        pastes.put("Windows", "\ufeff" + text.replace("\n", "\r\n"));
        pastes.put(
                "terminal",
                "Last login: Tue Mar  3\n" + "*** Authorised use only ***\n".repeat(500)
                        + "\u001b[1;32m[root@ant ~]#\u001b[0m tool\n" + text + "[root@ant ~]# \n");
        pastes.put("Markdown", "Here is mine:\n\n```console\n" + text.strip() + "```\nAny idea?");
        pastes.put("mail", text.replaceAll("(?m)^", "> > "));
        pastes.put("web page", text.replace("\t", "\u00a0\u00a0").replace("\n", "\n\n"));
        pastes.put(
                "stderr",
                text.replaceAll("(?m)(?<!\\\\)\n", "\nibwarn: [77] mad_rpc: _do_madrpc failed; dport (Lid 9)\n"));
        if (!sample.startsWith("show_gids")) {
            pastes.put("no tabs", text.replace("\t", ""));
        }
        ClusterSpec clean = Samples.read(text);
        pastes.forEach((how, paste) -> assertThat(Samples.read(paste)).as(how).isEqualTo(clean));
    }

    @Test
    void columnsThatRanTogetherAreRefused() {
        assertThatThrownBy(() -> Samples.read(Samples.text("show_gids.txt").replace("\t", "")))
                .hasMessageStartingWith("a:3: this is not a whole line of show_gids");
    }

    @Test
    void anAddressThatAScenarioHasTakenIsRefusedWithItsPlace() {
        assertThatThrownBy(() -> Samples.read("nodes: {x: {address: 192.0.2.7/24}}", Samples.text("show_gids.txt")))
                .hasMessageMatching("b:\\d+: the address 192.0.2.7 is used twice");
    }

    @Property(seed = "1", tries = 3000)
    void aDamagedRecordingLoadsOrIsRefusedByName(@ForAll long seed) {
        Random random = new Random(seed);
        int which = random.nextInt(Samples.WHOLE.size() + 1);
        StringBuilder text = new StringBuilder(
                Samples.text(which == Samples.WHOLE.size() ? "ibroute.txt" : Samples.WHOLE.get(which)));
        for (int edits = random.nextInt(1, 4); edits > 0; edits--) {
            int at = random.nextInt(text.length());
            int from = random.nextInt(text.length());
            text.replace(
                    at,
                    at + random.nextInt(random.nextBoolean() ? 2 : 30),
                    switch (random.nextInt(4)) {
                        case 0 -> "";
                        case 1 -> text.substring(from, Math.min(text.length(), from + random.nextInt(80)));
                        case 2 -> "9".repeat(random.nextInt(1, 22));
                        default -> String.valueOf(DAMAGE.charAt(random.nextInt(DAMAGE.length())));
                    });
        }
        try {
            ClusterSpec spec = random.nextBoolean()
                    ? Samples.read(text.toString())
                    : Samples.read(text.toString(), Samples.text("ibnetdiscover.txt"));
            assertThat(Samples.links(spec)).hasSameSizeAs(spec.cables());
        } catch (InputException e) {
            assertThat(e.getMessage()).matches("(?s)[ab][:/].*");
        }
    }
}
