package io.fauxbric.bridge.uverbs;

import io.fauxbric.bridge.abi.Struct;
import io.fauxbric.bridge.abi.Uverbs;
import io.fauxbric.bridge.server.Call;
import io.fauxbric.verbs.device.Resource;
import java.lang.foreign.MemorySegment;

/**
 * One command of the {@code write} ABI, whether it came by {@code write} or inside an ioctl.
 *
 * @param in its request, at least as long as its structure
 * @param driverOut where the provider's own part of the answer goes
 */
record Command(Call call, UverbsFile file, MemorySegment in, Output out, Output driverOut) {
    Session session() {
        return file.session();
    }

    /** Answers with a structure, and for the extended form of the command also with the answer's length. */
    void respondExtensibly(MemorySegment base) {
        MemorySegment tail = Struct.zeroed(Uverbs.ExTail.BYTES);
        Uverbs.ExTail.RESPONSE_LENGTH.set(tail, (int) base.byteSize() + Uverbs.ExTail.BYTES);
        out.write(base, tail);
    }

    /** The object whose handle is at {@code field}. */
    <T extends Resource> T get(Struct.U32 field, Class<T> kind) {
        return session().handles.get(field.get(in), kind);
    }
}
