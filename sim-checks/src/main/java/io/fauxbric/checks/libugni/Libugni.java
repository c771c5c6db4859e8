package io.fauxbric.checks.libugni;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.fauxbric.bridge.os.Linux;
import io.fauxbric.bridge.os.Platform;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.Numbers;
import io.fauxbric.gni.Codes;
import io.fauxbric.gni.Domain;
import io.fauxbric.gni.DomainMode;
import io.fauxbric.gni.Generation;
import io.fauxbric.gni.Job;
import io.fauxbric.gni.Location;
import io.fauxbric.gni.Mailbox;
import io.fauxbric.gni.Nic;
import io.fauxbric.gni.Peer;
import io.fauxbric.gni.Resource;
import io.fauxbric.gni.ReturnCode;
import io.fauxbric.gni.Ugni;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** This process's uGNI, through a library. */
public final class Libugni implements Ugni {
    private static final long POLL_NANOS = 50_000;

    private final Library library;
    private final Job job;
    private final List<MemorySegment> allocated = new ArrayList<>();
    private final Set<NativeDomain> domains = new LinkedHashSet<>();

    private Libugni(Library library, Job job) {
        this.library = library;
        this.job = job;
    }

    /** Loads a library by its path or its file name, if it is there. The job is the one that the launcher names. */
    public static Optional<Supplier<Ugni>> load(String name) {
        Platform.require();
        SymbolLookup symbols;
        try {
            symbols = SymbolLookup.libraryLookup(name, Arena.global());
        } catch (IllegalArgumentException _) {
            return Optional.empty();
        }
        return Optional.of(() ->
                new Libugni(new Library(symbols), new Job(credential("PMI_GNI_PTAG"), credential("PMI_GNI_COOKIE"))));
    }

    /** The first of a list with colons between. */
    private static int credential(String variable) {
        String list = System.getenv(variable);
        if (list == null) {
            throw new InputException(
                    variable + " is not set; start the check with aprun, srun or 'fauxbric run -s pair:aries'");
        }
        return (int) Numbers.unsigned(list.split(":", -1)[0]);
    }

    @Override
    public Generation generation() {
        return Codes.constant(Generation.class, library.get("GNI_GetDeviceType"));
    }

    @Override
    public Job job() {
        return job;
    }

    @Override
    public int nicAddress() {
        MemorySegment address = Library.word();
        library.get("GNI_CdmGetNicAddress", 0, address);
        return address.get(JAVA_INT, 0);
    }

    @Override
    public int nearestCpu() {
        return (int) library.get("GNI_CdmGetNicAddress", 0, Library.word());
    }

    @Override
    public Resource.Usage usage(int ptag, Resource resource) {
        MemorySegment usage = Library.struct(2 * Long.BYTES);
        library.run("GNI_GetJobResInfo", 0, ptag, Codes.of(resource), usage);
        return new Resource.Usage(usage.getAtIndex(JAVA_LONG, 0), usage.getAtIndex(JAVA_LONG, 1));
    }

    @Override
    public Domain createDomain(int instance, Job credentials, Set<DomainMode> modes) {
        NativeDomain domain = new NativeDomain(
                library.get("GNI_CdmCreate", instance, credentials.ptag(), credentials.cookie(), Codes.mask(modes)),
                instance);
        domains.add(domain);
        return domain;
    }

    private final class NativeDomain implements Domain {
        private final long handle;
        private final int instance;

        NativeDomain(long handle, int instance) {
            this.handle = handle;
            this.instance = instance;
        }

        @Override
        public Nic attach() {
            MemorySegment address = Library.word();
            long nic = library.get("GNI_CdmAttach", handle, 0, address);
            return new NativeNic(library, nic, new Peer(address.get(JAVA_INT, 0), instance), new HashMap<>());
        }

        @Override
        public void close() {
            if (domains.remove(this)) {
                library.run("GNI_CdmDestroy", handle);
            }
        }
    }

    @Override
    public long mailboxBytes(int credits, int longestMessage) {
        return library.get(
                "GNI_SmsgBufferSizeNeeded",
                NativeEndpoint.attributes(new Mailbox(Location.NONE, 0, credits, longestMessage, true)));
    }

    @Override
    public MemorySegment allocate(long bytes) {
        MemorySegment pages =
                Arena.ofAuto().allocate(Math.ceilDiv(bytes, Linux.PAGE_BYTES) * Linux.PAGE_BYTES, Linux.PAGE_BYTES);
        allocated.add(pages);
        return pages.asSlice(0, bytes);
    }

    @Override
    public <T> T await(Duration patience, Supplier<Optional<T>> poll) {
        long start = System.nanoTime();
        while (true) {
            boolean late = System.nanoTime() - start > patience.toNanos();
            Optional<T> found = poll.get();
            if (found.isPresent()) {
                return found.get();
            }
            ReturnCode.TIMEOUT.unless(!late, "nothing came");
            LockSupport.parkNanos(POLL_NANOS);
        }
    }

    @Override
    public void close() {
        List.copyOf(domains).forEach(NativeDomain::close);
        allocated.clear();
    }
}
