package example;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.anyInt;
import static org.mockito.Mockito.doThrow;
import static org.mockito.Mockito.times;
import static org.mockito.Mockito.verify;

import io.fauxbric.core.base.Errno;
import io.fauxbric.testkit.TestCluster;
import io.fauxbric.testkit.junit.WithCluster;
import io.fauxbric.testkit.mockito.DeviceCalls;
import io.fauxbric.testkit.mockito.DeviceSpy;
import org.junit.jupiter.api.Test;

@WithCluster
class MockitoTest {
    @Test
    void verifiesTheCallsOfACProgram(TestCluster cluster) {
        DeviceCalls device = DeviceSpy.on(cluster, "node1/mlx5_0");

        cluster.node("node2").start("ibv_rc_pingpong", "--iters=10").awaitListening();
        cluster.node("node1").run("ibv_rc_pingpong", "--iters=10", "node2").assertSuccess();

        verify(device, times(10)).postSend(anyInt(), any());
        verify(device, times(500)).postRecv(anyInt(), any());
        verify(device).deregMr();
    }

    @Test
    void stubsOneCallToFail(TestCluster cluster) {
        DeviceCalls device = DeviceSpy.on(cluster, "node1/mlx5_0");
        doThrow(Errno.ENOMEM.because("stubbed")).when(device).createQp(any());

        assertThat(cluster.node("node1").run("ibv_rc_pingpong").stderr()).contains("Couldn't create QP");
        verify(device).allocPd();
    }
}
