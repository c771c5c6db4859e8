package io.fauxbric.bridge.uverbs;

import io.fauxbric.bridge.os.Linux;
import io.fauxbric.bridge.rxe.SendRing;
import io.fauxbric.bridge.server.Call;
import io.fauxbric.bridge.server.ClientProcess;
import io.fauxbric.bridge.server.FileService;
import io.fauxbric.bridge.server.OpenFile;
import io.fauxbric.bridge.server.Readiness;
import io.fauxbric.bridge.server.Server;
import io.fauxbric.bridge.server.Service;
import io.fauxbric.core.Adapter;
import io.fauxbric.core.base.Errno;
import io.fauxbric.sysfs.DeviceNumbers;
import io.fauxbric.sysfs.Entry;
import io.fauxbric.verbs.device.SimPd;
import io.fauxbric.verbs.device.SimQp;
import io.fauxbric.verbs.device.VerbsCluster;
import java.util.Optional;
import java.util.function.Function;

/** The uverbs driver, and the calls that {@code verbs_*.c} forwards from the provider's data path. */
public final class UverbsService implements Service {
    private static final int OP_DOORBELL = 160;
    private static final int OP_RECEIVES_POSTED = 161;
    private static final int OP_WATCH_TABLE = 162;
    private static final int OP_CHECK_SEND_OPS = 163;
    private static final int OP_ADVISE = 164;
    private static final int OP_ADOPTED = 165;
    private static final int OP_SENDS_POSTED = 166;

    private final FileService files;
    private final VerbsCluster verbs;
    private final WatchTable watches = new WatchTable();
    private boolean warned;

    public UverbsService(Server server, VerbsCluster verbs) {
        this.files = server.files();
        this.verbs = verbs;
        files.addDriver(this::find);
        server.on(OP_DOORBELL, this::doorbell);
        server.onPost(
                OP_SENDS_POSTED,
                (file, qp, count) -> file(file).started().sendRing((int) qp).takePermitted((int) count));
        server.on(OP_ADOPTED, call -> {
            session(call).rings.page().adopt();
            return 0;
        });
        SilentCalls.serve(server, watches, this::session);
        Endings.serve(server);
        server.on(OP_RECEIVES_POSTED, call -> {
            session(call).handles.get((int) call.argument(1), SimQp.class).receivesPosted();
            return 0;
        });
        server.on(OP_WATCH_TABLE, call -> call.offer(Linux.duplicate(watches.fd())));
        server.on(OP_ADVISE, call -> {
            MemoryCommands.advise(
                    session(call).handles.get((int) call.argument(1), SimPd.class),
                    (int) call.argument(2),
                    (int) call.argument(3),
                    call.data());
            return 0;
        });
        server.on(OP_CHECK_SEND_OPS, call -> {
            QpCommands.checkSendOps(session(call), (int) call.argument(1), call.argument(2));
            return 0;
        });
    }

    private Optional<Function<Readiness, OpenFile>> find(Call call, int major, int minor) {
        return call.node().adapters().stream()
                .filter(adapter -> {
                    Entry.CharDevice device = DeviceNumbers.uverbs(adapter.index());
                    return device.major() == major && device.minor() == minor;
                })
                .findFirst()
                .map(adapter -> readiness -> open(call.process(), adapter));
    }

    private OpenFile open(ClientProcess process, Adapter adapter) {
        if (!process.memory().isPermitted()) {
            if (!warned) {
                warned = true;
                System.err.println(
                        "fauxbric: this host lets no process read another's memory, which is how the adapter does DMA. "
                                + "Allow process_vm_readv and process_vm_writev (in a container: --cap-add SYS_PTRACE), "
                                + "keep kernel.yama.ptrace_scope at 0 or 1, and do not run set-user-ID programs.");
            }
            throw Errno.EPERM.because("the process's memory cannot be reached");
        }
        return new UverbsFile(() -> new Session(verbs, adapter, process, files, watches));
    }

    private long doorbell(Call call) {
        SendRing.Refusal refusal =
                session(call).sendRing((int) call.argument(1)).ring(call.argument(2) != 0);
        call.replyArgument(0, refusal == null ? 0 : refusal.count());
        return refusal == null ? 0 : -refusal.errno().number();
    }

    private Session session(Call call) {
        return file(call.argument(0)).session();
    }

    private UverbsFile file(long id) {
        if (files.get(id) instanceof UverbsFile file) {
            return file;
        }
        throw Errno.EBADF.because("not a uverbs file");
    }

    @Override
    public void close() {
        watches.close();
    }
}
