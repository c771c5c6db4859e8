package io.fauxbric.bridge.host;

import io.fauxbric.bridge.server.Call;
import io.fauxbric.bridge.server.ClientProcess;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.spec.NodeSpec;

/** The locked-memory limit, which is the node's until a process lowers it. The host's own limit plays no part. */
public final class Limits {
    private static final long RLIM_INFINITY = -1;

    /** In bytes, or {@link NodeSpec#UNLIMITED}. */
    record Limit(long soft, long hard) {}

    private Limits() {}

    /** How much this process may lock now, or {@link NodeSpec#UNLIMITED}. */
    public static long memlockBytes(ClientProcess process) {
        return Heritage.of(process.pid(), process.node()).memlock().soft();
    }

    /** {@code prlimit}: the process, whether to set, and the two values, which the reply replaces with the old ones. */
    static long exchange(Call call) {
        int pid = Task.named(call, call.argument(0)).process();
        Traits traits = Heritage.of(pid, call.node());
        if (call.argument(1) != 0) {
            Limit wanted = new Limit(fromKernel(call.argument(2)), fromKernel(call.argument(3)));
            if (wanted.soft > wanted.hard) {
                throw Errno.EINVAL.because("the soft limit is above the hard one");
            }
            if (wanted.hard > traits.memlock().hard) {
                throw Errno.EPERM.because("only root may raise a hard limit");
            }
            Heritage.set(pid, traits.with(wanted));
        }
        call.replyArgument(2, toKernel(traits.memlock().soft));
        call.replyArgument(3, toKernel(traits.memlock().hard));
        return 0;
    }

    private static long fromKernel(long value) {
        return value < 0 ? NodeSpec.UNLIMITED : value;
    }

    private static long toKernel(long bytes) {
        return bytes == NodeSpec.UNLIMITED ? RLIM_INFINITY : bytes;
    }
}
