like: connectx-6
without: [hw_counters]
recorded:
  title: Mellanox Connect-IB
  name_prefix: mlx5_
  board_id: MT_1230110019
  fw_ver: 10.16.1200
  link_layer: infiniband
  max_mr_size: 0xffffffffffffffff
  max_qp: 262144
  max_qp_wr: 32768
  max_sge: 30
  max_cq: 16777216
  max_cqe: 4194303
  max_mr: 16777216
  max_pd: 16777216
  atomics: false
  max_qp_rd_atom: 16
  max_qp_init_rd_atom: 16
  pci_vendor: 0x15b3
  pci_device: 0x1011
assumed:
  hca_type: MT4113
  rate: 4xFDR
  pcie_generation: 3
  roce_v1: false
  roce_v2: false
