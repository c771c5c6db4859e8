package io.fauxbric.verbs.cm;

import io.fauxbric.core.base.Errno;
import io.fauxbric.verbs.Address;

/**
 * {@code struct rdma_cm_event}.
 *
 * @param status 0, a negated errno, or a reason from the peer's message
 * @param address how to reach the datagram peer or the multicast group
 */
public record CmEvent(Type type, int status, ConnectionParameters parameters, Address address) {
    /** {@code enum rdma_cm_event_type}. */
    public enum Type {
        ADDR_RESOLVED(0),
        ADDR_ERROR(1),
        ROUTE_RESOLVED(2),
        ROUTE_ERROR(3),
        CONNECT_REQUEST(4),
        CONNECT_RESPONSE(5),
        CONNECT_ERROR(6),
        UNREACHABLE(7),
        REJECTED(8),
        ESTABLISHED(9),
        DISCONNECTED(10),
        DEVICE_REMOVAL(11),
        MULTICAST_JOIN(12),
        MULTICAST_ERROR(13),
        TIMEWAIT_EXIT(15);

        private final int code;

        Type(int code) {
            this.code = code;
        }

        public int code() {
            return code;
        }
    }

    static CmEvent of(Type type) {
        return of(type, 0, ConnectionParameters.NONE);
    }

    static CmEvent of(Type type, Errno failure) {
        return of(type, -failure.number(), ConnectionParameters.NONE);
    }

    static CmEvent of(Type type, int status, ConnectionParameters parameters) {
        return new CmEvent(type, status, parameters, Address.NONE);
    }
}
