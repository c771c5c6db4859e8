# Linux shows Omni-Path links as InfiniBand.
like: qib
without: [hca_type]
recorded:
  title: Intel Omni-Path HFI 100
  name_prefix: hfi1_
  board_id: Intel Omni-Path Host Fabric Interface Adapter 100 Series
  fw_ver: 1.27.0
  pci_class: 0x020800
  pcie_generation: 3
  pcie_lanes: 16
  oui: 0x001175
  port_guid_offset: false
  ports: 1
  link_layer: infiniband
  rate: 4xEDR
  gid_tbl_len: 5
  port_counters: true
  pci_vendor: 0x8086
  pci_device: 0x24f0
assumed:
  protocol: opa
  hw_ver: 0x11
  driver: hfi1
  module: hfi1
  port_cap_flags: 0x00410020
  pkey_tbl_len: 16
  max_vl_num: 4
  max_qp: 32768
  max_cqe: 3145727
  driver_files: |
    boardversion = ChipABI 3.0, ChipRev 7.17, SW Compat 3
    nctxts = 16
    nfreectxts = 16
    serial = 0x00000000
