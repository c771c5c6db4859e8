package io.fauxbric.checks.libibverbs;

import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.Gid;
import io.fauxbric.verbs.QpAttributes;
import io.fauxbric.verbs.QpCapacity;
import io.fauxbric.verbs.QpType;
import io.fauxbric.verbs.QueuePair;
import io.fauxbric.verbs.ReceiveRequest;
import io.fauxbric.verbs.SendRequest;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** {@code ibv_qp}. */
final class NativeQp extends Handle implements QueuePair {
    private record Group(Gid gid, int lid) {}

    private final QpType type;
    private final QpCapacity capacity;
    private final int number;
    private final Set<Group> groups = ConcurrentHashMap.newKeySet();

    NativeQp(NativeContext context, long pointer, QpType type, QpCapacity capacity) {
        super(context, pointer, context.function("ibv_destroy_qp"));
        this.type = type;
        this.capacity = capacity;
        number = Layouts.Fields.QP_NUM.get(fields());
    }

    @Override
    public int number() {
        return number;
    }

    @Override
    public QpCapacity capacity() {
        return capacity;
    }

    @Override
    public void modify(QpAttributes attributes) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment attr = Native.struct(arena, Layouts.QpAttr.BYTES);
            Attrs.write(attributes, attr);
            context.function("ibv_modify_qp").run(pointer(), attr.address(), attributes.mask());
        }
    }

    @Override
    public QpAttributes query() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment attr = Native.struct(arena, Layouts.QpAttr.BYTES + Layouts.QpInitAttr.BYTES);
            context.function("ibv_query_qp")
                    .run(pointer(), attr.address(), Attrs.QUERY_MASK, attr.address() + Layouts.QpAttr.BYTES);
            return Attrs.readQp(attr);
        }
    }

    @Override
    public void post(SendRequest request) {
        // Providers follow the address handle's pointer without looking at it.
        if (type == QpType.UD && request.destination() == null) {
            throw Errno.EINVAL.because("a request on a UD queue pair needs a destination");
        }
        Requests.post(this, request, type == QpType.UD);
    }

    @Override
    public void post(ReceiveRequest request) {
        Requests.post(context.operation("ibv_post_recv", Layouts.Context.POST_RECV), this, request);
    }

    @Override
    public void attach(Gid group, int lid) {
        multicast("ibv_attach_mcast", group, lid);
        groups.add(new Group(group, lid));
    }

    @Override
    public void detach(Gid group, int lid) {
        multicast("ibv_detach_mcast", group, lid);
        groups.remove(new Group(group, lid));
    }

    void leaveGroups() {
        groups.forEach(group -> detach(group.gid(), group.lid()));
    }

    private void multicast(String function, Gid group, int lid) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment gid = Native.struct(arena, Gid.BYTES).copyFrom(MemorySegment.ofArray(group.bytes()));
            context.function(function).run(pointer(), gid.address(), lid & 0xffff);
        }
    }
}
