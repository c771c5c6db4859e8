package io.fauxbric.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.catalogue.AdapterModel;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.catalogue.Protocol;
import io.fauxbric.core.spec.ClusterSpec;
import io.fauxbric.core.spec.NodeSpec;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BuiltInTest {
    @Test
    void theDefaultIsAPairOfConnectX6() {
        assertThat(Scenarios.load(Scenarios.DEFAULT))
                .isEqualTo(new Scenario(ClusterSpec.pair(Catalogue.adapter("connectx-6")), List.of()));
    }

    @Test
    void everyModelMakesAPair() {
        for (String model : Catalogue.adapterNames()) {
            assertThat(Scenarios.load("Pair:" + model).cluster()).isEqualTo(ClusterSpec.pair(Catalogue.adapter(model)));
        }
    }

    @Test
    void roceIsTheInfiniBandTransportOnEthernet() {
        AdapterModel model = Scenarios.load("pair:roce")
                .cluster()
                .nodes()
                .getFirst()
                .adapters()
                .getFirst()
                .model();
        assertThat(model.get(Attributes.PROTOCOL)).isEqualTo(Protocol.IB);
        assertThat(model.get(Attributes.LINK_LAYER)).isEqualTo(LinkLayer.ETHERNET);
    }

    @Test
    void aStarHasOneSwitch() {
        ClusterSpec star = Scenarios.load("star:50").cluster();
        assertThat(star.nodes()).hasSize(50).last().extracting(NodeSpec::name).isEqualTo("node50");
        assertThat(star.switches()).hasSize(1);
        assertThat(star.cables()).hasSize(50);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            pear              | unknown scenario 'pear'; did you mean 'pair'?
            pair:connectx6    | did you mean 'connectx-6'?
            pair:roce:2       | write it as pair[:MODEL]
            star              | write it as star:N[:MODEL]
            star:0            | 0 is outside 1 to 40000
            absent.yaml       | absent.yaml: no such file
            """)
    void aWrongNameGetsAdvice(String name, String message) {
        assertThatThrownBy(() -> Scenarios.load(name))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }
}
