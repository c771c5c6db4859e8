package io.fauxbric.bridge.netlink;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.fauxbric.bridge.abi.Netlink;
import io.fauxbric.core.base.Errno;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One message from a program. */
record Request(MemorySegment bytes) {
    /** The whole messages at the start of a datagram. The kernel passes over whatever follows them. */
    static List<Request> split(byte[] datagram) {
        List<Request> requests = new ArrayList<>();
        MemorySegment rest = MemorySegment.ofArray(datagram);
        while (rest.byteSize() >= Netlink.Header.BYTES) {
            int length = Netlink.Header.LENGTH.get(rest);
            if (length < Netlink.Header.BYTES || length > rest.byteSize()) {
                break;
            }
            requests.add(new Request(rest.asSlice(0, length)));
            rest = rest.asSlice(Math.min(Netlink.align(length), rest.byteSize()));
        }
        return requests;
    }

    int type() {
        return Netlink.Header.TYPE.get(bytes);
    }

    boolean has(int flags) {
        return (Netlink.Header.FLAGS.get(bytes) & flags) != 0;
    }

    int sequence() {
        return Netlink.Header.SEQUENCE.get(bytes);
    }

    /** The structure that starts the payload, with zeros for what a short request leaves out. */
    MemorySegment structure(int size) {
        return MemorySegment.ofArray(
                Arrays.copyOf(bytes.asSlice(Netlink.Header.BYTES).toArray(JAVA_BYTE), size));
    }

    /** The attributes that follow a structure of this size. */
    Fields attributes(int structureBytes) {
        Map<Integer, byte[]> values = new HashMap<>();
        ByteBuffer all = ByteBuffer.wrap(bytes.toArray(JAVA_BYTE)).order(ByteOrder.nativeOrder());
        int at = Netlink.Header.BYTES + structureBytes;
        while (at + Netlink.NLA_HDRLEN <= all.limit()) {
            int length = all.getChar(at);
            if (length < Netlink.NLA_HDRLEN || at + length > all.limit()) {
                break;
            }
            values.put(
                    all.getChar(at + 2) & Netlink.NLA_TYPE_MASK,
                    Arrays.copyOfRange(all.array(), at + Netlink.NLA_HDRLEN, at + length));
            at += Netlink.align(length);
        }
        return new Fields(values);
    }

    /** A request's attributes by type. */
    record Fields(Map<Integer, byte[]> values) {
        Optional<byte[]> bytes(int type) {
            return Optional.ofNullable(values.get(type));
        }

        Optional<Integer> u32(int type) {
            return bytes(type).map(value -> {
                if (value.length < Integer.BYTES) {
                    throw Errno.ERANGE.because("attribute " + type + " is too short");
                }
                return ByteBuffer.wrap(value).order(ByteOrder.nativeOrder()).getInt();
            });
        }

        Optional<String> text(int type) {
            return bytes(type)
                    .map(value -> MemorySegment.ofArray(Arrays.copyOf(value, value.length + 1))
                            .getString(0));
        }
    }
}
