like: connectx-6
recorded:
  title: Mellanox ConnectX-4 Lx
  name_prefix: mlx5_
  board_id: H3C0010110034
  fw_ver: 14.29.1016
  link_layer: ethernet
  max_mr_size: 0xffffffffffffffff
  max_qp: 262144
  max_qp_wr: 32768
  pci_vendor: 0x15b3
  pci_device: 0x1015
assumed:
  hca_type: MT4117
  rate: 1xEDR
  pcie_generation: 3
  pcie_lanes: 8
  pci_class: 0x020000
  port_cap_flags: 0x04010000
  pkey_tbl_len: 1
  gid_tbl_len: 255
  max_vl_num: 0
  device_cap_flags: 0xed721c36
