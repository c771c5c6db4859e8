package io.fauxbric.sysfs;

/** Reads a capture's processors and memory. */
final class CapturedMachine {
    private CapturedMachine() {}

    static boolean hasCpus(Folder root) {
        return root.find("sys/devices/system/cpu")
                .filter(cpus -> cpus.get().keySet().stream()
                        .anyMatch(cpu -> cpus.find(cpu + "/topology").isPresent()))
                .isPresent();
    }
}
