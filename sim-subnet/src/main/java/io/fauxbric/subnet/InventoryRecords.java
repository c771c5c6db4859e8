package io.fauxbric.subnet;

import io.fauxbric.core.EndPort;
import io.fauxbric.core.Fabric;
import io.fauxbric.core.ForwardingTables;
import io.fauxbric.core.Header;
import io.fauxbric.core.ManagementPort;
import io.fauxbric.core.Port;
import io.fauxbric.core.Switch;
import io.fauxbric.subnet.wire.Field;
import io.fauxbric.subnet.wire.Mad;
import io.fauxbric.subnet.wire.Sa;
import io.fauxbric.subnet.wire.Smp;
import io.fauxbric.subnet.wire.Smp.PortInfo;
import io.fauxbric.subnet.wire.Smp.SmInfo;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The administrator's records of nodes, ports, links and tables: what the agents would say, under a LID. */
final class InventoryRecords {
    private final Fabric fabric;
    private final SubnetAgent agent;
    private long smInfosGiven;

    InventoryRecords(Fabric fabric, SubnetAgent agent) {
        this.fabric = fabric;
        this.agent = agent;
    }

    Stream<byte[]> find(int attribute, Query query) {
        // Every record here starts with a LID, and any of a port's LIDs names the port.
        int lid = query.names(0) ? Sa.LID.get(query.record) : 0;
        Stream<EndPort> ends = fabric.subnetOf(query.asker).stream()
                .filter(end -> lid == 0 || end.hasLid(lid))
                .sorted(Comparator.comparingInt(EndPort::lid));
        Query rest = query.without(0);
        return switch (attribute) {
            case Sa.NODE -> matching(rest, Sa.NODE_COMPONENTS, ends.map(InventoryRecords::node));
            case Sa.PORT_INFO -> portInfos(rest, ends);
            case Sa.LINK ->
                matching(
                        rest,
                        Sa.LINK_COMPONENTS,
                        ends.flatMap(Ports::of)
                                .filter(port -> port.number() > 0 && port.hasLink())
                                .map(InventoryRecords::link));
            case Sa.SWITCH_INFO ->
                switches(ends)
                        .map(each ->
                                record(each.managementPort(), Sa.SWITCH_INFO_BODY, agent.switches.info(each, null)));
            case Sa.LINEAR_FORWARDING ->
                matching(rest, Sa.BLOCK_COMPONENTS, switches(ends).flatMap(InventoryRecords::routes));
            case Sa.PKEY_TABLE ->
                matching(rest, Sa.BLOCK_COMPONENTS, ends.flatMap(Ports::of).flatMap(InventoryRecords::pkeys));
            case Sa.SL_TO_VL ->
                matching(rest, Sa.PORT_PAIR_COMPONENTS, ends.flatMap(Ports::of).flatMap(InventoryRecords::lanes));
            case Sa.SM_INFO ->
                ends.filter(InventoryRecords::isManager).map(end -> record(end, Sa.SM_INFO_BODY, smInfo(end)));
            default -> throw new Refusal(Mad.BAD_ATTRIBUTE);
        };
    }

    /** The manager goes by the GUID of the port that has the SM LID. */
    byte[] smInfo(EndPort asker) {
        EndPort home = fabric.route(asker, Header.management(asker.smLid())).end();
        byte[] info = new byte[Smp.BYTES];
        SmInfo.GUID.set(info, home == null ? 0 : home.guid());
        SmInfo.ACTIVITY.set(info, ++smInfosGiven);
        SmInfo.STATE.set(info, SmInfo.MASTER);
        return info;
    }

    private static boolean isManager(EndPort port) {
        return port.hasLid(port.smLid());
    }

    private static Stream<byte[]> matching(Query query, List<Field> components, Stream<byte[]> records) {
        return records.filter(record -> query.matches(components, record));
    }

    private static Stream<Switch> switches(Stream<EndPort> ends) {
        return ends.filter(ManagementPort.class::isInstance).map(end -> (Switch) end.device());
    }

    private static byte[] record(Port port, Field body, byte[] attribute) {
        byte[] record = Sa.recordUpTo(body);
        Sa.LID.set(record, Ports.end(port).lid());
        body.setBytes(record, attribute);
        return record;
    }

    private static byte[] node(EndPort end) {
        byte[] record = record(end, Sa.NODE_DESCRIPTION, SubnetAgent.description(end));
        Sa.NODE_INFO.setBytes(record, SubnetAgent.nodeInfo(end, end));
        return record;
    }

    private Stream<byte[]> portInfos(Query query, Stream<EndPort> ends) {
        Field capabilities = PortInfo.CAPABILITY_MASK.within(Sa.PORT_INFO_BODY);
        long wanted = query.names(Sa.CAPABILITY_COMPONENT) ? capabilities.getLong(query.record) : 0;
        Stream<byte[]> records = ends.flatMap(Ports::of).map(port -> {
            byte[] info = agent.portInfos.access(port, port, null);
            PortInfo.M_KEY.set(info, 0);
            if (port instanceof EndPort end && isManager(end)) {
                PortInfo.CAPABILITY_MASK.set(info, end.capabilityMask() | EndPort.IS_SM);
            }
            byte[] record = record(port, Sa.PORT_INFO_BODY, info);
            Sa.PORT.set(record, port.number());
            return record;
        });
        return matching(query.without(Sa.CAPABILITY_COMPONENT), Sa.PORT_INFO_COMPONENTS, records)
                .filter(record -> (capabilities.getLong(record) & wanted) == wanted);
    }

    private static byte[] link(Port from) {
        Port to = Objects.requireNonNull(from.peer());
        byte[] record = Sa.recordUpTo(Sa.TO_LID);
        Sa.LID.set(record, Ports.end(from).lid());
        Sa.PORT.set(record, from.number());
        Sa.SECOND_PORT.set(record, to.number());
        Sa.TO_LID.set(record, Ports.end(to).lid());
        return record;
    }

    private static Stream<byte[]> routes(Switch owner) {
        return IntStream.rangeClosed(0, owner.tables().top() / ForwardingTables.UNICAST_BLOCK)
                .mapToObj(block -> {
                    byte[] record = record(
                            owner.managementPort(), Sa.TABLE_BLOCK, SwitchAttributes.unicast(owner, block, null));
                    Sa.BLOCK.set(record, block);
                    return record;
                });
    }

    private static Stream<byte[]> pkeys(Port port) {
        return IntStream.range(0, Math.ceilDiv(port.pkeyTableLength(), Smp.BLOCK_ENTRIES))
                .mapToObj(block -> {
                    byte[] record = record(
                            port, Sa.TABLE_BLOCK, PortTables.pkeys(Ports.end(port), port.number() << 16 | block, null));
                    Sa.BLOCK.set(record, block);
                    Sa.PKEY_PORT.set(record, port.number());
                    return record;
                });
    }

    private static Stream<byte[]> lanes(Port output) {
        EndPort end = Ports.end(output);
        return IntStream.rangeClosed(0, end instanceof ManagementPort ? Ports.count(end.device()) : 0)
                .mapToObj(input -> {
                    byte[] record =
                            record(output, Sa.SL_TO_VL_BODY, PortTables.lanes(end, input << 8 | output.number(), null));
                    Sa.PORT.set(record, input);
                    Sa.SECOND_PORT.set(record, output.number());
                    return record;
                });
    }
}
