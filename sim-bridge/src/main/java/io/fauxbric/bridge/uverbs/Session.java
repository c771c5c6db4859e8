package io.fauxbric.bridge.uverbs;

import io.fauxbric.bridge.abi.Struct;
import io.fauxbric.bridge.abi.Uverbs;
import io.fauxbric.bridge.host.Limits;
import io.fauxbric.bridge.os.Linux;
import io.fauxbric.bridge.rxe.CompletionRing;
import io.fauxbric.bridge.rxe.ReceiveRing;
import io.fauxbric.bridge.rxe.RingMemory;
import io.fauxbric.bridge.rxe.SendRing;
import io.fauxbric.bridge.server.Call;
import io.fauxbric.bridge.server.ClientProcess;
import io.fauxbric.bridge.server.FileService;
import io.fauxbric.core.Adapter;
import io.fauxbric.core.base.ErrnoException;
import io.fauxbric.verbs.AsyncEvent;
import io.fauxbric.verbs.device.CompletionStore;
import io.fauxbric.verbs.device.Door;
import io.fauxbric.verbs.device.LockedMemory;
import io.fauxbric.verbs.device.ReceiveStore;
import io.fauxbric.verbs.device.Resource;
import io.fauxbric.verbs.device.SimContext;
import io.fauxbric.verbs.device.SimCq;
import io.fauxbric.verbs.device.SimQp;
import io.fauxbric.verbs.device.VerbsCluster;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One context of a client: its objects, its rings and its event files. */
final class Session implements Door {
    final Adapter adapter;
    final ClientProcess process;
    final Handles handles = new Handles();
    final RingMemory rings = new RingMemory();
    final FileService files;
    final WatchTable watches;
    final SimContext context;

    private final LockedMemory lockedMemory;
    private @Nullable EventFile asyncEvents;

    Session(VerbsCluster verbs, Adapter adapter, ClientProcess process, FileService files, WatchTable watches) {
        this.adapter = adapter;
        this.process = process;
        this.files = files;
        this.watches = watches;
        this.lockedMemory =
                process.attachment(LockedMemory.class, () -> new LockedMemory(() -> Limits.memlockBytes(process)));
        try {
            this.context = verbs.open(adapter, this);
        } catch (ErrnoException e) {
            rings.close();
            throw e;
        }
        Endings.of(process).opened(this);
    }

    /** Opens a file for asynchronous events in the caller. The first one gets them. */
    int openAsyncEvents(Call call) {
        return call.install(Linux.O_CLOEXEC, readiness -> {
            EventFile file = new EventFile(readiness, false);
            asyncEvents = Objects.requireNonNullElse(asyncEvents, file);
            return file;
        });
    }

    SendRing sendRing(int qpHandle) {
        return Objects.requireNonNull(handles.handle(qpHandle, SimQp.class).sends);
    }

    /** Destroys an object, and returns what is known of its events. */
    Handle destroy(int number, Class<? extends Resource> kind) {
        Handle handle = handles.handle(number, kind);
        if (kind == SimCq.class) {
            Endings.of(process).destroying(this, handle);
        }
        handle.resource.close();
        if (handles.remove(handle)) {
            Stream.of(asyncEvents, handle.channel).filter(Objects::nonNull).forEach(file -> file.forget(handle));
            Optional.ofNullable(handle.sends).ifPresent(SendRing::release);
        }
        return handle;
    }

    void close() {
        Endings.of(process).closing(this);
        context.close();
        List.copyOf(handles.all()).forEach(handle -> destroy(handle.number, Resource.class));
        rings.close();
    }

    @Override
    public CompletionStore completions(int capacity) {
        return new CompletionRing(rings, capacity);
    }

    @Override
    public ReceiveStore receives(int capacity, int maxSge) {
        return new ReceiveRing(rings, capacity, maxSge);
    }

    @Override
    public String process() {
        return Endings.of(process).name();
    }

    @Override
    public LockedMemory lockedMemory() {
        return lockedMemory;
    }

    @Override
    public void asyncEvent(AsyncEvent.Type type, @Nullable Resource about, int port) {
        Handle handle = about == null ? null : handles.of(about);
        if (asyncEvents != null && (about == null || handle != null)) {
            MemorySegment event = Struct.zeroed(Uverbs.AsyncEventDesc.BYTES);
            Uverbs.AsyncEventDesc.ELEMENT.set(event, handle != null ? handle.userHandle : port);
            Uverbs.AsyncEventDesc.EVENT_TYPE.set(event, type.code());
            asyncEvents.add(handle, event);
        }
        if (!adapter.isPresent()) {
            handles.all().stream()
                    .map(each -> each.sends)
                    .filter(Objects::nonNull)
                    .forEach(SendRing::withdrawPermit);
            Stream.concat(Stream.of(asyncEvents), handles.all().stream().map(each -> each.channel))
                    .filter(Objects::nonNull)
                    .forEach(EventFile::end);
        }
    }
}
