package io.fauxbric.checks.libugni;

import static io.fauxbric.gni.ReturnCode.NOT_DONE;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.fauxbric.bridge.abi.GniPub;
import io.fauxbric.bridge.abi.GniPub.Descriptor;
import io.fauxbric.bridge.abi.GniPub.Link;
import io.fauxbric.bridge.abi.GniPub.SmsgAttr;
import io.fauxbric.gni.Codes;
import io.fauxbric.gni.Datagram;
import io.fauxbric.gni.Endpoint;
import io.fauxbric.gni.Mailbox;
import io.fauxbric.gni.Message;
import io.fauxbric.gni.Peer;
import io.fauxbric.gni.Post;
import io.fauxbric.gni.Transfer;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

final class NativeEndpoint implements Endpoint {
    private final NativeNic nic;
    private final Library library;
    private final long handle;

    /** The bytes that the last datagram offered, and the room for its answer. */
    private List<MemorySegment> datagram = List.of(Library.struct(0));

    NativeEndpoint(NativeNic nic, long handle) {
        this.nic = nic;
        this.library = nic.library();
        this.handle = handle;
    }

    @Override
    public void bind(Peer peer) {
        library.run("GNI_EpBind", handle, peer.nicAddress(), peer.instance());
    }

    @Override
    public void unbind() {
        library.run("GNI_EpUnbind", handle);
    }

    @Override
    public void setEventData(int local, int remote) {
        library.run("GNI_EpSetEventData", handle, local, remote);
    }

    @Override
    public void post(Post post) {
        submit(
                post.type().isBte()
                        ? "GNI_PostRdma"
                        : post.type() == Post.Type.CQWRITE ? "GNI_PostCqWrite" : "GNI_PostFma",
                post,
                List.of());
    }

    @Override
    public void postChain(Post head, List<Transfer> links) {
        submit("GNI_CtPostFma", head, links);
    }

    private void submit(String function, Post post, List<Transfer> links) {
        List<MemorySegment> list = Stream.concat(
                        Stream.of(descriptor(post)), links.stream().map(NativeEndpoint::link))
                .toList();
        for (int i = 1; i < list.size(); i++) {
            Link.NEXT.set(list.get(i - 1), list.get(i).address());
        }
        nic.posted().put(list.getFirst().address(), list);
        library.run(function, handle, list.getFirst());
    }

    private static MemorySegment descriptor(Post post) {
        MemorySegment struct = Library.struct(Descriptor.BYTES);
        Descriptor.POST_ID.set(struct, post.id());
        Descriptor.TYPE.set(struct, Codes.of(post.type()));
        Descriptor.CQ_MODE.set(struct, Codes.mask(post.events()));
        Descriptor.DELIVERY_MODE.set(struct, post.inOrder() ? GniPub.DLVMODE_IN_ORDER : 0);
        Descriptor.LOCAL.set(struct, post.local().address());
        GniPub.Handle.set(Descriptor.LOCAL_HANDLE.of(struct), post.local().handle());
        Descriptor.REMOTE.set(struct, post.remote().address());
        GniPub.Handle.set(Descriptor.REMOTE_HANDLE.of(struct), post.remote().handle());
        Descriptor.LENGTH.set(struct, post.bytes());
        Descriptor.RDMA_MODE.set(struct, post.fence() ? GniPub.RDMAMODE_FENCE : 0);
        Descriptor.SOURCE_CQ.set(struct, NativeCq.handleOf(post.completions()));
        Descriptor.FLAG_VALUE.set(struct, post.value());
        Descriptor.FLAG_ADDRESS.set(struct, post.flagAddress());
        Descriptor.COMMAND.set(struct, post.atomic().command());
        Descriptor.FIRST.set(struct, post.atomic().first());
        Descriptor.SECOND.set(struct, post.atomic().second());
        Descriptor.CQ_WRITE.set(struct, post.value());
        return struct;
    }

    private static MemorySegment link(Transfer transfer) {
        MemorySegment struct = Library.struct(Link.AMO_BYTES);
        Link.ENDPOINT.set(struct, ((NativeEndpoint) transfer.endpoint()).handle);
        Link.LENGTH.set(struct, transfer.bytes());
        Link.REMOTE.set(struct, transfer.remote().address());
        GniPub.Handle.set(Link.REMOTE_HANDLE.of(struct), transfer.remote().handle());
        Link.LOCAL.set(struct, transfer.local().address());
        GniPub.Handle.set(Link.LOCAL_HANDLE.of(struct), transfer.local().handle());
        Link.COMMAND.set(struct, transfer.atomic().command());
        Link.FIRST.set(struct, transfer.atomic().first());
        Link.SECOND.set(struct, transfer.atomic().second());
        return struct;
    }

    @Override
    public void postDatagram(long id, byte[] data, int capacity) {
        List<MemorySegment> buffers = List.of(Library.copy(data), Library.struct(capacity));
        library.run("GNI_EpPostDataWId", handle, buffers.getFirst(), data.length, buffers.getLast(), capacity, id);
        datagram = buffers;
    }

    /** The library does not say how many bytes came, so the data is as long as the capacity. */
    @Override
    public Datagram testDatagram(long id) {
        MemorySegment state = Library.word();
        MemorySegment address = Library.word();
        int instance = (int) library.get("GNI_EpPostDataTestById", handle, id, state, address);
        return new Datagram(
                Codes.constant(Datagram.State.class, state.get(JAVA_INT, 0)),
                new Peer(address.get(JAVA_INT, 0), instance),
                datagram.getLast().toArray(JAVA_BYTE));
    }

    @Override
    public void cancelDatagram() {
        library.run("GNI_EpPostDataCancel", handle);
    }

    @Override
    public void openMailboxes(Mailbox own, Mailbox peers) {
        library.run("GNI_SmsgInit", handle, attributes(own), attributes(peers));
    }

    static MemorySegment attributes(Mailbox mailbox) {
        MemorySegment struct = Library.struct(SmsgAttr.BYTES);
        SmsgAttr.TYPE.set(
                struct, mailbox.retransmits() ? GniPub.SMSG_TYPE_MBOX_AUTO_RETRANSMIT : GniPub.SMSG_TYPE_MBOX);
        SmsgAttr.BUFFER.set(struct, mailbox.start().address());
        SmsgAttr.BUFFER_BYTES.set(struct, (int) mailbox.bytes());
        GniPub.Handle.set(SmsgAttr.HANDLE.of(struct), mailbox.start().handle());
        SmsgAttr.CREDITS.set(struct, mailbox.credits());
        SmsgAttr.LONGEST.set(struct, mailbox.longestMessage());
        return struct;
    }

    @Override
    public boolean send(byte[] message, int id, int tag) {
        return library.call(
                        "GNI_SmsgSendWTag",
                        Set.of(NOT_DONE),
                        handle,
                        Library.copy(message),
                        message.length,
                        0,
                        0,
                        id,
                        tag)
                != NOT_DONE;
    }

    @Override
    public Optional<Message> nextMessage(int tag) {
        MemorySegment address = Library.word();
        MemorySegment found = Library.copy(new byte[] {(byte) tag});
        return library.call("GNI_SmsgGetNextWTag", Set.of(NOT_DONE), handle, address, found) == NOT_DONE
                ? Optional.empty()
                : Optional.of(new Message(Byte.toUnsignedInt(found.get(JAVA_BYTE, 0)), address.get(JAVA_LONG, 0)));
    }

    @Override
    public void releaseMessage() {
        library.run("GNI_SmsgRelease", handle);
    }

    @Override
    public void close() {
        library.run("GNI_EpDestroy", handle);
    }
}
