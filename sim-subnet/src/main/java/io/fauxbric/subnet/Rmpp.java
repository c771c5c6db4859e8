package io.fauxbric.subnet;

import io.fauxbric.core.base.Errno;
import io.fauxbric.subnet.wire.Mad;

/** Messages of many MADs (IBA 13.6). They travel whole, as their receiver sees them once Linux has joined the segments. */
final class Rmpp {
    private Rmpp() {}

    static boolean isActive(byte[] mad) {
        return Mad.hasRmpp(Mad.CLASS.get(mad)) && Mad.RMPP_ACTIVE.isSet(mad);
    }

    static int segments(byte[] message) {
        int header = Mad.dataOffset(Mad.CLASS.get(message));
        return Math.max(1, Math.ceilDiv(message.length - header, Mad.BYTES - header));
    }

    /** Gives a message the RMPP header of its first segment. */
    static byte[] frame(byte[] message) {
        int header = Mad.dataOffset(Mad.CLASS.get(message));
        if (message.length < header) {
            throw Errno.EINVAL.because("the message is shorter than its class's header");
        }
        int segments = segments(message);
        Mad.RMPP_VERSION.set(message, 1);
        Mad.RMPP_TYPE.set(message, Mad.RMPP_TYPE_DATA);
        Mad.RMPP_ACTIVE.set(message, true);
        Mad.RMPP_FIRST.set(message, true);
        Mad.RMPP_LAST.set(message, segments == 1);
        Mad.RMPP_SEGMENT.set(message, 1);
        Mad.RMPP_PAYLOAD.set(message, message.length - header + (long) segments * (header - Mad.RMPP_HEADER_BYTES));
        return message;
    }
}
