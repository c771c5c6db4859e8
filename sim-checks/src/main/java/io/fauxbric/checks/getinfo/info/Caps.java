package io.fauxbric.checks.getinfo.info;

import java.util.List;

/** How fi_getinfo(3) groups capabilities, and which need which. */
public final class Caps {
    public static final long MESSAGE_MODIFIERS = Fi.SEND | Fi.RECV;
    public static final long MEMORY_MODIFIERS = Fi.READ | Fi.WRITE | Fi.REMOTE_READ | Fi.REMOTE_WRITE;
    public static final long MODIFIERS = MESSAGE_MODIFIERS | MEMORY_MODIFIERS;
    public static final long SECONDARY = Fi.MULTI_RECV
            | Fi.TAGGED_MULTI_RECV
            | Fi.SOURCE
            | Fi.RMA_EVENT
            | Fi.SHARED_AV
            | Fi.TRIGGER
            | Fi.FENCE
            | Fi.LOCAL_COMM
            | Fi.REMOTE_COMM
            | Fi.SOURCE_ERR
            | Fi.RMA_PMEM;
    private static final long PRIMARY = Fi.MSG
            | Fi.RMA
            | Fi.TAGGED
            | Fi.ATOMIC
            | Fi.MULTICAST
            | Fi.NAMED_RX_CTX
            | Fi.DIRECTED_RECV
            | Fi.HMEM
            | Fi.COLLECTIVE
            | Fi.AV_USER_ID;

    /** Any of {@code these} is valid only beside one of {@code anyOf}. */
    private record Need(long these, long anyOf) {}

    /** In an order in which meeting one need breaks no earlier one. */
    private static final List<Need> NEEDS = List.of(
            new Need(Fi.RMA_EVENT, Fi.REMOTE_READ | Fi.REMOTE_WRITE),
            new Need(Fi.RMA_PMEM, Fi.RMA),
            new Need(MEMORY_MODIFIERS, Fi.RMA | Fi.ATOMIC),
            new Need(Fi.SOURCE_ERR, Fi.SOURCE),
            new Need(Fi.MULTICAST, Fi.MSG),
            new Need(Fi.TAGGED_DIRECTED_RECV | Fi.TAGGED_MULTI_RECV, Fi.TAGGED),
            new Need(MESSAGE_MODIFIERS, Fi.MSG | Fi.TAGGED));

    private Caps() {}

    public static long primary(int version) {
        return PRIMARY | (version >= Fi.version(2, 0) ? Fi.TAGGED_DIRECTED_RECV | Fi.PEER : Fi.VARIABLE_MSG);
    }

    /** These capabilities, with any that they need and lack. */
    public static long completed(long caps) {
        long complete = caps;
        for (Need need : NEEDS) {
            if ((complete & need.these) != 0 && (complete & need.anyOf) == 0) {
                complete |= Long.lowestOneBit(need.anyOf);
            }
        }
        return complete;
    }
}
