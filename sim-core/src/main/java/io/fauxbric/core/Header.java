package io.fauxbric.core;

/**
 * What switches read in an InfiniBand packet.
 *
 * @param management whether it is a subnet management packet, which travels on VL 15, in no partition, and over links
 *     that are not yet active
 */
public record Header(int lid, int serviceLevel, int pkey, boolean management) {
    public static Header data(int lid, int serviceLevel, int pkey) {
        return new Header(lid, serviceLevel & 0xf, pkey, false);
    }

    public static Header management(int lid) {
        return new Header(lid, 0, PKeys.DEFAULT, true);
    }
}
