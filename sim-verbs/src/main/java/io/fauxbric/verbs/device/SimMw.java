package io.fauxbric.verbs.device;

import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.memory.Span;
import io.fauxbric.verbs.Access;
import io.fauxbric.verbs.MemoryWindow;
import io.fauxbric.verbs.SendRequest;
import org.jspecify.annotations.Nullable;

/** A modelled memory window. */
public final class SimMw extends Keyed implements MemoryWindow {
    private record Bound(SimMr region, SimQp qp, long address, long length, int access) {}

    private final Type type;
    private final int initialKey;
    private @Nullable Bound bound;

    SimMw(SimPd pd, Type type) {
        super(pd, Attributes.MAX_MW, 0);
        this.type = type;
        this.initialKey = key;
    }

    @Override
    public int initialKey() {
        return initialKey;
    }

    /** What {@code ibv_bind_mw} checks itself, before the adapter sees the request. */
    boolean isRefusedOver(SimMr region) {
        return type == Type.ONE && region.pd != pd;
    }

    /** Returns false, and changes nothing, where the specification calls for a bind error. */
    boolean bind(SimQp qp, SimMr region, SendRequest.Binding binding) {
        boolean allowed = !isClosed()
                && pd == qp.pd
                && (type == Type.ONE
                        ? !Access.ZERO_BASED.in(binding.accessFlags())
                        : bound == null && binding.length() != 0);
        boolean fits = binding.length() == 0
                || (!region.isClosed()
                        && region.pd == pd
                        && region.allows(Access.MW_BIND)
                        && (!SimMr.writesRemotely(binding.accessFlags()) || region.allows(Access.LOCAL_WRITE))
                        && region.contains(binding.address(), binding.length()));
        if (!allowed || !fits) {
            return false;
        }
        unbind();
        key = (key & ~0xff) | (binding.newKey() & 0xff);
        if (binding.length() != 0) {
            region.use();
            bound = new Bound(region, qp, binding.address(), binding.length(), binding.accessFlags());
        }
        return true;
    }

    /** Only a type 2 window can be invalidated, and only through the queue pair that it is bound to. */
    boolean invalidate(SimQp qp) {
        boolean allowed = type == Type.TWO && pd == qp.pd && (bound == null || bound.qp == qp);
        if (allowed) {
            unbind();
        }
        return allowed;
    }

    private void unbind() {
        if (bound != null) {
            bound.region.stopUsing();
            bound = null;
        }
    }

    @Override
    @Nullable
    Span remoteSpan(SimQp qp, long address, long bytes, Access needed) {
        if (bound == null || pd != qp.pd || !needed.in(bound.access) || (type == Type.TWO && bound.qp != qp)) {
            return null;
        }
        long inRegion = Access.ZERO_BASED.in(bound.access) ? bound.address + address : address;
        return contains(bound.address, bound.length, inRegion, bytes)
                ? bound.region.span(qp, inRegion, bytes, OdpWork.remote(needed))
                : null;
    }

    @Override
    void release() {
        unbind();
        super.release();
    }
}
