package io.fauxbric.checks.getinfo.models;

import io.fauxbric.checks.getinfo.info.Fi;
import java.net.InetAddress;
import java.util.List;

/** The GNI provider's hint matching: two revisions with their faults, which docs/getinfo.md lists, and one without. */
public final class GniModels {
    private static final List<InetAddress> NODES = List.of(InetAddress.ofLiteral("127.0.0.1"));

    private GniModels() {}

    /** libfabric 1.2.0, which gives its API version as 1.1: reliable datagrams only. */
    public static Model release120() {
        return new Model("gni", "a model of gni in libfabric 1.2.0", Fi.version(1, 1), NODES, GniRelease120::answer);
    }

    /** libfabric at commit 2e6322f44, of June 2016: datagrams and secondary capabilities. */
    public static Model commit2e6322f44() {
        return new Model("gni", "a model of gni at commit 2e6322f44", Fi.version(1, 3), NODES, GniJune2016::answer);
    }

    /** The same device behind matching that keeps every law, at API 1.20. */
    public static Model corrected() {
        return new Model("gni", "a corrected model of gni", Fi.version(1, 20), NODES, CorrectedGni::answer);
    }
}
