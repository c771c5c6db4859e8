package io.fauxbric.bridge.uverbs;

import io.fauxbric.bridge.abi.Rxe;
import io.fauxbric.bridge.abi.Struct;
import io.fauxbric.bridge.abi.UverbsIoctl;
import io.fauxbric.bridge.abi.UverbsIoctl.Attr;
import io.fauxbric.bridge.abi.UverbsIoctl.Header;
import io.fauxbric.bridge.os.Linux;
import io.fauxbric.bridge.server.Call;
import io.fauxbric.bridge.server.ProcessMemory;
import io.fauxbric.core.base.Errno;
import io.fauxbric.verbs.device.Resource;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntSupplier;

/** One ioctl's attributes, checked as {@code uverbs_ioctl.c} checks them. */
final class Ioctl {
    final Call call;
    final UverbsFile file;

    private final ProcessMemory memory;
    private final Map<Integer, MemorySegment> attributes = new HashMap<>();

    private Ioctl(Call call, UverbsFile file) {
        this.call = call;
        this.file = file;
        this.memory = call.process().memory();
    }

    static void run(Call call, UverbsFile file, long address) {
        Ioctl ioctl = new Ioctl(call, file);
        MemorySegment header = ioctl.memory.copyIn(address, Header.BYTES);
        int length = Header.LENGTH.get(header);
        if (length > Linux.PAGE_BYTES
                || length != Header.BYTES + Header.NUM_ATTRS.get(header) * Attr.BYTES
                || Header.DRIVER_ID.get(header) != Rxe.DRIVER_ID) {
            throw Errno.EINVAL.because("the header's length or driver is wrong");
        }
        if (Header.RESERVED1.get(header) != 0 || Header.RESERVED2.get(header) != 0) {
            throw Errno.EPROTONOSUPPORT.because("reserved fields are set");
        }
        IoctlMethod method = IoctlMethod.of(Header.OBJECT_ID.get(header), Header.METHOD_ID.get(header));
        MemorySegment all = ioctl.memory.copyIn(address + Header.BYTES, length - Header.BYTES);
        for (long at = 0; at < all.byteSize(); at += Attr.BYTES) {
            ioctl.accept(method, all.asSlice(at, Attr.BYTES));
        }
        method.run(ioctl);
        ioctl.memory.copyOut(address + Header.BYTES, all);
    }

    private void accept(IoctlMethod method, MemorySegment attribute) {
        int id = Attr.ATTR_ID.get(attribute);
        if (id >= method.attributes && id != UverbsIoctl.UHW_IN && id != UverbsIoctl.UHW_OUT) {
            if ((Attr.FLAGS.get(attribute) & UverbsIoctl.MANDATORY) != 0) {
                throw Errno.EPROTONOSUPPORT.because(method + " has no attribute " + id);
            }
        } else if (attributes.put(id, attribute) != null) {
            throw Errno.EINVAL.because("attribute " + id + " is given twice");
        }
    }

    Session session() {
        return file.session();
    }

    boolean has(int id) {
        return attributes.containsKey(id);
    }

    private MemorySegment attribute(int id) {
        MemorySegment attribute = attributes.get(id);
        if (attribute == null) {
            throw Errno.EINVAL.because("attribute " + id + " is missing");
        }
        return attribute;
    }

    /** A constant, a handle, a descriptor or a 64-bit value. */
    long value(int id) {
        return Attr.DATA.get(attribute(id));
    }

    int number(int id) {
        return (int) value(id);
    }

    int number(int id, int absent) {
        return has(id) ? number(id) : absent;
    }

    <T extends Resource> T get(int id, Class<T> kind) {
        return session().handles.get(number(id), kind);
    }

    /** An input, which is inside the attribute if it fits there. Empty if it was left out. */
    MemorySegment bytes(int id) {
        if (!has(id)) {
            return Struct.zeroed(0);
        }
        int length = Attr.LEN.get(attribute(id));
        return length <= Long.BYTES
                ? attribute(id).asSlice(Attr.DATA.offset(), length)
                : memory.copyIn(value(id), length);
    }

    /** An output, which takes nothing if it was left out. */
    Output out(int id) {
        if (!has(id)) {
            return new Output(memory, 0, 0);
        }
        Attr.FLAGS.set(attribute(id), Attr.FLAGS.get(attribute(id)) | UverbsIoctl.VALID_OUTPUT);
        return new Output(memory, value(id), Attr.LEN.get(attribute(id)));
    }

    /** Makes an object or opens a file, and hands its number back in the attribute. */
    void create(int id, IntSupplier maker) {
        MemorySegment attribute = attribute(id);
        Attr.DATA.set(attribute, maker.getAsInt());
    }
}
