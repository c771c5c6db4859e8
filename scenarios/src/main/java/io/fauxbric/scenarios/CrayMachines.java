package io.fauxbric.scenarios;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.base.Numbers;
import io.fauxbric.core.catalogue.AdapterModel;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.catalogue.Protocol;
import io.fauxbric.core.spec.AdapterBuilder;
import io.fauxbric.core.spec.ClusterBuilder;
import io.fauxbric.core.spec.PortName;
import io.fauxbric.scenarios.shape.Shape;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Generates Cray machines. Routers and nodes have Cray's component names, and one cable stands for each bundle of tiles. */
final class CrayMachines {
    private static final int MOST_NODES = 40_000;
    private static final int ROUTER_PORTS = 48;
    static final int NODES_PER_ARIES = 4;
    static final int SLOTS = 16;
    static final int CHASSIS_PER_GROUP = 6;

    /** The NICs hang on the last row of a router's tiles, two tiles each. */
    private static final int FIRST_NIC_PORT = 41;

    private static final int ROUTERS_PER_GROUP = SLOTS * CHASSIS_PER_GROUP;
    private static final int CHASSIS_PER_CABINET = 3;
    private static final int FIRST_BLACK_PORT = SLOTS + 1;
    private static final int FIRST_BLUE_PORT = FIRST_BLACK_PORT + CHASSIS_PER_GROUP;
    private static final int XE_SLOTS = 8;
    private static final int MOST_Z = XE_SLOTS * CHASSIS_PER_CABINET;
    private static final Pattern SHAPE = Pattern.compile("(?i)(\\d+)x(\\d+)x(\\d+)");

    private CrayMachines() {}

    /** The arguments are the size and the NIC's model. */
    static void shaped(ClusterBuilder cluster, Shape shape, List<String> arguments) {
        String model = arguments.size() == 2 ? arguments.getLast() : "";
        if (shape == Shape.DRAGONFLY && model.equalsIgnoreCase("aries")) {
            xc(cluster, Numbers.inRange(arguments.getFirst(), 1, MOST_NODES));
        } else if (shape == Shape.TORUS && model.equalsIgnoreCase("gemini")) {
            xe(cluster, arguments.getFirst());
        } else {
            throw new InputException("a Cray is dragonfly:NODES:aries or torus:XxYxZ:gemini, with no other option");
        }
    }

    static void smallest(ClusterBuilder cluster, AdapterModel model, int nodes) {
        if (model.get(Attributes.PROTOCOL) == Protocol.ARIES) {
            xc(cluster, nodes);
        } else {
            int routers = Math.ceilDiv(nodes, 2);
            int z = Math.min(routers, MOST_Z);
            int y = (int) Math.ceil(Math.sqrt(Math.ceilDiv(routers, z)));
            xe(cluster, Math.ceilDiv(routers, y * z), y, z, nodes);
        }
    }

    /** Green links join a chassis' routers, black ones a slot's across a group, and one blue one each two groups. */
    private static void xc(ClusterBuilder cluster, int nodes) {
        int groups = Math.ceilDiv(nodes, NODES_PER_ARIES * ROUTERS_PER_GROUP);
        int routers = groups == 1 ? Math.ceilDiv(nodes, NODES_PER_ARIES) : groups * ROUTERS_PER_GROUP;
        List<String> names = IntStream.range(0, routers)
                .mapToObj(router -> "c" + router / SLOTS / CHASSIS_PER_CABINET + "-0c"
                        + router / SLOTS % CHASSIS_PER_CABINET + "s" + router % SLOTS + "a0")
                .toList();
        for (int router = 0; router < routers; router++) {
            addRouter(cluster, names.get(router));
            int slot = router % SLOTS;
            int chassis = router / SLOTS % CHASSIS_PER_GROUP;
            for (int other = 0; other < slot; other++) {
                cluster.cable(
                        new PortName(names.get(router), 1 + other),
                        new PortName(names.get(router - slot + other), 1 + slot));
            }
            for (int other = 0; other < chassis; other++) {
                cluster.cable(
                        new PortName(names.get(router), FIRST_BLACK_PORT + other),
                        new PortName(names.get(router - (chassis - other) * SLOTS), FIRST_BLACK_PORT + chassis));
            }
        }
        for (int group = 0; group < groups; group++) {
            for (int other = 0; other < group; other++) {
                cluster.cable(bluePort(names, group, other), bluePort(names, other, group));
            }
        }
        for (int nid = 0; nid < nodes; nid++) {
            addNode(cluster, "node" + (nid + 1), "aries", nid, names.get(nid / NODES_PER_ARIES), nid % NODES_PER_ARIES);
        }
    }

