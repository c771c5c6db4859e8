package io.fauxbric.sysfs;

import java.util.SortedMap;
import java.util.function.Supplier;

/** One entry of a node's tree. Contents are read from the running model, with the cluster's lock held. */
public sealed interface Entry {
    /** A directory, whose children are worked out when first asked for. */
    record Directory(Supplier<SortedMap<String, Entry>> children) implements Entry {}

    /**
     * A regular file.
     *
     * @param mode its permission bits
     * @param content throws {@code ErrnoException} where the kernel's file opens and then fails on read
     */
    record File(int mode, Supplier<byte[]> content) implements Entry {}

    record Link(String target) implements Entry {}

    record CharDevice(int mode, int major, int minor) implements Entry {}
}
