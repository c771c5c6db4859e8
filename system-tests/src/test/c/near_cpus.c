/* Prints the name and PCI address of each adapter as hwloc has them, then the CPUs near it. */
#include <hwloc.h>
#include <hwloc/openfabrics-verbs.h>
#include <infiniband/verbs.h>
#include <stdio.h>

int main(void) {
    hwloc_topology_t topology;
    if (hwloc_topology_init(&topology) ||
        hwloc_topology_set_io_types_filter(topology, HWLOC_TYPE_FILTER_KEEP_IMPORTANT) ||
        hwloc_topology_load(topology)) {
        perror("hwloc");
        return 1;
    }
    struct ibv_device **devices = ibv_get_device_list(NULL);
    if (!devices) {
        perror("ibv_get_device_list");
        return 1;
    }
    hwloc_bitmap_t cpus = hwloc_bitmap_alloc();
    for (struct ibv_device **device = devices; *device; device++) {
        hwloc_obj_t osdev = hwloc_ibv_get_device_osdev(topology, *device);
        if (hwloc_ibv_get_device_cpuset(topology, *device, cpus) || !osdev) {
            fprintf(stderr, "hwloc does not know %s\n", ibv_get_device_name(*device));
            return 1;
        }
        struct hwloc_pcidev_attr_s *pci = &osdev->parent->attr->pcidev;
        printf("%s %04x:%02x:%02x.%x", osdev->name, pci->domain, pci->bus, pci->dev, pci->func);
        for (int cpu = hwloc_bitmap_first(cpus); cpu >= 0; cpu = hwloc_bitmap_next(cpus, cpu))
            printf(" %d", cpu);
        putchar('\n');
    }
    hwloc_bitmap_free(cpus);
    ibv_free_device_list(devices);
    hwloc_topology_destroy(topology);
    return 0;
}
