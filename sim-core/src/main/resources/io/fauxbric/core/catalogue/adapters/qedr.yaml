like: irdma
recorded:
  title: QLogic FastLinQ QL41000
  name_prefix: qedr
  fw_ver: 8.37.7.0
  max_qp: 8568
  max_qp_wr: 32767
  max_sge: 4
  max_cq: 17136
  max_cqe: 8388480
  max_mr: 131070
  max_pd: 65536
  max_mr_size: 0x10000000000
  max_qp_rd_atom: 32
  max_qp_init_rd_atom: 32
  pci_vendor: 0x1077
  pci_device: 0x8070
assumed:
  hw_ver: 0
  vendor_id: 0x1077
  oui: 0x000e1e
  rate: 1xEDR
  roce_v1: true
  port_cap_flags: 0x04000000
  gid_tbl_len: 128
  pcie_generation: 3
  pcie_lanes: 8
  driver: qede
  module: qedr
  max_sge_rd: 4
  max_mw: 0
  max_inline_data: 256
