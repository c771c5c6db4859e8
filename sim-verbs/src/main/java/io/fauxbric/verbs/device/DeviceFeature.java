package io.fauxbric.verbs.device;

import java.util.stream.IntStream;

/** The bits of {@code device_cap_flags} that change how the device behaves. */
enum DeviceFeature {
    AUTO_PATH_MIG(4),
    MEM_WINDOW(17),
    MEM_MGT_EXTENSIONS(21),
    MEM_WINDOW_TYPE_2(23, 24);

    final long flag;

    DeviceFeature(int... bits) {
        this.flag = IntStream.of(bits).mapToLong(bit -> 1L << bit).sum();
    }
}
