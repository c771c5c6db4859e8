package io.fauxbric.scenarios;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.spec.ClusterBuilder;
import io.fauxbric.core.spec.PortName;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The output of {@code rtr --interconnect} on a Cray XC: one line for each tile of each router. */
final class AriesLinkList implements FileFormat {
    private static final int MOST_BYTES = 32 << 20;
    private static final int TILES_PER_ROW = 8;
    private static final int NETWORK_PORTS = 40;
    private static final String TILE =
            "(c\\d{1,3}-\\d{1,2}c[0-2]s\\d{1,2}a0)l([0-5])([0-7])\\((\\d{1,3}):([0-5]):(1[0-5]|\\d)\\)";
    private static final Pattern LINE =
            Pattern.compile(TILE + "\\s+\\w+\\s+->\\s+(?:unused|processor|" + TILE + ")", Pattern.CASE_INSENSITIVE);
    private static final int FAR_TILE = 7;

    private record Link(PortName far, int line) {}

    @Override
    public boolean recognises(byte[] head) {
        return LINE.matcher(new String(head, StandardCharsets.UTF_8)).find();
    }

    @Override
    public void read(InputStream in, String name, Draft draft) throws IOException {
        byte[] bytes = FileFormat.readAtMost(MOST_BYTES, in, "link list", name);
        Map<String, Integer> firstNids = new HashMap<>();
        Map<PortName, Link> links = new LinkedHashMap<>();
        List<String> lines = new String(bytes, StandardCharsets.UTF_8).lines().toList();
        for (int number = 1; number <= lines.size(); number++) {
            Matcher line = LINE.matcher(lines.get(number - 1));
            if (line.find()) {
                PortName near = port(line, 1);
                firstNids.put(near.device(), firstNid(line));
                if (line.group(FAR_TILE) != null) {
                    links.put(near, new Link(port(line, FAR_TILE), number));
                }
            } else if (!firstNids.isEmpty() && lines.get(number - 1).contains("->")) {
                throw new InputException(
                                "this is not a link, such as 'c0-0c0s0a0l00(0:0:0) green -> c0-0c0s6a0l10(0:0:6)'")
                        .at(name + ":" + number);
            }
        }
        if (Set.copyOf(firstNids.values()).size() < firstNids.size()) {
            throw new InputException("two routers have the same coordinates").at(name);
        }
        try {
            firstNids.entrySet().stream()
                    .sorted(Map.Entry.comparingByValue())
                    .forEach(router -> addBlade(draft.cluster(), router.getKey(), router.getValue()));
        } catch (InputException e) {
            throw e.at(name);
        }
        links.forEach((near, link) -> {
            Link back = links.get(link.far);
            if (back == null || !back.far.equals(near) || near.number() > NETWORK_PORTS || near.equals(link.far)) {
                throw new InputException("no line has this link from its other end; is the list complete?")
                        .at(name + ":" + link.line);
            }
            if (link.line < back.line) {
                draft.cluster().cable(near, link.far);
            }
        });
    }

    private static void addBlade(ClusterBuilder cluster, String router, int firstNid) {
        CrayMachines.addRouter(cluster, router);
        for (int place = 0; place < CrayMachines.NODES_PER_ARIES; place++) {
            CrayMachines.addNode(
                    cluster,
                    "nid" + String.format(Locale.ROOT, "%05d", firstNid + place),
                    "aries",
                    firstNid + place,
                    router,
                    place);
        }
    }

    private static PortName port(Matcher line, int group) {
        return new PortName(
                line.group(group).toLowerCase(Locale.ROOT),
                number(line, group + 1) * TILES_PER_ROW + number(line, group + 2) + 1);
    }

    /** Nids count through the nodes of a blade, then slots, chassis and groups. */
    private static int firstNid(Matcher line) {
        return ((number(line, 4) * CrayMachines.CHASSIS_PER_GROUP + number(line, 5)) * CrayMachines.SLOTS
                        + number(line, 6))
                * CrayMachines.NODES_PER_ARIES;
    }

    private static int number(Matcher line, int group) {
        return Integer.parseInt(line.group(group));
    }
}
