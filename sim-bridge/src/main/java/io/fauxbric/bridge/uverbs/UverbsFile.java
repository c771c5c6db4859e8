package io.fauxbric.bridge.uverbs;

import io.fauxbric.bridge.abi.Uverbs;
import io.fauxbric.bridge.abi.Uverbs.ExHeader;
import io.fauxbric.bridge.abi.Uverbs.Header;
import io.fauxbric.bridge.abi.UverbsIoctl;
import io.fauxbric.bridge.os.SharedMemory;
import io.fauxbric.bridge.server.Call;
import io.fauxbric.bridge.server.OpenFile;
import io.fauxbric.bridge.server.ProcessMemory;
import io.fauxbric.core.base.Errno;
import java.lang.foreign.MemorySegment;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An open {@code uverbsN}. It checks the framing of commands as {@code uverbs_main.c} does. */
final class UverbsFile implements OpenFile {
    private final Supplier<Session> opener;
    private @Nullable Session session;

    UverbsFile(Supplier<Session> opener) {
        this.opener = opener;
    }

    Session start() {
        if (session != null) {
            throw Errno.EINVAL.because("the file already has a context");
        }
        session = opener.get();
        return session;
    }

    Session session() {
        started().context.checkOpen();
        return started();
    }

    /** Its context, even if the adapter is gone. */
    Session started() {
        if (session == null) {
            throw Errno.EINVAL.because("the file has no context yet");
        }
        return session;
    }

    @Override
    public long write(Call call) {
        MemorySegment bytes = MemorySegment.ofArray(call.bytes());
        if (bytes.byteSize() < Header.BYTES) {
            throw Errno.EINVAL.because("a command starts with a header");
        }
        int code = Header.COMMAND.get(bytes);
        WriteCommand command = WriteCommand.of(code);
        command.run((code & Uverbs.CMD_EXTENDED) == 0 ? plain(call, command, bytes) : extended(call, command, bytes));
        return bytes.byteSize();
    }

    private Command plain(Call call, WriteCommand command, MemorySegment bytes) {
        if (Header.IN_WORDS.get(bytes) * 4L != bytes.byteSize()) {
            throw Errno.EINVAL.because("the header's length is wrong");
        }
        MemorySegment in = bytes.asSlice(Header.BYTES);
        int outBytes = Header.OUT_WORDS.get(bytes) * 4;
        command.checkSizes(in.byteSize(), outBytes);
        boolean responds = command.responseBytes > 0;
        return command(
                call,
                in,
                responds ? Uverbs.Response.ADDRESS.get(in) : 0,
                command.responseBytes,
                responds ? outBytes - command.responseBytes : 0);
    }

    private Command extended(Call call, WriteCommand command, MemorySegment bytes) {
        int headers = Header.BYTES + ExHeader.BYTES;
        MemorySegment header = bytes.asSlice(Header.BYTES);
        long inBytes = Header.IN_WORDS.get(bytes) * 8L;
        if (bytes.byteSize() < headers
                || headers + inBytes + ExHeader.PROVIDER_IN_WORDS.get(header) * 8L != bytes.byteSize()
                || ExHeader.RESERVED.get(header) != 0) {
            throw Errno.EINVAL.because("the extended header is wrong");
        }
        int outBytes = Header.OUT_WORDS.get(bytes) * 8;
        command.checkSizes(inBytes, outBytes);
        return command(
                call,
                bytes.asSlice(headers, inBytes),
                ExHeader.RESPONSE.get(header),
                outBytes,
                ExHeader.PROVIDER_OUT_WORDS.get(header) * 8);
    }

    private Command command(Call call, MemorySegment in, long response, int outBytes, int driverOutBytes) {
        ProcessMemory memory = call.process().memory();
        return new Command(
                call,
                this,
                in,
                new Output(memory, response, outBytes),
                new Output(memory, response + outBytes, driverOutBytes));
    }

    @Override
    public long ioctl(Call call, int request, long argument) {
        if (request != UverbsIoctl.RDMA_VERBS_IOCTL) {
            throw Errno.ENOTTY.because("not the verbs ioctl");
        }
        Ioctl.run(call, this, argument);
        return 0;
    }

    @Override
    public SharedMemory memory() {
        return session().rings.memory();
    }

    @Override
    public void release() {
        if (session != null) {
            session.close();
        }
    }
}
