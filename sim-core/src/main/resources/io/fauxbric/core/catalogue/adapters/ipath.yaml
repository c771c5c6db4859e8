like: qib
without: [driver_files]
recorded:
  title: QLogic InfiniPath QLE7240
  name_prefix: ipath
  board_id: InfiniPath_QLE7240
  fw_ver: 0.0.0
  link_layer: infiniband
  pci_vendor: 0x1077
  pci_device: 0x7220
assumed:
  hca_type: InfiniPath_QLE7240
  rate: 4xDDR
  pcie_generation: 1
  driver: ib_ipath
  module: ib_ipath
  gid_tbl_len: 1
  extended_counters: false
