package io.fauxbric.bridge.host;

import io.fauxbric.bridge.paths.ProcessFiles;
import io.fauxbric.bridge.server.Call;
import io.fauxbric.bridge.server.Server;
import io.fauxbric.bridge.server.Service;
import io.fauxbric.core.base.IpPrefix;
import java.net.Inet4Address;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** Answers what programs ask the kernel about their node and their place on it. */
public final class HostService implements Service {
    private static final int OP_NAME = 64;
    private static final int OP_MEMLOCK = 65;

    private final Tasks tasks = new Tasks();

    public HostService(Server server) {
        server.on(OP_NAME, HostService::name);
        server.on(OP_MEMLOCK, Limits::exchange);
        new Affinity(tasks).serve(server);
        new MemoryPolicies(tasks).serve(server);
    }

    public ProcessFiles processFiles() {
        return new StatusFiles(tasks);
    }

    /** Replies with the host name, and returns what {@code gethostid} makes of the address that the name has. */
    private static long name(Call call) {
        call.reply(call.node().name().getBytes(StandardCharsets.UTF_8));
        int address = call.node().interfaces().stream()
                .flatMap(each -> each.addresses().stream())
                .map(IpPrefix::address)
                .filter(each -> each instanceof Inet4Address && !each.isLoopbackAddress())
                .findFirst()
                .map(first -> ByteBuffer.wrap(first.getAddress())
                        .order(ByteOrder.nativeOrder())
                        .getInt())
                .orElse(0);
        return Integer.toUnsignedLong(Integer.rotateLeft(address, 16));
    }
}
