# No limit was recorded. They follow the i40iw driver, which irdma replaced in Linux 5.14; the numbers of QPs, CQs and
# regions are the firmware's, and are guesses.
like: irdma
recorded:
  title: Intel X722
  name_prefix: i40iw
  hca_type: I40IW
  board_id: I40IW Board ID
  fw_ver: 0.2
  pci_vendor: 0x8086
  pci_device: 0x37d2
  rate: 4xSDR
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
  link_layer: ethernet
  hw_ver: 0
  port_cap_flags: 0x00950000
  pcie_generation: 3
  pcie_lanes: 8
  driver: i40e
  module: i40iw
  max_qp: 16384
  max_qp_wr: 511
  max_sge: 3
  max_sge_rd: 1
  max_qp_rd_atom: 63
  max_qp_init_rd_atom: 63
  max_inline_data: 48
  max_mr_size: 0x7fffffff
  page_size_cap: 0
  max_pd: 32768
  max_cqe: 1048575
  max_mw: 0
