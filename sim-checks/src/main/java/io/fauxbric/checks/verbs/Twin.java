package io.fauxbric.checks.verbs;

import io.fauxbric.checks.verbs.bench.Target;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.catalogue.AdapterModel;
import io.fauxbric.core.catalogue.Attribute;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.spec.ClusterBuilder;
import io.fauxbric.core.spec.PortBuilder;
import io.fauxbric.verbs.DeviceInfo;
import io.fauxbric.verbs.device.VerbsCluster;
import java.util.Map;
import java.util.OptionalInt;

/** Makes the in-process model that a device is compared with. */
final class Twin {
    private Twin() {}

    /** The default adapter, with the device's link layer, MTU and limits. */
    static Target of(Target other) {
        DeviceInfo device = other.device();
        AdapterModel model = Catalogue.adapter(Catalogue.DEFAULT_ADAPTER);
        Map<Attribute<?>, Object> values = Map.ofEntries(
                Map.entry(Attributes.LINK_LAYER, other.isRoce() ? "ethernet" : "infiniband"),
                Map.entry(Attributes.MAX_MTU, other.info().activeMtu()),
                Map.entry(Attributes.MAX_MSG_SZ, other.info().maxMessageBytes()),
                Map.entry(Attributes.PKEY_TBL_LEN, other.info().pkeyTableLength()),
                Map.entry(Attributes.MAX_QP, device.maxQp()),
                Map.entry(Attributes.MAX_QP_WR, device.maxQpWr()),
                Map.entry(Attributes.MAX_SGE, device.maxSge()),
                Map.entry(Attributes.MAX_CQE, device.maxCqe()),
                Map.entry(Attributes.MAX_QP_RD_ATOM, device.maxQpRdAtom()),
                Map.entry(Attributes.MAX_QP_INIT_RD_ATOM, device.maxQpInitRdAtom()),
                Map.entry(Attributes.MAX_MW, device.maxMw()),
                Map.entry(Attributes.MAX_SRQ, device.maxSrq()),
                Map.entry(Attributes.MAX_SRQ_WR, device.maxSrqWr()),
                Map.entry(Attributes.MAX_SRQ_SGE, device.maxSrqSge()),
                Map.entry(Attributes.ATOMICS, device.atomics()));
        for (Map.Entry<Attribute<?>, Object> value : values.entrySet()) {
            model = model.with(value.getKey().key(), value.getValue().toString());
        }
        return of(model);
    }

    static Target of(AdapterModel model) {
        ClusterBuilder builder = new ClusterBuilder();
        PortBuilder port = builder.node("node1").adapter("model", model).port(1);
        if (port.linkLayer() == LinkLayer.ETHERNET) {
            port.mtu(9000); // So that the adapter alone limits the RDMA MTU.
        }
        builder.node("node2").adapter(model);
        Cluster cluster = new Cluster(builder.build());
        return Target.of(new VerbsCluster(cluster).open(cluster.adapter("node1/model")), 1, OptionalInt.empty());
    }
}
