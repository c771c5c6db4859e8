# For discovery only. No limit was recorded.
like: irdma
recorded:
  title: Cisco usNIC
  name_prefix: usnic_
  pci_class: 0x020000
  oui: 0x245720
  lmc: 1
  pci_vendor: 0x1137
  pci_device: 0x0043
assumed:
  protocol: vendor
  roce_v2: false
  port_cap_flags: 0
  gid_tbl_len: 1
  device_cap_flags: 0
  max_qp_rd_atom: 0
  max_qp_init_rd_atom: 0
  max_mw: 0
  max_mcast_grp: 0
  max_mcast_qp_attach: 0
  node_type: 6
  fw_ver: 0.0.0
  hw_ver: 0xa2
  vendor_id: 0x1137
  rate: 4xQDR
  pkey_tbl_len: 0
  pcie_generation: 2
  driver: enic
  module: usnic_verbs
