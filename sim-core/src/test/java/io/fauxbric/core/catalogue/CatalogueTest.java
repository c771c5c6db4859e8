package io.fauxbric.core.catalogue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fauxbric.core.base.InputException;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class CatalogueTest {
    private static final Set<Attribute<?>> OPTIONAL = Set.of(
            Attributes.HCA_TYPE,
            Attributes.BOARD_ID,
            Attributes.HW_COUNTERS,
            Attributes.DRIVER_FILES,
            Attributes.PACKET_TYPE_IN_SL,
            Attributes.COMPLETION_DATA,
            Attributes.NOTIFIES_OF_UNPOLLED,
            Attributes.MAX_PKEYS,
            Attributes.LMC);

    static Stream<AdapterModel> models() {
        return Catalogue.adapterNames().stream().map(Catalogue::adapter);
    }

    @ParameterizedTest
    @MethodSource("models")
    void hasEveryRequiredAttribute(AdapterModel model) {
        assertThat(Attributes.all())
                .filteredOn(attribute -> model.setting(attribute).isEmpty())
                .isSubsetOf(OPTIONAL);
    }

    @ParameterizedTest
    @MethodSource("models")
    void isFoundByItsPciId(AdapterModel model) {
        AdapterModel found = Catalogue.forPci(model.get(Attributes.PCI_VENDOR), model.get(Attributes.PCI_DEVICE))
                .orElseThrow();
        assertThat(found.get(Attributes.PCI_DEVICE)).isEqualTo(model.get(Attributes.PCI_DEVICE));
    }

    @ParameterizedTest
    @MethodSource("models")
    void mellanoxTypesNameThePciDevice(AdapterModel model) {
        boolean named = model.get(Attributes.NAME_PREFIX).startsWith("mlx");
        assertThat(model.find(Attributes.HCA_TYPE).filter(_ -> named))
                .isEqualTo(Optional.of("MT" + model.get(Attributes.PCI_DEVICE)).filter(_ -> named));
    }

    @Test
    void aVirtualFunctionFindsItsAdapter() {
        assertThat(Catalogue.forPci(0x15b3, 0x101c)).contains(Catalogue.adapter("connectx-6"));
        assertThat(Catalogue.forPci(0x15b3, 0xffff)).isEmpty();
    }

    @Test
    void whatIsBorrowedCountsAsAssumed() {
        AdapterModel model = Catalogue.adapter("connectx-8");
        assertThat(model.setting(Attributes.MAX_SGE).orElseThrow().provenance()).isEqualTo(Provenance.ASSUMED);
        assertThat(model.setting(Attributes.FW_VER).orElseThrow().provenance()).isEqualTo(Provenance.RECORDED);
    }

    @ParameterizedTest
    @CsvSource({"driver, ../x", "module, ''", "hw_counters, a b/c", "driver_files, ../x = 1", "driver_files, serial"})
    void refusesAFileNameThatIsNotPlain(String key, String text) {
        assertThatThrownBy(() -> Catalogue.adapter("qib").with(key, text))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith(key);
    }
}
