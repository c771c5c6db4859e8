like: connectx-3
recorded:
  title: Mellanox ConnectX-3 Pro
  name_prefix: mlx4_
  pci_class: 0x020000
  pcie_generation: 3
  pcie_lanes: 8
  pci_vendor: 0x15b3
  pci_device: 0x1007
assumed:
  hca_type: MT4103
  board_id: MT_1090111023
  link_layer: ethernet
  rate: 4xQDR
  roce_v2: true
  pkey_tbl_len: 1
  port_cap_flags: 0x04010000
  max_vl_num: 2
