like: connectx-6
recorded:
  title: NVIDIA BlueField-3
  name_prefix: mlx5_
  hca_type: MT41692
  board_id: MT_0000000884
  fw_ver: 32.38.3056
  hw_ver: 1
  oui: 0xc470bd
  ports: 1
  link_layer: ethernet
  rate: 2xNDR
  atomics: true
  max_qp_rd_atom: 16
  pci_vendor: 0x15b3
  pci_device: 0xa2dc
assumed:
  max_qp: 131072
  max_pd: 8388608
  max_res_rd_atom: 2097152
  pcie_generation: 5
  pci_class: 0x020000
  port_cap_flags: 0x04010000
  pkey_tbl_len: 1
  gid_tbl_len: 255
  max_vl_num: 0
  device_cap_flags: 0xed721c36
