# Firmware may not say where an adapter is: numa_node is -1, and every CPU counts as near.
version: 1
nodes:
  node1:
    adapters: {model: connectx-6, numa: none, pci: ["0000:80:01.0", "0000:81:00.0"]}
