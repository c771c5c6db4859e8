package io.fauxbric.sysfs;

import io.fauxbric.core.Adapter;
import io.fauxbric.core.AdapterPort;

/** The character devices, in {@code /dev/infiniband} and in their classes. The model numbers them, even on a capture. */
final class CharDeviceFiles {
    private static final String VERBS = "infiniband_verbs";
    private static final String MAD = "infiniband_mad";

    private CharDeviceFiles() {}

    static void addClasses(Folder root) {
        root.dir("dev").adopt("infiniband", new Folder());
        root.dir("sys/class").adopt(VERBS, new Folder()).text("abi_version", DeviceNumbers.VERBS_ABI);
        root.dir("sys/class").adopt(MAD, new Folder()).text("abi_version", DeviceNumbers.MAD_ABI);
        add(root.dir("sys/devices/virtual"), "misc", "rdma_cm", DeviceNumbers.RDMA_CM)
                .live("abi_version", () -> DeviceNumbers.RDMA_CM_ABI);
    }

    static void add(Folder function, Adapter adapter) {
        function.remove(VERBS);
        function.remove(MAD);
        add(function, VERBS, "uverbs" + adapter.index(), DeviceNumbers.uverbs(adapter.index()))
                .link("device", function)
                .text("ibdev", adapter.name())
                .text("abi_version", DeviceNumbers.DRIVER_ABI);
        for (AdapterPort port : adapter.ports()) {
            if (DeviceNumbers.hasUmad(port)) {
                addMad(function, port, "umad", DeviceNumbers.umad(port.index()));
            }
            if (DeviceNumbers.hasIssm(port)) {
                addMad(function, port, "issm", DeviceNumbers.issm(port.index()));
            }
        }
    }

    static void removeFromDev(Folder root, Adapter adapter) {
        Folder dev = root.dir("dev/infiniband");
        dev.remove("uverbs" + adapter.index());
        for (AdapterPort port : adapter.ports()) {
            dev.remove("umad" + port.index());
            dev.remove("issm" + port.index());
        }
    }

    private static void addMad(Folder function, AdapterPort port, String kind, Entry.CharDevice device) {
        add(function, MAD, kind + port.index(), device)
                .link("device", function)
                .text("ibdev", port.device().name())
                .text("port", port.number());
    }

    private static Folder add(Folder parent, String className, String name, Entry.CharDevice device) {
        String number = device.major() + ":" + device.minor();
        Folder folder = parent.classDevice(className, name)
                .live("dev", () -> number)
                .live(
                        "uevent",
                        () -> "MAJOR=" + device.major() + "\nMINOR=" + device.minor() + "\nDEVNAME=infiniband/" + name);
        Folder byNumber = parent.root().dir("sys/dev/char");
        byNumber.remove(number);
        byNumber.link(number, folder);
        parent.root().dir("dev/infiniband").put(name, device);
        return folder;
    }
}
