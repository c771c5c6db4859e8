package io.fauxbric.subnet;

import io.fauxbric.subnet.wire.Mad;

/**
 * A MAD and its address. A message that RMPP carries is whole, and may be longer than one MAD.
 *
 * @param lid where it goes, or once received where it came from
 * @param qp the queue pair at that end
 * @param pathBits the low bits of the local port's LID
 * @param pkeyIndex the slot of its P_Key in the local port's table
 */
@SuppressWarnings("ArrayRecordComponent") // The bytes are handed on, not shared.
public record Datagram(byte[] mad, int lid, int qp, int serviceLevel, int pathBits, int pkeyIndex) {
    /** To the queue pair of its class, in the port's first partition. */
    public static Datagram to(int lid, byte[] mad) {
        return new Datagram(mad, lid, Mad.isSubnetClass(Mad.CLASS.get(mad)) ? 0 : 1, 0, 0, 0);
    }

    Datagram with(byte[] other) {
        return new Datagram(other, lid, qp, serviceLevel, pathBits, pkeyIndex);
    }
}
