package io.fauxbric.bridge.uverbs;

import io.fauxbric.bridge.abi.Struct;
import io.fauxbric.bridge.abi.UverbsIoctl.GidEntry;
import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.GidTable;
import io.fauxbric.core.NetInterface;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.verbs.device.SimContext;
import java.lang.foreign.MemorySegment;

/** Reading the GID tables. */
final class GidCommands {
    private GidCommands() {}

    static void queryEntry(Ioctl ioctl) {
        int port = ioctl.number(0);
        int index = ioctl.number(1);
        checkNoFlags(ioctl.number(2));
        SimContext context = ioctl.session().context;
        GidTable.Entry entry =
                context.queryGid(port, index).orElseThrow(() -> Errno.ENODATA.because("the slot is empty"));
        ioctl.out(3).write(describe(context.hca().port(port), index, entry));
    }

    static void queryTable(Ioctl ioctl) {
        int entryBytes = ioctl.number(0);
        checkNoFlags(ioctl.number(1, 0));
        Output entries = ioctl.out(2);
        if (entryBytes <= 0 || entries.bytes() == 0 || entries.bytes() % entryBytes != 0) {
            throw Errno.EINVAL.because("the table is no whole number of entries");
        }
        MemorySegment table = Struct.zeroed(entries.bytes());
        int count = 0;
        for (AdapterPort port : ioctl.session().adapter.ports()) {
            for (int index = 0; index < port.gids().length(); index++) {
                GidTable.Entry entry = port.gids().get(index);
                if (entry != null) {
                    if (count == entries.bytes() / entryBytes) {
                        throw Errno.EINVAL.because("there are more GIDs than entries");
                    }
                    MemorySegment.copy(
                            describe(port, index, entry),
                            0,
                            table,
                            (long) entryBytes * count++,
                            Math.min(entryBytes, GidEntry.BYTES));
                }
            }
        }
        entries.write(table);
        ioctl.out(3).writeInt(count);
    }

    private static void checkNoFlags(int flags) {
        if (flags != 0) {
            throw Errno.EINVAL.because("no flag is defined");
        }
    }

    private static MemorySegment describe(AdapterPort port, int index, GidTable.Entry entry) {
        MemorySegment response = Struct.zeroed(GidEntry.BYTES);
        GidEntry.GID.set(response, entry.gid().bytes());
        GidEntry.GID_INDEX.set(response, index);
        GidEntry.PORT_NUM.set(response, port.number());
        GidEntry.GID_TYPE.set(
                response,
                switch (entry.type()) {
                    case IB -> 0;
                    case ROCE_V1 -> 1;
                    case ROCE_V2 -> 2;
                });
        GidEntry.NETDEV_IFINDEX.set(
                response,
                port.linkLayer() == LinkLayer.ETHERNET
                        ? port.netdev().map(NetInterface::index).orElse(0)
                        : 0);
        return response;
    }
}
