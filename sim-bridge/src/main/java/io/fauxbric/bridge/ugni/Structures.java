package io.fauxbric.bridge.ugni;

import static io.fauxbric.gni.ReturnCode.INVALID_PARAM;
import static io.fauxbric.gni.ReturnCode.SIZE_ERROR;

import io.fauxbric.bridge.abi.GniPub;
import io.fauxbric.bridge.abi.GniPub.Descriptor;
import io.fauxbric.bridge.abi.GniPub.Handle;
import io.fauxbric.bridge.abi.GniPub.Link;
import io.fauxbric.bridge.abi.GniPub.SmsgAttr;
import io.fauxbric.bridge.abi.Struct;
import io.fauxbric.bridge.server.ProcessMemory;
import io.fauxbric.gni.Atomic;
import io.fauxbric.gni.Codes;
import io.fauxbric.gni.Endpoint;
import io.fauxbric.gni.Location;
import io.fauxbric.gni.Mailbox;
import io.fauxbric.gni.Notify;
import io.fauxbric.gni.Post;
import io.fauxbric.gni.Transfer;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** Reads a client's descriptors and mailbox attributes. */
record Structures(Session session, ProcessMemory memory) {
    /** Also what ends a list that runs in a circle. */
    private static final int MOST_LINKS = 1 << 16;

    Mailbox mailbox(long address) {
        MemorySegment attr = memory.copyIn(address, SmsgAttr.BYTES);
        int type = SmsgAttr.TYPE.get(attr);
        INVALID_PARAM.unless(
                type == GniPub.SMSG_TYPE_MBOX || type == GniPub.SMSG_TYPE_MBOX_AUTO_RETRANSMIT, "no such mailbox type");
        return new Mailbox(
                new Location(
                        SmsgAttr.BUFFER.get(attr) + Integer.toUnsignedLong(SmsgAttr.OFFSET.get(attr)),
                        Handle.get(SmsgAttr.HANDLE.of(attr))),
                Integer.toUnsignedLong(SmsgAttr.BUFFER_BYTES.get(attr)),
                SmsgAttr.CREDITS.get(attr),
                SmsgAttr.LONGEST.get(attr),
                type == GniPub.SMSG_TYPE_MBOX_AUTO_RETRANSMIT);
    }

    /** The post's id is the descriptor's address, which is what the program gets back. */
    Post post(long address, MemorySegment descriptor, boolean cqWrite) {
        Post.Type type = cqWrite ? Post.Type.CQWRITE : Codes.constant(Post.Type.class, Descriptor.TYPE.get(descriptor));
        return new Post(
                type,
                address,
                new Location(Descriptor.LOCAL.get(descriptor), Handle.get(Descriptor.LOCAL_HANDLE.of(descriptor))),
                new Location(Descriptor.REMOTE.get(descriptor), Handle.get(Descriptor.REMOTE_HANDLE.of(descriptor))),
                Descriptor.LENGTH.get(descriptor),
                new Atomic(
                        Descriptor.COMMAND.get(descriptor),
                        Descriptor.FIRST.get(descriptor),
                        Descriptor.SECOND.get(descriptor)),
                (cqWrite ? Descriptor.CQ_WRITE : Descriptor.FLAG_VALUE).get(descriptor),
                Descriptor.FLAG_ADDRESS.get(descriptor),
                Codes.bits(Notify.class, Descriptor.CQ_MODE.get(descriptor)),
                (Descriptor.DELIVERY_MODE.get(descriptor) & GniPub.DLVMODE_IN_ORDER) == GniPub.DLVMODE_IN_ORDER,
                (Descriptor.RDMA_MODE.get(descriptor) & GniPub.RDMAMODE_FENCE) != 0,
                type.isBte() ? session.handles.optionalCq(Descriptor.SOURCE_CQ.get(descriptor)) : null);
    }

    List<Transfer> links(Post.Type type, long first) {
        int bytes = type == Post.Type.AMO ? Link.AMO_BYTES : type.isGet() ? Link.GET_BYTES : Link.PUT_BYTES;
        List<Transfer> links = new ArrayList<>();
        for (long next = first; next != 0; ) {
            SIZE_ERROR.unless(links.size() < MOST_LINKS, "the chain has too many links");
            MemorySegment link = Struct.zeroed(Link.AMO_BYTES).copyFrom(memory.copyIn(next, bytes));
            links.add(new Transfer(
                    session.handles.get(Endpoint.class, Link.ENDPOINT.get(link)),
                    new Location(Link.LOCAL.get(link), Handle.get(Link.LOCAL_HANDLE.of(link))),
                    new Location(Link.REMOTE.get(link), Handle.get(Link.REMOTE_HANDLE.of(link))),
                    Link.LENGTH.get(link),
                    new Atomic(Link.COMMAND.get(link), Link.FIRST.get(link), Link.SECOND.get(link))));
            next = Link.NEXT.get(link);
        }
        return links;
    }
}
