like: connectx-6
recorded:
  title: NVIDIA ConnectX-7
  name_prefix: mlx5_
  hca_type: MT4129
  board_id: MT_0000000838
  fw_ver: 28.41.1000
  hw_ver: 0
  oui: 0x946dae
  ports: 1
  port_guid_offset: false
  link_layer: infiniband
  rate: 4xNDR
  port_cap_flags: 0xa751e848
  port_counters: true
  extended_counters: true
  pci_vendor: 0x15b3
  pci_device: 0x1021
assumed:
  max_qp: 131072
  max_pd: 8388608
  max_res_rd_atom: 2097152
  pcie_generation: 5
