package io.fauxbric.bridge.ugni;

import io.fauxbric.core.base.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The headers, the library and the pkg-config files that uGNI programs are built with. */
public final class Sdk {
    public static final String LIBRARY = "libugni.so.0";

    private static final List<String> HEADERS = List.of(
            "gni_pub.h",
            "pmi.h",
            "udreg_pub.h",
            "alps/alps.h",
            "alps/alps_toolAssist.h",
            "alps/libalpslli.h",
            "alps/libalpsutil.h");
    private static final List<String> PACKAGES = List.of("gni-headers", "ugni", "alpslli", "alpsutil", "udreg", "pmi");

    /** One library stands behind every name that a makefile may link. */
    private static final List<String> LINKED_NAMES = List.of("ugni", "alpslli", "alpsutil", "udreg", "pmi");

    private Sdk() {}

    /** Makes the folder if need be. Nothing is written if any of the files is there already. */
    public static void write(Path folder) throws IOException {
        Stream.of(
                        HEADERS.stream().map(name -> "include/" + name),
                        Stream.of("lib/" + LIBRARY),
                        LINKED_NAMES.stream().map(Sdk::linkPath),
                        PACKAGES.stream().map(Sdk::packagePath))
                .flatMap(paths -> paths)
                .map(folder::resolve)
                .filter(path -> Files.exists(path, LinkOption.NOFOLLOW_LINKS))
                .findFirst()
                .ifPresent(path -> {
                    throw new InputException(path + " is there already; name another folder");
                });
        Files.createDirectories(folder.resolve("include/alps"));
        Files.createDirectories(folder.resolve("lib/pkgconfig"));
        for (String header : HEADERS) {
            copy("include/" + header, folder.resolve("include/" + header));
        }
        writeLibrary(folder.resolve("lib"));
        for (String name : LINKED_NAMES) {
            Files.createSymbolicLink(folder.resolve(linkPath(name)), Path.of(LIBRARY));
        }
        for (String name : PACKAGES) {
            Files.writeString(folder.resolve(packagePath(name)), packageFile(name));
        }
    }

    /** The folder can be moved, and its name never has to be quoted. */
    private static String packageFile(String name) {
        return """
            prefix=${pcfiledir}/../..
            includedir=${prefix}/include
            libdir=${prefix}/lib

            Name: cray-%s
            Description: Fauxbric's stand-in for this package of Cray's
            Version: 0.93.0
            Cflags: -I${includedir}
            Libs: -L${libdir} -Wl,-rpath,${libdir} -lugni
            """.formatted(name);
    }

    private static String linkPath(String name) {
        return "lib/lib" + name + ".so";
    }

    private static String packagePath(String name) {
        return "lib/pkgconfig/cray-" + name + ".pc";
    }

    /** Returns the folder. */
    static Path writeLibrary(Path folder) {
        try {
            copy("lib/" + LIBRARY, Files.createDirectories(folder).resolve(LIBRARY));
            return folder;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void copy(String resource, Path target) throws IOException {
        try (InputStream in = Objects.requireNonNull(Sdk.class.getResourceAsStream(resource), resource)) {
            Files.copy(in, target);
        }
    }
}
