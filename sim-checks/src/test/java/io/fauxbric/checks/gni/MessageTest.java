package io.fauxbric.checks.gni;

import static io.fauxbric.checks.gni.Rig.refused;
import static io.fauxbric.gni.ReturnCode.ERROR_RESOURCE;
import static io.fauxbric.gni.ReturnCode.INVALID_PARAM;
import static io.fauxbric.gni.ReturnCode.INVALID_STATE;
import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.gni.Endpoint;
import io.fauxbric.gni.Mailbox;
import io.fauxbric.gni.Message;
import io.fauxbric.gni.Statistic;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The room in a mailbox, and what holds a sender up. */
class MessageTest {
    private final Rig rig = Rig.pair();
    private final Side a = rig.a();
    private final Side b = rig.b();

    private boolean send(int bytes, int tag) {
        return a.endpoint.send(new byte[bytes], tag, tag);
    }

    private Message receive() {
        Message message = b.await(() -> b.endpoint.nextMessage(Message.ANY_TAG));
        b.endpoint.releaseMessage();
        return message;
    }

    @Test
    void aMailboxHasWholeLinesAndAHeaderForEachCredit() {
        assertThat(List.of(a.ugni.mailboxBytes(1, 1), a.ugni.mailboxBytes(3, 65), a.ugni.mailboxBytes(1, 65535)))
                .containsExactly(128L, 3 * 192L, 65600L);
        refused(INVALID_PARAM, () -> a.ugni.mailboxBytes(0, 1));
        refused(INVALID_PARAM, () -> a.ugni.mailboxBytes(1, 0));
        refused(INVALID_PARAM, () -> a.ugni.mailboxBytes(1, 65536));
    }

    @Test
    void aMailboxMustBeLargeEnoughAndInThisProcesssRegion() {
        Side neighbour = new Side(rig.gni().open("node1"), 2);
        for (Mailbox own : List.of(
                new Mailbox(a.region, 255, 2, 64, true),
                new Mailbox(a.region.plus(Side.BYTES - 255), 256, 2, 64, true),
                neighbour.mailbox(2, 64))) {
            refused(INVALID_PARAM, () -> a.endpoint.openMailboxes(own, b.mailbox(2, 64)));
        }
    }

    @Test
    void eachKindOfStallIsCounted() {
        rig.scene().withMailboxes(2, 64);
        refused(INVALID_PARAM, () -> send(1, Message.ANY_TAG));
        refused(ERROR_RESOURCE, () -> send(193, 1));
        assertThat(List.of(send(192, 1), send(0, 2))).containsExactly(true, false);
        receive();
        assertThat(List.of(send(64, 3), send(64, 4), send(0, 5))).containsExactly(true, true, false);
        Endpoint cramped = rig.towardsB(a.nic, a.nic.createCq(1, false));
        cramped.openMailboxes(new Mailbox(a.region.plus(4096), 256, 2, 64, true), b.mailbox(2, 64));
        assertThat(List.of(cramped.send(new byte[1], 1, 1), cramped.send(new byte[1], 2, 2)))
                .containsExactly(true, false);
        assertThat(Stream.of(
                                Statistic.SMSG_BUFF_CREDITS_STALL,
                                Statistic.SMSG_MBOX_CREDITS_STALL,
                                Statistic.SMSG_REQ_STALL)
                        .map(a.nic::statistic))
                .containsExactly(1, 1, 1);
    }

    @Test
    void theLongestMessageNeedsNoCq() {
        Mailbox large = new Mailbox(b.nic.register(b.ugni.allocate(1 << 18), null), 1 << 18, 2, 65535, true);
        Endpoint endpoint = a.nic.createEndpoint(null);
        endpoint.bind(b.nic.peer());
        endpoint.openMailboxes(a.mailbox(2, 64), large);
        b.endpoint.openMailboxes(large, a.mailbox(2, 64));
        assertThat(endpoint.send(new byte[65535], 1, 7)).isTrue();
        assertThat(receive().tag()).isEqualTo(7);
    }

    @Test
    void messagesGoRoundTheMailbox() {
        rig.scene().withMailboxes(3, 64);
        assertThat(IntStream.of(64, 64, 64, 64, 128, 64).mapToObj(bytes -> {
                    send(bytes, 1);
                    return receive().address() - b.region.address();
                }))
                .containsExactly(0L, 128L, 256L, 0L, 128L, 0L);
    }

    @Test
    void aMessageThatFailsGivesItsCreditBackAndHoldsUpNoLaterOne() {
        rig.after("complete 1st send on node1/kgni0 with FATAL_ERR").scene().withMailboxes(2, 64);
        send(1, 1);
        send(1, 2);
        assertThat(receive().tag()).isEqualTo(2);
        assertThat(rig.nanos()).isLessThan(10_000);
        assertThat(List.of(send(1, 3), send(1, 4))).containsOnly(true);
    }

    @Test
    void aLostMessageIsSentAgainAfterAMillisecondAndKeepsItsPlace() {
        rig.after("complete 1st send on node1/kgni0 with RETRY_EXC_ERR").scene().withMailboxes(2, 64);
        send(1, 1);
        send(1, 2);
        b.next(b.arrived);
        assertThat(b.endpoint.nextMessage(Message.ANY_TAG)).isEmpty();
        assertThat(List.of(receive().tag(), receive().tag())).containsExactly(1, 2);
        assertThat(rig.nanos()).isBetween(1_000_000L, 1_010_000L);
    }

    @Test
    void unbindingDropsUnreadMessagesAndDeregisteringHidesThem() {
        rig.scene().withMailboxes(2, 64);
        send(1, 1);
        rig.rest();
        b.endpoint.unbind();
        b.endpoint.bind(a.nic.peer());
        b.endpoint.openMailboxes(b.mailbox(2, 64), a.mailbox(2, 64));
        assertThat(b.endpoint.nextMessage(Message.ANY_TAG)).isEmpty();
        send(1, 2);
        rig.rest();
        b.nic.deregister(b.region.handle());
        refused(INVALID_STATE, this::receive);
    }

    @Test
    void theLastEndpointToOpenAMailboxHasIt() {
        rig.scene().withMailboxes(2, 64);
        send(1, 1);
        rig.rest();
        Endpoint later = b.nic.createEndpoint(null);
        later.bind(a.nic.peer());
        later.openMailboxes(b.mailbox(2, 64), a.mailbox(2, 64));
        assertThat(receive().tag()).isOne();
        b.endpoint.close();
        send(1, 2);
        assertThat(b.await(() -> later.nextMessage(Message.ANY_TAG)).tag()).isEqualTo(2);
    }
}
