package io.fauxbric.checks.libugni;

import static io.fauxbric.gni.ReturnCode.ERROR_RESOURCE;
import static io.fauxbric.gni.ReturnCode.NOT_DONE;
import static io.fauxbric.gni.ReturnCode.TRANSACTION_ERROR;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.fauxbric.bridge.abi.GniPub;
import io.fauxbric.gni.Codes;
import io.fauxbric.gni.Cq;
import io.fauxbric.gni.CqEvent;
import io.fauxbric.gni.ReturnCode;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Entries are read only through the library's accessors, since their layout is its own. */
record NativeCq(NativeNic nic, long handle) implements Cq {
    static long handleOf(@Nullable Cq cq) {
        return cq == null ? 0 : ((NativeCq) cq).handle;
    }

    @Override
    public Optional<CqEvent> poll() {
        Library library = nic.library();
        MemorySegment result = Library.word();
        ReturnCode code =
                library.call("GNI_CqGetEvent", Set.of(NOT_DONE, TRANSACTION_ERROR, ERROR_RESOURCE), handle, result);
        if (code == NOT_DONE) {
            return Optional.empty();
        }
        long entry = result.get(JAVA_LONG, 0);
        CqEvent.Type type = Codes.constant(CqEvent.Type.class, library.value("gni_cq_get_type", entry));
        int id = (int) library.value(type == CqEvent.Type.SMSG ? "gni_cq_get_msg_id" : "gni_cq_get_inst_id", entry);
        return Optional.of(new CqEvent(
                entry, code, type, id, code == TRANSACTION_ERROR && library.get("GNI_CqErrorRecoverable", entry) != 0));
    }

    @Override
    public Completion completed(CqEvent event) {
        MemorySegment result = Library.word();
        ReturnCode code =
                nic.library().call("GNI_GetCompleted", Set.of(TRANSACTION_ERROR), handle, event.entry(), result);
        List<MemorySegment> post =
                Objects.requireNonNull(nic.posted().get(result.get(JAVA_LONG, 0)), "a descriptor that was not posted");
        return new Completion(GniPub.Descriptor.POST_ID.get(post.getFirst()), code);
    }

    @Override
    public void close() {
        nic.library().run("GNI_CqDestroy", handle);
    }
}
