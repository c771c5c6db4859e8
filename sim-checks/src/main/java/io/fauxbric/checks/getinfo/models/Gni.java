package io.fauxbric.checks.getinfo.models;

import io.fauxbric.checks.getinfo.info.Address;
import io.fauxbric.checks.getinfo.info.Answer;
import io.fauxbric.checks.getinfo.info.Caps;
import io.fauxbric.checks.getinfo.info.Fi;
import io.fauxbric.checks.getinfo.info.Field;
import io.fauxbric.checks.getinfo.info.Info;
import io.fauxbric.checks.getinfo.info.Query;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** What the revisions of the GNI provider have in common. */
final class Gni {
    static final long PRIMARY_CAPS = Fi.MSG | Fi.RMA | Fi.TAGGED | Fi.ATOMIC | Fi.DIRECTED_RECV | Caps.MODIFIERS;
    static final long OP_FLAGS = Fi.INJECT
            | Fi.MULTI_RECV
            | Fi.COMPLETION
            | Fi.INJECT_COMPLETE
            | Fi.TRANSMIT_COMPLETE
            | Fi.DELIVERY_COMPLETE;

    static final Info DEVICE = Info.EMPTY.toBuilder()
            .set(Field.FABRIC_NAME, "gni")
            .set(Field.DOMAIN_NAME, "/sys/class/gni/kgni0")
            .set(Field.ADDR_FORMAT, Fi.ADDR_GNI)
            .set(Field.EP_TYPE, Fi.EP_RDM)
            .set(Field.PROTOCOL, Fi.PROTO_GNI)
            .set(Field.MAX_MSG_SIZE, (1L << 32) - 1)
            .set(Field.EP_TX_CTX_CNT, 1)
            .set(Field.EP_RX_CTX_CNT, 1)
            .set(Field.THREADING, Fi.THREAD_SAFE)
            .set(Field.CONTROL_PROGRESS, Fi.PROGRESS_AUTO)
            .set(Field.DATA_PROGRESS, Fi.PROGRESS_AUTO)
            .set(Field.DOMAIN_TX_CTX_CNT, 4)
            .set(Field.TX_MSG_ORDER, Fi.ORDER_SAS)
            .set(Field.RX_MSG_ORDER, Fi.ORDER_SAS)
            .set(Field.TX_SIZE, 500)
            .set(Field.RX_SIZE, 500)
            .set(Field.TX_IOV_LIMIT, 1)
            .set(Field.RX_IOV_LIMIT, 1)
            .set(Field.RMA_IOV_LIMIT, 1)
            .set(Field.INJECT_SIZE, 64)
            .build();

    /** The size of {@code struct gnix_ep_name}. */
    static final int NAME_BYTES = 48;

    /** Fault: no other size, and no ordering, is looked at. */
    private static final List<Field> CHECKED_SIZES =
            List.of(Field.EP_TX_CTX_CNT, Field.EP_RX_CTX_CNT, Field.MAX_MSG_SIZE, Field.INJECT_SIZE);

    private Gni() {}

    /** The tests that both revisions make. Fault: the address format is not among them. */
    static boolean bothAccept(Info hints) {
        return isUnsetOr(hints, Field.PROTOCOL, Fi.PROTO_GNI)
                && CHECKED_SIZES.stream().allMatch(size -> fits(hints, size, DEVICE))
                && ((hints.get(Field.TX_OP_FLAGS) | hints.get(Field.RX_OP_FLAGS)) & ~OP_FLAGS) == 0
                && hints.get(Field.MR_MODE) != Fi.MR_SCALABLE
                && startsWithOurs(hints, Field.FABRIC_NAME)
                && startsWithOurs(hints, Field.DOMAIN_NAME);
    }

    /** The entry as both revisions fill it in. */
    static Info.Builder entry(Info hints, long caps) {
        // Fault: the provider needs no mode, yet hands back all but two of those offered.
        long mode = hints.get(Field.MODE) & ~(Fi.MSG_PREFIX | Fi.ASYNC_IOV);
        return DEVICE.toBuilder()
                .set(Field.CAPS, caps)
                .set(Field.TX_CAPS, caps)
                .set(Field.RX_CAPS, caps)
                .set(Field.MODE, mode)
                .set(Field.TX_MODE, mode)
                .set(Field.RX_MODE, mode)
                .copy(Field.TX_OP_FLAGS, hints)
                .copy(Field.RX_OP_FLAGS, hints);
    }

    /** One entry of each endpoint type, with the addresses that both revisions give. */
    static Answer answer(Query query, Info.Builder entry, List<Long> types) {
        Set<Field> shared = Set.of();
        // Fault: without a node, the service and the hints' addresses are dropped.
        if (query.node() != null) {
            Field named = query.namedAddress().orElseThrow();
            Field other = named == Field.SRC_ADDR ? Field.DEST_ADDR : Field.SRC_ADDR;
            entry.set(named, resolve(query));
            Address hinted = query.asked().address(other);
            if (hinted != null) {
                // Fault: the result takes the caller's pointer, whatever length lies behind it.
                entry.set(other, hinted.resized(NAME_BYTES, 0));
                shared = Set.of(other);
            }
        }
        List<Info> entries = types.stream()
                .map(type -> entry.set(Field.EP_TYPE, type).build())
                .toList();
        return new Answer.Returned(0, entries, false, Set.of(), shared);
    }

    /** Stands in for the machine's address table: every node is NIC 1, and the service is the CDM id. */
    static Address resolve(Query query) {
        String service = query.service();
        return new Address(ByteBuffer.allocate(NAME_BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(1)
                .putInt(service == null ? 0 : Integer.parseInt(service))
                .array());
    }

    static boolean isUnsetOr(Info hints, Field field, long value) {
        return !hints.isSet(field) || hints.get(field) == value;
    }

    static boolean fits(Info hints, Field size, Info device) {
        return Long.compareUnsigned(hints.get(size), device.get(size)) <= 0;
    }

    /** Fault: a longer name matches too. */
    private static boolean startsWithOurs(Info hints, Field name) {
        String asked = hints.text(name);
        return asked == null || asked.startsWith(Objects.requireNonNull(DEVICE.text(name)));
    }
}
