package io.fauxbric.bridge.netlink;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.bridge.abi.Netlink;
import io.fauxbric.bridge.abi.Nldev;
import io.fauxbric.bridge.abi.Rtnetlink;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.Node;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.ErrnoException;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.spec.ClusterSpec;
import java.lang.foreign.MemorySegment;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class RequestTest {
    private static final int TYPE = Netlink.NLMSG_MIN_TYPE;

    @Property(seed = "1", tries = 200)
    void attributesComeBackAsTheyWereWritten(@ForAll @Size(max = 40) byte[] bytes, @ForAll int number) {
        byte[] encoded = new Message(TYPE).bytes(1, bytes).u32(2, number).encode(0, 0, 0);
        Request.Fields fields = Request.split(encoded).getFirst().attributes(0);
        assertThat(fields.bytes(1)).contains(bytes);
        assertThat(fields.u32(2)).contains(number);
    }

    @Property(seed = "1", tries = 2000, edgeCases = EdgeCasesMode.NONE)
    void aDamagedRequestGetsAnAnswerOrAnErrno(
            @ForAll("commands") int type,
            @ForAll @Size(max = 16) byte[] structure,
            @ForAll @IntRange(max = 8) int attribute,
            @ForAll @Size(max = 17) byte[] value) {
        Node node = new Cluster(ClusterSpec.pair(Catalogue.adapter(Catalogue.DEFAULT_ADAPTER))).defaultNode();
        Family family = type < Nldev.TYPE_BASE ? new RouteFamily() : new RdmaFamily();
        Request request = Request.split(new Message(type)
                        .append(MemorySegment.ofArray(structure))
                        .bytes(attribute, value)
                        .encode(0, 0, 0))
                .getFirst();
        try {
            assertThat(family.dump(node, request)).isNotNull();
            assertThat(Request.split(family.get(node, request).encode(0, 0, 0))).hasSize(1);
        } catch (ErrnoException refused) {
            assertThat(refused.errno()).isNotEqualTo(Errno.EIO);
        }
    }

    @Provide
    Arbitrary<Integer> commands() {
        return Arbitraries.oneOf(
                Arbitraries.integers().between(Rtnetlink.RTM_NEWLINK, Rtnetlink.RTM_GETRULE),
                Arbitraries.integers().between(Nldev.TYPE_BASE, Nldev.TYPE_BASE + Nldev.CMD_GET_CHARDEV));
    }
}
