like: connectx-6
recorded:
  title: Mellanox ConnectX-6 Dx
  name_prefix: mlx5_
  hca_type: MT4125
  board_id: MT_0000000359
  fw_ver: 22.38.1002
  hw_ver: 0
  oui: 0x946dae
  ports: 1
  link_layer: ethernet
  max_mr_size: 0xffffffffffffffff
  max_qp: 131072
  max_qp_wr: 32768
  max_sge: 30
  max_cq: 16777216
  max_cqe: 4194303
  max_mr: 16777216
  max_pd: 8388608
  atomics: true
  max_qp_rd_atom: 16
  max_qp_init_rd_atom: 16
  max_srq: 8388608
  pci_vendor: 0x15b3
  pci_device: 0x101d
assumed:
  rate: 4xEDR
  max_res_rd_atom: 2097152
  pci_class: 0x020000
  port_cap_flags: 0x04010000
  pkey_tbl_len: 1
  gid_tbl_len: 255
  max_vl_num: 0
  device_cap_flags: 0xed721c36
