package io.fauxbric.subnet;

import io.fauxbric.core.EndPort;
import io.fauxbric.core.Fabric;
import io.fauxbric.subnet.wire.ClassPortInfo;
import io.fauxbric.subnet.wire.Mad;
import io.fauxbric.subnet.wire.Sa;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The built-in subnet manager's subnet administrator (IBA 15). It answers about the asker's own subnet. */
final class Administrator {
    /** Joins, and the capability mask as a filter. */
    private static final int CAPABILITIES = 1 << 9 | 1 << 13;

    /** The paths between all pairs of ports soon pass this. */
    private static final int MAX_TABLE_BYTES = 16 << 20;

    private final InventoryRecords inventory;
    private final PathRecords paths;
    private final MemberRecords members;

    Administrator(Fabric fabric, SubnetAgent agent) {
        this.inventory = new InventoryRecords(fabric, agent);
        this.paths = new PathRecords(fabric);
        this.members = new MemberRecords(fabric.manager().groups());
    }

    byte[] answer(EndPort asker, byte[] mad) {
        byte[] request = Arrays.copyOf(mad, Mad.BYTES);
        Arrays.fill(request, Mad.HEADER_BYTES, Mad.RMPP_HEADER_BYTES, (byte) 0);
        Query query = new Query(asker, request);
        int attribute = Mad.ATTRIBUTE.get(request);
        try {
            if (Mad.CLASS_VERSION.get(request) != Sa.CLASS_VERSION) {
                throw new Refusal(Mad.BAD_VERSION);
            }
            int method = Mad.METHOD.get(request);
            return switch (method) {
                case Mad.GET ->
                    single(request, only(find(attribute, query, 1).limit(2).toList()));
                case Mad.GET_TABLE -> table(request, find(attribute, query, Integer.MAX_VALUE));
                case Mad.SET, Mad.DELETE -> {
                    if (attribute != Sa.MEMBER) {
                        throw new Refusal(Mad.BAD_ATTRIBUTE);
                    }
                    yield single(request, method == Mad.SET ? members.join(query) : members.leave(query));
                }
                default -> throw new Refusal(Mad.BAD_METHOD);
            };
        } catch (Refusal refusal) {
            return Mad.response(request, refusal.status);
        }
    }

    /** Answers a subnet management packet that asks about the manager, which takes no orders. */
    byte[] answerSmInfo(EndPort asker, byte[] request) {
        byte[] response = Mad.response(request, Mad.METHOD.get(request) == Mad.GET ? 0 : Mad.BAD_ATTRIBUTE);
        Mad.SMP_DATA.setBytes(response, inventory.smInfo(asker));
        return response;
    }

    private Stream<byte[]> find(int attribute, Query query, int pathsPerPair) {
        return switch (attribute) {
            case Mad.CLASS_PORT_INFO -> Stream.of(ClassPortInfo.of(Sa.CLASS_VERSION, CAPABILITIES));
            case Sa.PATH -> paths.find(query, pathsPerPair);
            case Sa.MEMBER -> members.find(query);
            // Nobody can register either.
            case Sa.SERVICE, Sa.INFORM_INFO -> Stream.empty();
            default -> inventory.find(attribute, query);
        };
    }

    private static byte[] only(List<byte[]> records) {
        if (records.size() != 1) {
            throw new Refusal(records.isEmpty() ? Sa.NO_RECORDS : Sa.TOO_MANY_RECORDS);
        }
        return records.getFirst();
    }

    private static byte[] single(byte[] request, byte[] record) {
        byte[] response = Mad.response(request, 0);
        Sa.ATTRIBUTE_OFFSET.set(response, record.length / Long.BYTES);
        Sa.DATA.setBytes(response, Arrays.copyOf(record, Mad.BYTES));
        return response;
    }

    private static byte[] table(byte[] request, Stream<byte[]> records) {
        byte[] header = Arrays.copyOf(Mad.response(request, 0), Mad.dataOffset(Mad.CLASS_ADMINISTRATION));
        Sa.ATTRIBUTE_OFFSET.set(header, 0);
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        records.forEach(record -> {
            if (body.size() > MAX_TABLE_BYTES) {
                throw new Refusal(Sa.NO_RESOURCES);
            }
            Sa.ATTRIBUTE_OFFSET.set(header, record.length / Long.BYTES);
            body.writeBytes(record);
        });
        return Rmpp.frame(ByteBuffer.allocate(header.length + body.size())
                .put(header)
                .put(body.toByteArray())
                .array());
    }
}
