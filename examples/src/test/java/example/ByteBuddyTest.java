package example;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.testkit.ClusterPlan;
import io.fauxbric.testkit.redirect.Redirect;
import org.junit.jupiter.api.Test;
import oshi.SystemInfo;
import oshi.hardware.CentralProcessor;
import oshi.util.GlobalConfig;

class ByteBuddyTest {
    @Test
    void oshiReportsTheNodesProcessors() throws Exception {
        GlobalConfig.set(GlobalConfig.OSHI_OS_LINUX_ALLOWUDEV, false); // libudev is C, which is not redirected.

        ClusterPlan.parse("nodes: {big: {machine: {packages: 2, numa_per_package: 2, cores_per_numa: 12}}}")
                .run(cluster -> {
                    Redirect.to(cluster.node("big"));

                    CentralProcessor cpu = new SystemInfo().getHardware().getProcessor();

                    assertThat(cpu.getPhysicalPackageCount()).isEqualTo(2);
                    assertThat(cpu.getLogicalProcessorCount()).isEqualTo(96);
                    assertThat(cpu.getLogicalProcessors())
                            .extracting(CentralProcessor.LogicalProcessor::getNumaNode)
                            .containsOnly(0, 1, 2, 3);
                });
    }
}
