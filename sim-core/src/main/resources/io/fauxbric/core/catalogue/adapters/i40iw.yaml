# No limit was recorded.
like: irdma
recorded:
  title: Intel X722
  name_prefix: i40iw
  hca_type: I40IW
  board_id: I40IW Board ID
  fw_ver: 0.2
  pci_vendor: 0x8086
  pci_device: 0x37d2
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
  rate: 1xQDR
  link_layer: ethernet
  hw_ver: 0
  port_cap_flags: 0x00050000
  pcie_generation: 3
  pcie_lanes: 8
  driver: i40e
  module: i40iw
  max_qp: 16384
  max_qp_wr: 2047
  max_sge: 3
  max_sge_rd: 1
  max_qp_rd_atom: 63
  max_qp_init_rd_atom: 127
  max_inline_data: 48
