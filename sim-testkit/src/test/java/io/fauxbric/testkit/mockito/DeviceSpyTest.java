package io.fauxbric.testkit.mockito;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.doThrow;
import static org.mockito.Mockito.mockingDetails;

import io.fauxbric.core.base.Gid;
import io.fauxbric.core.trace.Verb;
import io.fauxbric.testkit.TestCluster;
import io.fauxbric.testkit.junit.WithCluster;
import io.fauxbric.verbs.Access;
import io.fauxbric.verbs.Address;
import io.fauxbric.verbs.AddressHandle;
import io.fauxbric.verbs.CompletionQueue;
import io.fauxbric.verbs.MemoryRegion;
import io.fauxbric.verbs.MemoryWindow;
import io.fauxbric.verbs.ProtectionDomain;
import io.fauxbric.verbs.QpAttributes;
import io.fauxbric.verbs.QpConfig;
import io.fauxbric.verbs.QpState;
import io.fauxbric.verbs.QpType;
import io.fauxbric.verbs.QueuePair;
import io.fauxbric.verbs.ReceiveRequest;
import io.fauxbric.verbs.SendRequest;
import io.fauxbric.verbs.SharedReceiveQueue;
import io.fauxbric.verbs.VerbsContext;
import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.Test;

class DeviceSpyTest {
    @Test
    @WithCluster
    void everyKindOfCallReachesTheMethodOfItsName(TestCluster cluster) {
        DeviceCalls spy = DeviceSpy.on(cluster, "node1/mlx5_0");
        Gid group = new Gid(0xff12L << 48, 1);

        try (VerbsContext device = cluster.node().open();
                ProtectionDomain domain = device.allocateDomain();
                CompletionQueue cq = device.createCq(4);
                MemoryRegion region = domain.register(MemorySegment.ofArray(new byte[64]), Access.READ_WRITE);
                MemoryWindow _ = domain.allocateWindow(MemoryWindow.Type.ONE);
                SharedReceiveQueue srq = domain.createSrq(4, 1);
                AddressHandle address =
                        domain.createAh(Address.lid(1, device.queryPort(1).lid()));
                QueuePair qp = domain.createQp(QpConfig.of(QpType.UD, cq))) {
            device.queryDevice();
            device.queryGid(1, 0);
            device.queryPkey(1, 0);
            cq.resize(8);
            cq.arm(false);
            srq.post(ReceiveRequest.of(1, region.slice(0, 64)));
            srq.arm(srq.limit());
            qp.modify(QpAttributes.initDatagram(1, 1));
            qp.attach(group, 0xc001);
            qp.detach(group, 0xc001);
            qp.post(ReceiveRequest.of(2, region.slice(0, 64)));
            qp.modify(QpAttributes.to(QpState.ERROR));
            qp.post(SendRequest.send(3).to(address, qp.query().state().code(), 1));
            cq.poll();
        }

        assertThat(mockingDetails(spy).getInvocations().stream()
                        .map(call -> Verb.parse(call.getMethod().getName().replaceAll("[A-Z]", "_$0")))
                        .distinct())
                .containsExactlyInAnyOrder(Verb.values());
    }

    @Test
    void aStubThatThrowsSomethingElseFailsTheTest() {
        TestCluster cluster = TestCluster.start();
        doThrow(new AssertionError("no QP was expected"))
                .when(DeviceSpy.on(cluster, "node1/mlx5_0"))
                .createQp(any());

        assertThat(cluster.node().run("ibv_rc_pingpong").status()).isNotZero();

        assertThatThrownBy(cluster::close).hasMessageContaining("no QP was expected");
    }
}
