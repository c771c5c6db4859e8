package io.fauxbric.core.event;

import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.spec.FileSpec;
import java.util.List;
import java.util.SplittableRandom;

/** Fills a file of a node's tree with bytes drawn from the seed. */
public record GarbleFile(String node, String path) implements Action {
    private static final int MOST_BYTES = 64;

    @Override
    public List<AdapterPort> ports(Cluster cluster) {
        return replacement(cluster).ports(cluster);
    }

    @Override
    public void apply(Cluster cluster) {
        replacement(cluster).apply(cluster);
    }

    private Action.Sysfs replacement(Cluster cluster) {
        SplittableRandom chance = cluster.faults().chance(this);
        byte[] bytes = new byte[chance.nextInt(2, MOST_BYTES)];
        chance.nextBytes(bytes);
        // No parser of numbers or of UTF-8 takes this first byte, so the file is never right by chance.
        bytes[0] = (byte) 0xff;
        return new Action.Sysfs(node, path, FileSpec.Content.of(bytes));
    }

    @Override
    public String toString() {
        return "sysfs " + node + " " + path + " garbled";
    }
}
