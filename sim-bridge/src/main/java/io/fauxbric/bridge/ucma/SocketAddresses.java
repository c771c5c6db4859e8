package io.fauxbric.bridge.ucma;

import io.fauxbric.bridge.abi.Sockets;
import io.fauxbric.bridge.abi.Sockets.In;
import io.fauxbric.bridge.abi.Sockets.In6;
import io.fauxbric.bridge.abi.Struct;
import io.fauxbric.bridge.abi.UserCm;
import io.fauxbric.bridge.abi.UserCm.SockaddrIb;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.Gid;
import io.fauxbric.core.base.IpPrefix;
import io.fauxbric.verbs.cm.CmAddress;
import java.lang.foreign.MemorySegment;

/** Turns socket addresses into the model's, and back. */
final class SocketAddresses {

    private SocketAddresses() {}

    /** No address for an unknown family, or for one that does not fit the field. */
    static CmAddress read(MemorySegment field) {
        int family = In.FAMILY.get(field);
        int port = In.PORT.getBigEndian(field);
        int flowInfo = SockaddrIb.FLOWINFO.getBigEndian(field);
        if (family == Sockets.AF_INET) {
            return CmAddress.of(IpPrefix.addressOf(In.ADDRESS.get(field)), port);
        }
        if (family == Sockets.AF_INET6) {
            return new CmAddress.Ip(
                    CmAddress.Family.IPV6, Gid.of(In6.ADDRESS.get(field)), port, flowInfo, In6.SCOPE.get(field));
        }
        if (family == SockaddrIb.AF_IB && field.byteSize() >= SockaddrIb.BYTES) {
            return new CmAddress.Ib(
                    Gid.of(SockaddrIb.ADDRESS.get(field)),
                    SockaddrIb.PKEY.getBigEndian(field),
                    flowInfo,
                    SockaddrIb.SID.getBigEndian(field),
                    SockaddrIb.SID_MASK.getBigEndian(field));
        }
        return new CmAddress.None();
    }

    static CmAddress require(MemorySegment field) {
        return require(field, bytes(read(field)));
    }

    static CmAddress require(MemorySegment field, int statedBytes) {
        CmAddress address = read(field);
        if (statedBytes == 0 || statedBytes != bytes(address)) {
            throw Errno.EINVAL.because("the address's family and size do not agree");
        }
        return address;
    }

    static int bytes(CmAddress address) {
        return switch (address.family()) {
            case NONE -> 0;
            case IPV4 -> In.BYTES;
            case IPV6 -> In6.BYTES;
            case IB -> SockaddrIb.BYTES;
        };
    }

    /** Writes as much of the address as fits the field. */
    static void write(CmAddress address, MemorySegment field) {
        MemorySegment whole = Struct.zeroed(UserCm.SOCKADDR_STORAGE_BYTES);
        if (address instanceof CmAddress.Ib ib) {
            In.FAMILY.set(whole, SockaddrIb.AF_IB);
            SockaddrIb.PKEY.setBigEndian(whole, ib.pkey());
            SockaddrIb.FLOWINFO.setBigEndian(whole, ib.flowInfo());
            SockaddrIb.ADDRESS.set(whole, ib.gid().bytes());
            SockaddrIb.SID.setBigEndian(whole, ib.serviceId());
            SockaddrIb.SID_MASK.setBigEndian(whole, ib.serviceMask());
        } else if (address instanceof CmAddress.Ip ip) {
            In.PORT.setBigEndian(whole, ip.port());
            if (ip.family() == CmAddress.Family.IPV4) {
                In.FAMILY.set(whole, Sockets.AF_INET);
                In.ADDRESS.set(whole, ip.gid().address().getAddress());
            } else {
                In.FAMILY.set(whole, Sockets.AF_INET6);
                SockaddrIb.FLOWINFO.setBigEndian(whole, ip.flowInfo());
                In6.ADDRESS.set(whole, ip.gid().bytes());
                In6.SCOPE.set(whole, ip.scope());
            }
        }
        field.copyFrom(whole.asSlice(0, field.byteSize()));
    }
}
