package io.fauxbric.bridge.paths;

import io.fauxbric.bridge.server.Call;
import io.fauxbric.sysfs.Entry;
import java.util.Optional;

/** The files in a process's own folder of {@code /proc} that tell of its node. */
@FunctionalInterface
public interface ProcessFiles {
    /** The file at this path, in the folder of this process or thread; empty where the host's own stands. */
    Optional<Entry.File> find(Call call, int thread, String path);
}
