package io.fauxbric.bridge.os;

import io.fauxbric.core.base.InputException;

/** The one kind of host that our system call numbers, struct layouts and native files fit. */
public final class Platform {
    private Platform() {}

    public static boolean isSupported() {
        return name().equals("Linux on amd64");
    }

    public static void require() {
        if (!isSupported()) {
            throw new InputException("real programs can be run only under Linux on x86-64, and this is " + name());
        }
    }

    private static String name() {
        return System.getProperty("os.name") + " on " + System.getProperty("os.arch");
    }
}