    private static PortName bluePort(List<String> routers, int group, int toward) {
        return new PortName(
                routers.get(group * ROUTERS_PER_GROUP + toward % ROUTERS_PER_GROUP),
                FIRST_BLUE_PORT + toward / ROUTERS_PER_GROUP);
    }

    private static void xe(ClusterBuilder cluster, String shape) {
        Matcher sizes = SHAPE.matcher(shape);
        if (!sizes.matches()) {
            throw new InputException("'" + shape + "' is not a shape, such as 17x8x24");
        }
        int x = Numbers.inRange(sizes.group(1), 1, MOST_NODES);
        int y = Numbers.inRange(sizes.group(2), 1, MOST_NODES);
        int z = Numbers.inRange(sizes.group(3), 1, MOST_Z);
        if (2L * x * y * z > MOST_NODES) {
            throw new InputException("a machine has at most " + MOST_NODES + " nodes");
        }
        xe(cluster, x, y, z, 2 * x * y * z);
    }

    /** X counts cabinets, Y the two routers of a blade and then rows, and Z the blades of a cabinet. */
    private static void xe(ClusterBuilder cluster, int sizeX, int sizeY, int sizeZ, int nodes) {
        List<String> names = IntStream.range(0, sizeX * sizeY * sizeZ)
                .mapToObj(router -> {
                    int z = router % sizeZ;
                    int y = router / sizeZ % sizeY;
                    return "c" + router / sizeZ / sizeY + "-" + y / 2 + "c" + z / XE_SLOTS + "s" + z % XE_SLOTS + "g"
                            + y % 2;
                })
                .toList();
        names.forEach(name -> addRouter(cluster, name));
        int[] sizes = {sizeX, sizeY, sizeZ};
        int[] strides = {sizeY * sizeZ, sizeZ, 1};
        for (int axis = 0; axis < sizes.length; axis++) {
            for (int router = 0; sizes[axis] > 1 && router < names.size(); router++) {
                int place = router / strides[axis] % sizes[axis];
                int next = router + ((place + 1) % sizes[axis] - place) * strides[axis];
                cluster.cable(
                        new PortName(names.get(router), 2 * axis + 1), new PortName(names.get(next), 2 * axis + 2));
            }
        }
        for (int nid = 0; nid < nodes; nid++) {
            addNode(
                    cluster,
                    "node" + (nid + 1),
                    "gemini",
                    nid,
                    names.get(nid / 2),
                    nid / 2 / sizeZ % sizeY % 2 * 2 + nid % 2);
        }
    }

    static void addRouter(ClusterBuilder cluster, String name) {
        cluster.addSwitch(name, LinkLayer.UNSPECIFIED, ROUTER_PORTS);
    }

    /** {@code place} is the node's number on its blade, whose name is the router's less the last two characters. */
    static void addNode(ClusterBuilder cluster, String name, String modelName, int nid, String router, int place) {
        AdapterModel model = Catalogue.adapter(modelName);
        AdapterBuilder nic = cluster.node(name)
                .adapter(model)
                .nodeGuid((long) model.get(Attributes.OUI) << 40 | nid)
                .description(router.substring(0, router.length() - 2) + "n" + place);
        cluster.cable(new PortName(name + "/" + nic.name(), 1), new PortName(router, FIRST_NIC_PORT + 2 * place));
    }
}
