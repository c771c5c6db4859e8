# No limit was recorded. They follow Linux's driver, but for the firmware's own, which are guesses: the numbers of QPs, CQs,
# SRQs, regions and address handles, and the queues' sizes.
like: irdma
recorded:
  title: Broadcom NetXtreme-E
  name_prefix: bnxt_re
  link_layer: ethernet
  pci_vendor: 0x14e4
  pci_device: 0x16d7
assumed:
  hca_type: Broadcom NetXtreme-C/E RoCE Driver HCA
  fw_ver: 218.0.153.0
  hw_ver: 1
  vendor_id: 0x14e4
  oui: 0x000af7
  rate: 1xEDR
  roce_v1: true
  port_cap_flags: 0x041d0000
  pcie_generation: 3
  pcie_lanes: 8
  driver: bnxt_en
  module: bnxt_re
  max_sge: 6
  max_sge_rd: 6
  max_qp_wr: 65407
  max_qp_rd_atom: 126
  max_qp_init_rd_atom: 126
  max_inline_data: 96
  max_srq: 4096
  max_srq_wr: 65407
  max_srq_sge: 6
  device_cap_flags: 0x1225d81
  max_mr_size: 0x8000000000
  page_size_cap: 0x7ffff000
  max_msg_sz: 0x40000000
  max_vl_num: 4
  max_pd: 65536
  max_mcast_grp: 0
  max_mcast_qp_attach: 0
  local_ca_ack_delay: 16
