# The real adapter is on POWER's GX bus. Here it is a PCI function, with an id that no device has.
# No limit was recorded.
like: infinihost-3-lx
without: [hca_type, board_id, notifies_of_unpolled]
recorded:
  title: IBM eHCA
  name_prefix: ehca
  ports: 2
  link_layer: infiniband
  rate: 4xSDR
assumed:
  pci_vendor: 0x1014
  pci_device: 0x0000
  fw_ver: 0.0.0
  hw_ver: 0
  vendor_id: 0x5076
  oui: 0x000255
  pcie_generation: 0
  driver: ib_ehca
  module: ib_ehca
  hw_rev_file: false
  gid_tbl_len: 1
  pkey_tbl_len: 16
  atomics: false
