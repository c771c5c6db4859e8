package io.fauxbric.bridge.umad;

import io.fauxbric.bridge.server.Call;
import io.fauxbric.bridge.server.OpenFile;
import io.fauxbric.bridge.server.Readiness;
import io.fauxbric.bridge.server.Server;
import io.fauxbric.bridge.server.Service;
import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.base.Errno;
import io.fauxbric.subnet.Management;
import io.fauxbric.sysfs.DeviceNumbers;
import io.fauxbric.sysfs.Entry;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Opens {@code /dev/infiniband/umadN} and {@code issmN}. */
public final class UmadService implements Service {
    private final Cluster cluster;
    private @Nullable Management management;

    public UmadService(Server server) {
        this.cluster = server.cluster();
        server.files().addDriver(this::find);
    }

    private Optional<Function<Readiness, OpenFile>> find(Call call, int major, int minor) {
        for (AdapterPort port : call.node().ports()) {
            if (DeviceNumbers.hasUmad(port) && is(DeviceNumbers.umad(port.index()), major, minor)) {
                return Optional.of(readiness -> new UmadFile(management(), port, readiness));
            }
            if (DeviceNumbers.hasIssm(port) && is(DeviceNumbers.issm(port.index()), major, minor)) {
                return Optional.of(readiness -> claim(port));
            }
        }
        return Optional.empty();
    }

    private static boolean is(Entry.CharDevice device, int major, int minor) {
        return device.major() == major && device.minor() == minor;
    }

    /** Most runs send no MAD, and need not load the agents. */
    private Management management() {
        if (management == null) {
            management = new Management(cluster);
        }
        return management;
    }

    /** A port has the IsSM bit for as long as its {@code issm} is open. */
    private OpenFile claim(AdapterPort port) {
        if (port.hostsManager()) {
            throw Errno.EAGAIN.because("another subnet manager runs on " + port);
        }
        management().setHostsManager(port, true);
        return () -> management().setHostsManager(port, false);
    }
}
