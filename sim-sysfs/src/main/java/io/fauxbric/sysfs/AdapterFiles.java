package io.fauxbric.sysfs;

import io.fauxbric.core.Adapter;
import io.fauxbric.core.base.Gid;
import io.fauxbric.core.catalogue.AdapterModel;
import io.fauxbric.core.catalogue.Attributes;
import java.util.List;

/** An adapter's directory in {@code /sys/class/infiniband}, as {@code drivers/infiniband/core/sysfs.c} formats it. */
final class AdapterFiles {
    /** {@code enum rdma_node_type}, from 1. */
    private static final List<String> NODE_TYPES =
            List.of("CA", "switch", "router", "RNIC", "usNIC", "usNIC UDP", "unspecified");

    private AdapterFiles() {}

    static void add(Folder function, Adapter adapter) {
        Folder folder = function.classDevice("infiniband", adapter.name());
        // A capture that was copied through its links has the PCI function's files here.
        Folder.of(folder.get().get("device"))
                .ifPresent(copy -> copy.get().forEach((name, entry) -> {
                    if (entry instanceof Entry.File) {
                        function.put(name, entry);
                    }
                }));
        folder.remove("device");
        folder.link("device", function);
        AdapterModel model = adapter.model();
        int type = model.get(Attributes.NODE_TYPE);
        folder.text(
                        "node_type",
                        type + ": " + (type >= 1 && type <= NODE_TYPES.size() ? NODE_TYPES.get(type - 1) : "<unknown>"))
                .text("node_guid", Gid.groups(adapter.spec().nodeGuid()))
                .text("sys_image_guid", Gid.groups(adapter.spec().systemImageGuid()))
                .text("fw_ver", model.get(Attributes.FW_VER))
                .offer("node_desc", Folder.line(Folder.OWNER_WRITES, () -> adapter.description()))
                .offer("uevent", Folder.line(Folder.OWNER_WRITES, () -> "NAME=" + adapter.name()));
        model.find(Attributes.HCA_TYPE).ifPresent(text -> folder.text("hca_type", text));
        model.find(Attributes.BOARD_ID).ifPresent(text -> folder.text("board_id", text));
        if (model.get(Attributes.HW_REV_FILE)) {
            folder.text("hw_rev", Integer.toHexString(model.get(Attributes.HW_VER)));
        }
        model.find(Attributes.DRIVER_FILES).orElse("").lines().forEach(line -> {
            String[] parts = line.split("=", 2);
            folder.text(parts[0].strip(), parts[1].strip());
        });
        adapter.ports().forEach(port -> folder.dir("ports/" + port.number()).later(each -> PortFiles.add(each, port)));
    }
}
