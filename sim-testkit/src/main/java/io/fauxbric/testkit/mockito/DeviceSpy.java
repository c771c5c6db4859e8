package io.fauxbric.testkit.mockito;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.fauxbric.core.Cluster;
import io.fauxbric.core.ClusterLock;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.ErrnoException;
import io.fauxbric.core.base.Gid;
import io.fauxbric.core.fault.DeviceCall;
import io.fauxbric.core.trace.Verb;
import io.fauxbric.testkit.TestCluster;
import io.fauxbric.verbs.Access;
import io.fauxbric.verbs.Address;
import io.fauxbric.verbs.MemoryWindow;
import io.fauxbric.verbs.QpAttributes;
import io.fauxbric.verbs.QpConfig;
import io.fauxbric.verbs.ReceiveRequest;
import io.fauxbric.verbs.SendRequest;
import io.fauxbric.verbs.device.Calls;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.stream.Collectors;
import org.mockito.MockMakers;
import org.mockito.Mockito;

/** Makes spies. Stub one before the program that it watches starts, as Mockito cannot stub a mock that is in use. */
public final class DeviceSpy {
    private DeviceSpy() {}

    /** A Mockito mock that is called for each call on an adapter, named as {@code node1/mlx5_0}, from now on. */
    public static DeviceCalls on(TestCluster cluster, String adapter) {
        DeviceCalls spy = Mockito.mock(
                DeviceCalls.class, Mockito.withSettings().name(adapter).mockMaker(MockMakers.PROXY));
        Runnable stop = cluster.inspect(model -> model.faults()
                .of(model.adapter(adapter))
                .before(EnumSet.allOf(Verb.class), call -> {
                    try {
                        forward(call, spy).run();
                    } catch (ErrnoException e) {
                        throw e;
                    } catch (RuntimeException | AssertionError e) {
                        // This may be the server's thread, where nobody would see it.
                        cluster.failLater(e);
                        throw Errno.EIO.because("a stub threw " + e);
                    }
                }));
        ClusterLock lock = cluster.inspect(Cluster::lock);
        cluster.onClose(() -> lock.run(stop));
        return spy;
    }

    private static Runnable forward(DeviceCall call, DeviceCalls spy) {
        return switch (call.verb()) {
            case OPEN_DEVICE -> spy::openDevice;
            case CLOSE_DEVICE -> spy::closeDevice;
            case QUERY_DEVICE -> spy::queryDevice;
            case QUERY_PORT -> () -> spy.queryPort(call.argument(Integer.class));
            case QUERY_GID -> () -> spy.queryGid(slot(call).port(), slot(call).index());
            case QUERY_PKEY -> () -> spy.queryPkey(slot(call).port(), slot(call).index());
            case ALLOC_PD -> spy::allocPd;
            case DEALLOC_PD -> spy::deallocPd;
            case REG_MR -> () -> register(call.argument(Calls.Registration.class), spy);
            case DEREG_MR -> spy::deregMr;
            case ALLOC_MW -> () -> spy.allocMw(call.argument(MemoryWindow.Type.class));
            case DEALLOC_MW -> spy::deallocMw;
            case CREATE_CQ -> () -> spy.createCq(call.argument(Integer.class));
            case RESIZE_CQ -> () -> spy.resizeCq(call.argument(Integer.class));
            case DESTROY_CQ -> spy::destroyCq;
            case REQ_NOTIFY_CQ -> () -> spy.reqNotifyCq(call.argument(Boolean.class));
            case POLL_CQ -> spy::pollCq;
            case CREATE_QP -> () -> spy.createQp(call.argument(QpConfig.class));
            case MODIFY_QP -> () -> spy.modifyQp(call.qp(), call.argument(QpAttributes.class));
            case QUERY_QP -> () -> spy.queryQp(call.qp());
            case DESTROY_QP -> () -> spy.destroyQp(call.qp());
            case POST_SEND -> () -> spy.postSend(call.qp(), detached(call.argument(SendRequest.class)));
            case POST_RECV -> () -> spy.postRecv(call.qp(), call.argument(ReceiveRequest.class));
            case CREATE_SRQ -> () -> spy.createSrq(call.argument(Integer.class));
            case MODIFY_SRQ -> () -> spy.modifySrq(call.argument(Integer.class));
            case QUERY_SRQ -> spy::querySrq;
            case DESTROY_SRQ -> spy::destroySrq;
            case POST_SRQ_RECV -> () -> spy.postSrqRecv(call.argument(ReceiveRequest.class));
            case CREATE_AH -> () -> spy.createAh(call.argument(Address.class));
            case DESTROY_AH -> spy::destroyAh;
            case ATTACH_MCAST -> () -> spy.attachMcast(call.qp(), call.argument(Gid.class));
            case DETACH_MCAST -> () -> spy.detachMcast(call.qp(), call.argument(Gid.class));
        };
    }

    private static Calls.Slot slot(DeviceCall call) {
        return call.argument(Calls.Slot.class);
    }

    private static void register(Calls.Registration asked, DeviceCalls spy) {
        spy.regMr(
                asked.bytes(),
                Arrays.stream(Access.values())
                        .filter(access -> access.in(asked.accessFlags()))
                        .collect(Collectors.toUnmodifiableSet()));
    }

    /** Inline data lies in the program's queue, which is gone by the time that a test verifies. */
    private static SendRequest detached(SendRequest request) {
        MemorySegment inline = request.inline();
        return inline == null ? request : request.withInline(MemorySegment.ofArray(inline.toArray(JAVA_BYTE)));
    }
}
