like: connectx
recorded:
  title: Mellanox ConnectX, DDR
  name_prefix: mlx4_
  pci_vendor: 0x15b3
  pci_device: 0x634a
assumed:
  hca_type: MT25418
  rate: 4xDDR
  pcie_generation: 1
