like: infinihost-3-lx
recorded:
  title: Mellanox InfiniHost III Ex, in InfiniHost mode
  name_prefix: mthca
  hca_type: MT25208 (MT23108 compat mode)
  board_id: HP_0060000001
  fw_ver: 4.8.930
  link_layer: infiniband
  rate: 4xDDR
  max_mr_size: 0xffffffffffffffff
  max_qp: 64512
  max_qp_wr: 65535
  max_sge: 59
  max_cq: 65408
  max_cqe: 131071
  max_mr: 131056
  max_pd: 32768
  atomics: true
  max_qp_rd_atom: 4
  max_qp_init_rd_atom: 128
  max_srq: 960
  pkey_tbl_len: 64
  gid_tbl_len: 32
  pci_vendor: 0x15b3
  pci_device: 0x6278
assumed:
  ports: 2
