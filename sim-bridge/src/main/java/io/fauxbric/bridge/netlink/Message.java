package io.fauxbric.bridge.netlink;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.fauxbric.bridge.abi.Netlink;
import io.fauxbric.bridge.abi.Struct;
import java.io.ByteArrayOutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Builds one message from the kernel. */
final class Message {
    private final int type;
    private final ByteArrayOutputStream payload = new ByteArrayOutputStream();

    Message(int type) {
        this.type = type;
    }

    Message append(MemorySegment structure) {
        byte[] bytes = structure.toArray(JAVA_BYTE);
        payload.writeBytes(Arrays.copyOf(bytes, Netlink.align(bytes.length)));
        return this;
    }

    Message bytes(int attribute, byte[] value) {
        int length = Netlink.NLA_HDRLEN + value.length;
        return append(MemorySegment.ofArray(new short[] {(short) length, (short) attribute}))
                .append(MemorySegment.ofArray(value));
    }

    Message u8(int attribute, int value) {
        return bytes(attribute, new byte[] {(byte) value});
    }

    Message u32(int attribute, int... values) {
        return bytes(attribute, MemorySegment.ofArray(values).toArray(JAVA_BYTE));
    }

    Message u64(int attribute, long value) {
        return bytes(attribute, MemorySegment.ofArray(new long[] {value}).toArray(JAVA_BYTE));
    }

    Message text(int attribute, String value) {
        return bytes(attribute, (value + "\0").getBytes(StandardCharsets.UTF_8));
    }

    byte[] encode(int flags, int sequence, int port) {
        MemorySegment message = Struct.zeroed(Netlink.Header.BYTES + payload.size());
        Netlink.Header.LENGTH.set(message, (int) message.byteSize());
        Netlink.Header.TYPE.set(message, type);
        Netlink.Header.FLAGS.set(message, flags);
        Netlink.Header.SEQUENCE.set(message, sequence);
        Netlink.Header.PORT.set(message, port);
        message.asSlice(Netlink.Header.BYTES).copyFrom(MemorySegment.ofArray(payload.toByteArray()));
        return message.toArray(JAVA_BYTE);
    }
}
