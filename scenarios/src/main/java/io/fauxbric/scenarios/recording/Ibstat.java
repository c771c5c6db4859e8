package io.fauxbric.scenarios.recording;

import io.fauxbric.core.base.LinkRate;
import io.fauxbric.core.base.Numbers;
import io.fauxbric.core.base.Speed;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.facts.DeviceFacts;
import io.fauxbric.core.facts.Fact;
import io.fauxbric.core.facts.PortFacts;
import io.fauxbric.core.facts.Survey;
import java.util.Locale;
import java.util.regex.Pattern;

/** Reads {@code ibstat}. */
final class Ibstat extends KeyValueReader {
    private static final Pattern PORT = Line.pattern("Port (\\d++) :");

    Ibstat(Survey survey) {
        super(survey, Line.pattern("(?:CA|iWARP\\sRNIC):? '([^']++)'"), PORT);
    }

    @Override
    void readAdapter(DeviceFacts adapter, String key, Value value) {
        // These lines are empty where the driver has no such file.
        if (value.text().isEmpty() && (key.endsWith("type") || key.endsWith("version"))) {
            return;
        }
        switch (key) {
            case "catype" -> value.into(adapter, Attributes.HCA_TYPE);
            case "numberofports" -> value.into(adapter, Fact.PORT_COUNT, Values::port);
            case "firmwareversion" -> value.into(adapter, Attributes.FW_VER);
            case "hardwareversion" ->
                adapter.set(Attributes.HW_VER, "0x" + value.text().replaceFirst("^0[xX]", ""), value.place());
            case "nodeguid" -> value.guidInto(adapter, Fact.NODE_GUID);
            case "systemimageguid" -> value.guidInto(adapter, Fact.SYSTEM_GUID);
            default -> {}
        }
    }

    @Override
    void readPort(PortFacts port, String key, Value value) {
        switch (key) {
            case "state" -> value.into(port, Fact.STATE, Values::state);
            case "physicalstate" ->
                Values.physicalState(value.whole())
                        .ifPresent(state -> port.set(Fact.PHYSICAL_STATE, state, value.place()));
            case "rate" -> rate(port, value);
            case "baselid" -> value.into(port, Fact.LID, Values::lid);
            case "lmc" -> value.into(port, Fact.LMC, Values::code);
            case "smlid" -> value.into(port, Fact.SM_LID, Values::lid);
            case "capabilitymask" -> value.into(port, Fact.CAPABILITIES, Numbers::unsigned);
            case "portguid" -> value.guidInto(port, Fact.GUID);
            case "linklayer" -> value.into(port, Fact.LINK_LAYER, Values::linkLayer);
            default -> {}
        }
    }

    /** {@code 40}, {@code 2.5} or {@code 40 (FDR10)}; 0 where the driver gives no rate. */
    private static void rate(PortFacts port, Value value) {
        int gbps = Numbers.inRange(value.whole().split("[. (]", 2)[0], 0, 0xffff);
        if (gbps != 0) {
            port.set(Fact.GBPS, gbps, value.place());
        }
        if (value.text().toUpperCase(Locale.ROOT).contains("FDR10")) {
            port.set(Fact.RATE, new LinkRate(gbps / 10, Speed.FDR10), value.place());
        }
    }
}
