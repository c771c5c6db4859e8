package io.fauxbric.checks.libibverbs;

import io.fauxbric.bridge.os.Platform;
import io.fauxbric.core.base.Errno;
import io.fauxbric.verbs.VerbsContext;
import java.lang.foreign.Arena;
import java.lang.foreign.Linker;
import java.lang.foreign.SymbolLookup;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** The machine's RDMA devices, through its {@code libibverbs.so.1} (rdma-core 32 or later). */
public final class Libibverbs {
    private final SymbolLookup symbols;
    private final Map<String, Native.Function> functions = new ConcurrentHashMap<>();

    private Libibverbs(SymbolLookup library) {
        symbols = library.or(Linker.nativeLinker().defaultLookup());
    }

    /** Empty where the library is not installed, or this is not x86-64. {@code LD_LIBRARY_PATH} can choose another. */
    public static Optional<Libibverbs> load() {
        if (!Platform.isSupported()) {
            return Optional.empty();
        }
        try {
            return Optional.of(new Libibverbs(SymbolLookup.libraryLookup("libibverbs.so.1", Arena.global())));
        } catch (IllegalArgumentException notInstalled) {
            return Optional.empty();
        }
    }

    public List<String> deviceNames() {
        return withDevices(devices -> List.copyOf(devices.keySet()));
    }

    public VerbsContext open(String name) {
        return withDevices(devices -> {
            Long device = devices.get(name);
            if (device == null) {
                throw Errno.ENODEV.because("no device " + name + " among " + devices.keySet());
            }
            return new NativeContext(this, name, function("ibv_open_device").create(device));
        });
    }

    Native.Function function(String name) {
        return functions.computeIfAbsent(name, _ -> new Native.Function(name, symbols.findOrThrow(name)));
    }

    private <T> T withDevices(Function<Map<String, Long>, T> use) {
        long list = function("ibv_get_device_list").call(0);
        if (list == 0) { // The kernel has no RDMA support.
            return use.apply(Map.of());
        }
        try {
            Map<String, Long> devices = new LinkedHashMap<>();
            for (long entry = list; Native.pointerAt(entry) != 0; entry += Long.BYTES) {
                long device = Native.pointerAt(entry);
                long name = function("ibv_get_device_name").create(device);
                devices.put(Native.view(name, Integer.MAX_VALUE).getString(0), device);
            }
            return use.apply(devices);
        } finally {
            function("ibv_free_device_list").call(list);
        }
    }
}
