package io.fauxbric.cli.process;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Tries what the simulated adapters do in place of DMA. */
public final class ChildMemory {
    private ChildMemory() {}

    /** Whether this process can read the memory of a child. */
    public static boolean isReadable() throws IOException {
        Process child = new ProcessBuilder("cat").start();
        try {
            // An echo shows that its program is loaded.
            child.getOutputStream().write(0);
            child.getOutputStream().flush();
            if (child.getInputStream().read() < 0) {
                return false;
            }
            String maps = Files.readString(Path.of("/proc/" + child.pid() + "/maps"), StandardCharsets.ISO_8859_1);
            return Posix.readMemory(child.pid(), Long.parseUnsignedLong(maps.substring(0, maps.indexOf('-')), 16), 1)
                    == 1;
        } catch (AccessDeniedException e) {
            return false;
        } finally {
            child.destroyForcibly().onExit().join();
        }
    }
}
