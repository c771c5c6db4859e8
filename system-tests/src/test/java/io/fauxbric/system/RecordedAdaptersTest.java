package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.core.catalogue.AdapterModel;
import io.fauxbric.core.catalogue.Attribute;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.catalogue.Provenance;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the catalogue marks as recorded is what {@code ibv_devinfo} printed on that adapter. */
class RecordedAdaptersTest {
    private static final Map<String, String> PRINTED_AS =
            Map.of("pci_device", "vendor_part_id", "ports", "phys_port_cnt");

    @ParameterizedTest
    @CsvSource({
        "connectx-6, connectx6-hdr-connectx5-roce-v, 1, 32",
        "connectx-5, connectx6-hdr-connectx5-roce-v, 2, 26",
        "connectx, connectx-qdr-mt26428-v, 1, 32",
        "infinihost-3-lx, mthca-mt25204-v, 1, 32",
        "irdma, irdma-e810-v, 1, 30",
        "qib, qib-qle7340, 1, 7",
        "cxgb4, cxgb4-t62100-down, 1, 7"
    })
    void recordedValuesAreInTheRecording(String name, String recording, int device, int leastCompared)
            throws IOException {
        String text = Files.readString(Recordings.require("ibv_devinfo/" + recording + ".txt"))
                .split("hca_id:", -1)[device];
        AdapterModel model = Catalogue.adapter(name);
        int compared = 0;
        for (Attribute<?> attribute : Attributes.all()) {
            Optional<AdapterModel.Setting> setting =
                    model.setting(attribute).filter(each -> each.provenance() == Provenance.RECORDED);
            String key = PRINTED_AS.getOrDefault(attribute.key(), attribute.key());

            Matcher printed = Pattern.compile(
                            "\\s" + key + (attribute == Attributes.MAX_VL_NUM ? ":.*\\((\\d)\\)" : ":[ \\t]+(\\S+)"))
                    .matcher(text);
            if (setting.isPresent() && attribute != Attributes.LINK_LAYER && printed.find()) {
                // The flag 0x2 is set only where a subnet manager runs.
                String value = attribute == Attributes.PORT_CAP_FLAGS
                        ? Long.toString(Long.decode(printed.group(1)) & ~2)
                        : printed.group(1);
                assertThat(setting.get().value())
                        .as(key)
                        .isEqualTo(model.with(attribute.key(), value).get(attribute));
                compared++;
            }
        }
        assertThat(compared).isGreaterThanOrEqualTo(leastCompared);
    }
}
