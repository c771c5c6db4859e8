package io.fauxbric.subnet;

import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.GroupAdministrator;
import io.fauxbric.core.Join;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.Gid;
import io.fauxbric.subnet.wire.Mad;
import io.fauxbric.subnet.wire.Sa;
import io.fauxbric.subnet.wire.Sa.MemberRecord;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntConsumer;

/** Sends the kernel's multicast joins to a subnet manager that a program runs, as Linux's {@code ib_sa} does. */
final class RemoteGroups implements GroupAdministrator {
    private static final long TIMEOUT_MILLIS = 3000;

    private record Member(AdapterPort port, Gid group, boolean sendOnly) {}

    private final Management management;

    /** The administrator knows a port once, however many of its programs have joined. */
    private final Map<Member, Integer> users = new HashMap<>();

    RemoteGroups(Management management) {
        this.management = management;
    }

    @Override
    public Runnable join(Join join, IntConsumer answer) {
        Member member = new Member(join.port(), join.group(), join.sendOnly());
        users.merge(member, 1, Integer::sum);
        ask(Mad.SET, join, answer);
        return () -> {
            if (users.computeIfPresent(member, (key, count) -> count == 1 ? null : count - 1) == null) {
                ask(Mad.DELETE, join, lid -> {});
            }
        };
    }

    private void ask(int method, Join join, IntConsumer answer) {
        byte[] record = new byte[MemberRecord.BYTES];
        MemberRecord.MGID.setBytes(record, join.group().bytes());
        MemberRecord.PORT_GID.setBytes(record, join.port().gid().bytes());
        MemberRecord.QKEY.set(record, join.qkey());
        MemberRecord.PKEY.set(record, join.pkey());
        MemberRecord.JOIN_STATE.set(
                record, join.sendOnly() ? MemberRecord.SEND_ONLY_FULL_MEMBER : MemberRecord.FULL_MEMBER);
        byte[] mad = Mad.request(Mad.CLASS_ADMINISTRATION, Sa.CLASS_VERSION, method, Sa.MEMBER);
        Sa.COMPONENT_MASK.set(
                mad,
                MemberRecord.mask(MemberRecord.MGID)
                        | MemberRecord.TO_JOIN
                        | (method == Mad.SET ? MemberRecord.TO_CREATE : 0));
        Sa.DATA.setBytes(mad, record);
        new Request(join.port(), answer).agent.send(Datagram.to(join.port().smLid(), mad), TIMEOUT_MILLIS, 0);
    }

    /** An agent that lasts for one request. */
    private final class Request implements Agent.Listener {
        private final IntConsumer answer;
        private final Agent agent;

        Request(AdapterPort port, IntConsumer answer) {
            this.answer = answer;
            this.agent = management.register(port, Registration.client(1), this);
        }

        @Override
        public void received(Datagram response) {
            agent.close();
            byte[] mad = Arrays.copyOf(response.mad(), Mad.BYTES);
            answer.accept(
                    Mad.STATUS.isSet(mad) ? -Errno.EINVAL.number() : MemberRecord.MLID.get(Sa.DATA.getBytes(mad)));
        }

        @Override
        public void timedOut(Datagram request) {
            agent.close();
            answer.accept(-Errno.ETIMEDOUT.number());
        }
    }
}
