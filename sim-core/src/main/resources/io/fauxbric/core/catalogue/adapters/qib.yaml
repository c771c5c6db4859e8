recorded:
  title: QLogic TrueScale QLE7340
  name_prefix: qib
  hca_type: InfiniPath_QLE7340
  board_id: InfiniPath_QLE7340
  fw_ver: 0.0.0
  hw_ver: 2
  vendor_id: 0x1175
  oui: 0x001175
  port_guid_offset: false
  ports: 1
  link_layer: infiniband
  rate: 4xQDR
  max_mtu: 4096
  pkey_tbl_len: 4
  gid_tbl_len: 5
  pci_vendor: 0x1077
  pci_device: 0x7322
assumed:
  protocol: ib
  node_type: 1
  pci_class: 0x0c0600
  pcie_lanes: 8
  hw_rev_file: true
  port_counters: true
  extended_counters: true
  roce_v1: false
  roce_v2: false
  uc: true
  atomics: true
  port_cap_flags: 0x07610868
  max_msg_sz: 0x80000000
  max_vl_num: 2
  device_cap_flags: 0x3d06
  max_mr_size: 0xffffffffffffffff
  page_size_cap: 0x1000
  max_qp: 16384
  max_qp_wr: 16383
  max_sge: 96
  max_sge_rd: 96
  max_inline_data: 0
  max_cq: 131071
  max_cqe: 196607
  max_mr: 65536
  max_pd: 65535
  max_mw: 0
  max_ah: 65535
  max_qp_rd_atom: 16
  max_qp_init_rd_atom: 255
  max_res_rd_atom: 0
  max_srq: 1024
  max_srq_wr: 131071
  max_srq_sge: 128
  max_mcast_grp: 16384
  max_mcast_qp_attach: 16
  local_ca_ack_delay: 0
  general_odp_caps: 0
  rc_odp_caps: 0
  ud_odp_caps: 0
  pcie_generation: 2
  driver: ib_qib
  module: ib_qib
  driver_files: |
    boardversion = ChipABI 2.0, InfiniPath_QLE7340, InfiniPath1 6.2, SW Compat 2
    localbus_info = PCIe,5000MHz,x8
    nctxts = 16
    nfreectxts = 16
    serial = RFE0000A00000
    version = Intel ib_qib Driver Version 1.11
