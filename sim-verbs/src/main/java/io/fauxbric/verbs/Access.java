package io.fauxbric.verbs;

import java.util.Set;

/** What may be done with a region, a window or through a queue pair: {@code enum ibv_access_flags}. */
public enum Access {
    LOCAL_WRITE(1),
    REMOTE_WRITE(2),
    REMOTE_READ(4),
    REMOTE_ATOMIC(8),
    MW_BIND(16),
    ZERO_BASED(32),
    ON_DEMAND(64),
    HUGETLB(128);

    /** Every kind of read and write. */
    public static final Set<Access> READ_WRITE = Set.of(LOCAL_WRITE, REMOTE_WRITE, REMOTE_READ, REMOTE_ATOMIC);

    private final int bit;

    Access(int bit) {
        this.bit = bit;
    }

    public int bit() {
        return bit;
    }

    public boolean in(int flags) {
        return (flags & bit) != 0;
    }

    public static int flags(Set<Access> access) {
        return access.stream().mapToInt(Access::bit).sum();
    }
}
