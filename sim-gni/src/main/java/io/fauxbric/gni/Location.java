package io.fauxbric.gni;

/** An address, and the handle of the region that holds it. */
public record Location(long address, MemoryHandle handle) {
    public static final Location NONE = new Location(0, MemoryHandle.NONE);

    public Location plus(long bytes) {
        return new Location(address + bytes, handle);
    }
}
