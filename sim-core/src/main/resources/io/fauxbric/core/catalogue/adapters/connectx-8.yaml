like: connectx-6
recorded:
  title: NVIDIA ConnectX-8
  name_prefix: mlx5_
  hca_type: MT4131
  fw_ver: 40.46.5500
  pci_vendor: 0x15b3
  pci_device: 0x1023
assumed:
  max_qp: 131072
  max_pd: 8388608
  max_res_rd_atom: 2097152
  board_id: MT_0000001167
  rate: 4xXDR
  port_cap_flags: 0xa751e848
  pcie_generation: 6
