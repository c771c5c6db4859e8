like: connectx-6
recorded:
  title: Mellanox ConnectX-4
  name_prefix: mlx5_
  board_id: FJT2180110032
  fw_ver: 12.18.1000
  link_layer: infiniband
  rate: 4xEDR
  max_mr_size: 0xffffffffffffffff
  max_qp: 262144
  max_qp_wr: 32768
  pci_vendor: 0x15b3
  pci_device: 0x1013
assumed:
  hca_type: MT4115
  pcie_generation: 3
