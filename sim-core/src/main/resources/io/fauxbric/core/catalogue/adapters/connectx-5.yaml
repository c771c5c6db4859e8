# The recorded card ran Ethernet, so what depends on the link layer is assumed.
like: connectx-6
recorded:
  title: Mellanox ConnectX-5
  name_prefix: mlx5_
  board_id: MT_0000000012
  fw_ver: 16.27.2008
  hw_ver: 0
  vendor_id: 0x02c9
  oui: 0x0c42a1
  ports: 1
  max_mr_size: 0xffffffffffffffff
  page_size_cap: 0xfffffffffffff000
  max_qp: 262144
  max_qp_wr: 32768
  max_sge: 30
  max_sge_rd: 30
  max_cq: 16777216
  max_cqe: 4194303
  max_mr: 16777216
  max_pd: 16777216
  max_mw: 16777216
  max_ah: 2147483647
  max_qp_rd_atom: 16
  max_qp_init_rd_atom: 16
  max_res_rd_atom: 4194304
  max_srq: 8388608
  max_srq_wr: 32767
  max_srq_sge: 31
  max_mcast_grp: 2097152
  max_mcast_qp_attach: 240
  local_ca_ack_delay: 16
  atomics: true
  pci_vendor: 0x15b3
  pci_device: 0x1017
assumed:
  hca_type: MT4119
  link_layer: infiniband
  rate: 4xEDR
  pcie_generation: 3
