package io.fauxbric.scenarios.recording;

import io.fauxbric.core.Counter;
import io.fauxbric.core.base.Gid;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.LinkRate;
import io.fauxbric.core.base.Numbers;
import io.fauxbric.core.base.Speed;
import io.fauxbric.core.catalogue.Attribute;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.facts.DeviceFacts;
import io.fauxbric.core.facts.Fact;
import io.fauxbric.core.facts.Facts;
import io.fauxbric.core.facts.PortFacts;
import io.fauxbric.core.facts.Survey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads {@code ibv_devinfo}, with or without {@code -v}. */
final class IbvDevinfo extends KeyValueReader {
    private static final Pattern PORT = Line.pattern("port: (\\d++)");
    private static final Pattern GID_KEY = Pattern.compile("gid\\[(\\d{1,5})]");
    private static final Pattern GID = Line.pattern("([^,\\s]++)(?:, RoCE (v[12]))?");
    private static final int IWARP = 1;
    private static final String RNIC = "4";

    /** The attributes that are printed under their own names. */
    private static final Map<String, Attribute<?>> PLAIN = Attributes.all().stream()
            .filter(attribute ->
                    attribute.key().matches("max_.*|.*_ver|.*_id|.*_cap(_flags)?|.*_tbl_len|local_ca_ack_delay"))
            .collect(Collectors.toMap(attribute -> attribute.key().replace("_", ""), attribute -> attribute));

    /** The bits of {@code enum ibv_odp_general_caps} and {@code enum ibv_odp_transport_cap_bits}, lowest first. */
    private static final List<String> GENERAL_ODP = List.of("ODP_SUPPORT", "ODP_SUPPORT_IMPLICIT");

    private static final List<String> TRANSPORT_ODP =
            List.of("SUPPORT_SEND", "SUPPORT_RECV", "SUPPORT_WRITE", "SUPPORT_READ", "SUPPORT_ATOMIC", "SUPPORT_SRQ");
    private static final Map<String, Attribute<Integer>> ODP = Map.of(
            "generalodpcaps",
            Attributes.GENERAL_ODP_CAPS,
            "rcodpcaps",
            Attributes.RC_ODP_CAPS,
            "udodpcaps",
            Attributes.UD_ODP_CAPS);

    /** A heading, and the flags under it. */
    private record FlagList(DeviceFacts adapter, Attribute<Integer> attribute, String place, Set<String> flags) {}

    private final List<FlagList> flagLists = new ArrayList<>();
    private final Map<PortFacts, Integer> lanes = new HashMap<>();
    private boolean inFlagList;

    IbvDevinfo(Survey survey) {
        super(survey, Line.pattern("hca_id: (\\S++)"), PORT);
    }

    @Override
    void readAdapter(DeviceFacts adapter, String key, Value value) {
        Attribute<Integer> flags = ODP.get(key);
        inFlagList = flags != null;
        if (flags != null) {
            flagLists.add(new FlagList(adapter, flags, value.place(), new HashSet<>()));
        }
        switch (key) {
            case "hcaid" -> {}
            case "transport" -> {
                if (Values.code(value.whole()) == IWARP) {
                    adapter.set(Attributes.NODE_TYPE, RNIC, value.place());
                }
            }
            case "nodeguid" -> value.guidInto(adapter, Fact.NODE_GUID);
            case "sysimageguid" -> value.guidInto(adapter, Fact.SYSTEM_GUID);
            case "vendorpartid" -> value.into(adapter, Attributes.PCI_DEVICE);
            case "physportcnt" -> value.into(adapter, Fact.PORT_COUNT, Values::port);
            case "atomiccap" ->
                adapter.set(Attributes.ATOMICS, String.valueOf(Values.code(value.whole()) != 0), value.place());
            default -> readPlain(adapter, key, value);
        }
    }

    @Override
    void readWord(DeviceFacts adapter, Line line) {
        if (inFlagList) {
            flagLists.getLast().flags.add(line.text().toUpperCase(Locale.ROOT));
        }
    }

    @Override
    void readPort(PortFacts port, String key, Value value) {
        switch (key) {
            case "state" -> port.state(Values.code(value.whole()), value.place());
            case "physstate" -> port.physicalState(Values.code(value.whole()), value.place());
            case "maxmtu" -> port.set(Attributes.MAX_MTU, String.valueOf(mtu(value.whole())), value.place());
            case "activemtu" -> value.into(port, Fact.ACTIVE_MTU, IbvDevinfo::mtu);
            case "smlid" -> value.into(port, Fact.SM_LID, Values::lid);
            case "portlid" -> value.into(port, Fact.LID, Values::lid);
            case "portlmc" -> value.into(port, Fact.LMC, Values::code);
            case "linklayer" -> value.into(port, Fact.LINK_LAYER, Values::linkLayer);
            case "maxvlnum" ->
                port.set(Attributes.MAX_VL_NUM, String.valueOf(Values.code(value.whole())), value.place());
            case "badpkeycntr" -> port.count(Counter.PKEY_VIOLATIONS, Numbers.unsigned(value.whole()));
            case "qkeyviolcntr" -> port.count(Counter.QKEY_VIOLATIONS, Numbers.unsigned(value.whole()));
            case "subnettimeout" -> value.into(port, Fact.SUBNET_TIMEOUT, text -> Numbers.inRange(text, 0, 31));
            case "activewidth" -> width(Values.code(value.whole())).ifPresent(count -> lanes.put(port, count));
            case "activespeed" ->
                speed(Values.code(value.whole()))
                        .flatMap(speed -> Optional.ofNullable(lanes.get(port)).map(count -> new LinkRate(count, speed)))
                        .ifPresent(rate -> port.set(Fact.RATE, rate, value.place()));
            default -> {
                readGid(port, key, value);
                readPlain(port, key, value);
            }
        }
    }

    @Override
    void finish() {
        for (FlagList list : flagLists) {
            List<String> names = list.attribute.equals(Attributes.GENERAL_ODP_CAPS) ? GENERAL_ODP : TRANSPORT_ODP;
            int bits = list.flags.stream()
                    .filter(names::contains)
                    .mapToInt(flag -> 1 << names.indexOf(flag))
                    .sum();
            list.adapter.set(list.attribute, "0x" + Integer.toHexString(bits), list.place);
        }
    }

    private static void readPlain(Facts owner, String key, Value value) {
        Attribute<?> attribute = PLAIN.get(key);
        if (attribute != null && !Values.isHidden(value.text())) {
            value.into(owner, attribute);
        }
    }

    private static void readGid(PortFacts port, String key, Value value) {
        Matcher slot = GID_KEY.matcher(key);
        if (slot.matches() && !Values.isHidden(value.whole())) {
            Matcher gid = GID.matcher(value.text());
            if (!gid.matches()) {
                throw new InputException("'" + value.text() + "' is not a GID");
            }
            port.gid(
                    Integer.parseInt(slot.group(1)),
                    Gid.parse(gid.group(1)),
                    Optional.ofNullable(gid.group(2)).map(ShowGids::type),
                    value.place());
        }
    }

    private static int mtu(String text) {
        return 128 << Numbers.inRange(String.valueOf(Values.code(text)), 1, 5);
    }

    /** Empty for a code that a port without a link may show, and that means nothing. */
    private static Optional<Integer> width(int code) {
        return Stream.of(1, 2, 4, 8, 12)
                .filter(count -> LinkRate.widthCode(count) == code)
                .findFirst();
    }

    private static Optional<Speed> speed(int code) {
        return Arrays.stream(Speed.values())
                .filter(speed -> speed.code() == code)
                .findFirst();
    }
}
