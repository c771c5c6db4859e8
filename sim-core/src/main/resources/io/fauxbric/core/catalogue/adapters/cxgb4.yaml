# No limit was recorded. They follow Linux's driver, but for the firmware's own, which are guesses: the numbers of QPs, CQs
# and regions, the read depths, and that there is no SRQ. The driver gives programs no memory windows.
like: irdma
recorded:
  title: Chelsio T6
  name_prefix: cxgb4_
  board_id: 1425.6408
  fw_ver: 1.23.4.0
  vendor_id: 0x1425
  hw_ver: 0
  ports: 2
  link_layer: ethernet
  max_mtu: 4096
  pci_vendor: 0x1425
  pci_device: 0x6408
assumed:
  protocol: iwarp
  node_type: 4
  roce_v2: false
  pkey_tbl_len: 0
  gid_tbl_len: 1
  max_ah: 0
  max_mcast_grp: 0
  max_mcast_qp_attach: 0
  hw_rev_file: true
  port_cap_flags: 0x009f0000
  max_msg_sz: 0xffffffff
  page_size_cap: 0xffff000
  device_cap_flags: 0x228000
  max_sge_rd: 1
  oui: 0x000743
  hca_type: cxgb4
  rate: 4xEDR
  pcie_generation: 3
  driver: cxgb4
  module: iw_cxgb4
  max_mr_size: 0xffffffffffffffff
  max_qp: 32768
  max_qp_wr: 8190
  max_sge: 4
  max_cq: 65536
  max_cqe: 65518
  max_mr: 262144
  max_pd: 65536
  max_mw: 0
  max_qp_rd_atom: 32
  max_qp_init_rd_atom: 32
  max_res_rd_atom: 262144
  max_inline_data: 280
