# No limit was recorded.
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
