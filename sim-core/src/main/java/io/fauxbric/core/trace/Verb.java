package io.fauxbric.core.trace;

import io.fauxbric.core.base.Names;
import java.util.Arrays;
import java.util.Locale;

/** A kind of call on a device, named as in libibverbs less the {@code ibv_}. */
public enum Verb {
    OPEN_DEVICE(Kind.COMMAND),
    CLOSE_DEVICE(Kind.RELEASE),
    QUERY_DEVICE(Kind.COMMAND),
    QUERY_PORT(Kind.COMMAND),
    QUERY_GID(Kind.CACHED),
    QUERY_PKEY(Kind.CACHED),
    ALLOC_PD(Kind.COMMAND),
    DEALLOC_PD(Kind.RELEASE),
    REG_MR(Kind.COMMAND),
    DEREG_MR(Kind.RELEASE),
    ALLOC_MW(Kind.COMMAND),
    DEALLOC_MW(Kind.RELEASE),
    CREATE_CQ(Kind.COMMAND),
    RESIZE_CQ(Kind.COMMAND),
    DESTROY_CQ(Kind.RELEASE),
    REQ_NOTIFY_CQ(Kind.DATA_PATH),
    POLL_CQ(Kind.DATA_PATH),
    CREATE_QP(Kind.COMMAND),
    MODIFY_QP(Kind.COMMAND),
    QUERY_QP(Kind.COMMAND),
    DESTROY_QP(Kind.RELEASE),
    POST_SEND(Kind.DATA_PATH),
    POST_RECV(Kind.DATA_PATH),
    CREATE_SRQ(Kind.COMMAND),
    MODIFY_SRQ(Kind.COMMAND),
    QUERY_SRQ(Kind.COMMAND),
    DESTROY_SRQ(Kind.RELEASE),
    POST_SRQ_RECV(Kind.DATA_PATH),
    CREATE_AH(Kind.COMMAND),
    DESTROY_AH(Kind.RELEASE),
    ATTACH_MCAST(Kind.COMMAND),
    DETACH_MCAST(Kind.RELEASE);

    private enum Kind {
        COMMAND,
        CACHED,
        RELEASE,
        DATA_PATH
    }

    private final Kind kind;

    Verb(Kind kind) {
        this.kind = kind;
    }

    /** Reads {@code reg_mr} or {@code ibv_reg_mr}, in any letter case. */
    public static Verb parse(String name) {
        String bare = name.toLowerCase(Locale.ROOT).replaceFirst("^ibv_", "");
        return Arrays.stream(values())
                .filter(verb -> verb.toString().equals(bare))
                .findFirst()
                .orElseThrow(() -> Names.unknown(
                        "call",
                        bare,
                        Arrays.stream(values()).map(Verb::toString).toList()));
    }

    /** Whether it fails when the firmware is dead. A driver still lets a program post, poll and free what it holds. */
    public boolean needsFirmware() {
        return kind == Kind.COMMAND;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
