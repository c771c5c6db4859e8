# For discovery only. No limit was recorded.
like: irdma
recorded:
  title: AWS Elastic Fabric Adapter
  fw_ver: 0.0.0.0
  pci_class: 0x020000
  pcie_generation: 3
  pcie_lanes: 16
  link_layer: unspecified
  lmc: 1
  pci_vendor: 0x1d0f
  pci_device: 0xefa0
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
  name_prefix: efa_
  node_type: 7
  hw_ver: 0
  vendor_id: 0x1d0f
  oui: 0x021ed4
  driver: efa
  module: efa
