like: connectx
recorded:
  title: Mellanox ConnectX, SDR
  name_prefix: mlx4_
  pci_vendor: 0x15b3
  pci_device: 0x6340
assumed:
  hca_type: MT25408
  rate: 4xSDR
  pcie_generation: 1
