# A PCI-X card.
like: infinihost-3-lx
recorded:
  title: Mellanox InfiniHost
  name_prefix: mthca
  board_id: MT_0030000001
  link_layer: infiniband
  rate: 4xSDR
  pci_vendor: 0x15b3
  pci_device: 0x5a44
assumed:
  hca_type: MT23108
  fw_ver: 3.5.0
  hw_ver: 0xa1
  ports: 2
  pcie_generation: 0
