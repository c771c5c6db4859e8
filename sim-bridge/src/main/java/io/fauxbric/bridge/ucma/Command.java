package io.fauxbric.bridge.ucma;

import io.fauxbric.bridge.abi.Struct;
import io.fauxbric.bridge.abi.UserCm;
import io.fauxbric.bridge.server.Call;
import io.fauxbric.bridge.server.ClientProcess;
import io.fauxbric.core.base.Errno;
import java.lang.foreign.MemorySegment;

/**
 * One write to a channel.
 *
 * @param body its bytes after the header, padded with zeros to the longest command
 * @param inBytes the length of the body, as the header gives it
 * @param outBytes the room for the response
 */
record Command(ClientProcess process, int code, MemorySegment body, int inBytes, int outBytes) {
    private static final int LONGEST_BYTES = Long.BYTES + UserCm.Connect.BYTES;

    static Command read(Call call) {
        MemorySegment data = call.data();
        MemorySegment copy = Struct.zeroed(UserCm.Header.BYTES + LONGEST_BYTES)
                .copyFrom(data.asSlice(0, Math.min(data.byteSize(), UserCm.Header.BYTES + LONGEST_BYTES)));
        int inBytes = UserCm.Header.IN.get(copy);
        if (UserCm.Header.BYTES + inBytes > data.byteSize()) {
            throw Errno.EINVAL.because("the command is cut short");
        }
        return new Command(
                call.process(),
                UserCm.Header.CMD.get(copy),
                copy.asSlice(UserCm.Header.BYTES),
                inBytes,
                UserCm.Header.OUT.get(copy));
    }

    void requireRoom(int bytes) {
        if (outBytes < bytes) {
            throw Errno.ENOSPC.because("the response needs " + bytes + " bytes");
        }
    }

    /** Writes as much of a response as the program has room for: older ones know shorter structures. */
    void respond(MemorySegment response) {
        process.memory().copyOut(responseAddress(), response.asSlice(0, Math.min(outBytes, response.byteSize())));
    }

    void respond(int value) {
        process.memory().copyOut(responseAddress(), MemorySegment.ofArray(new int[] {value}));
    }

    private long responseAddress() {
        return (code == UserCm.CMD_CREATE_ID ? UserCm.CreateId.RESPONSE : UserCm.Question.RESPONSE).get(body);
    }
}
