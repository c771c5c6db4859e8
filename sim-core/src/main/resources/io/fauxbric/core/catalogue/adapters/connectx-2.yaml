like: connectx
recorded:
  title: Mellanox ConnectX-2
  name_prefix: mlx4_
  board_id: MT_0D20110009
  link_layer: infiniband
  rate: 4xQDR
  max_qp: 261056
  max_qp_wr: 16351
  pci_vendor: 0x15b3
  pci_device: 0x673c
assumed:
  hw_ver: 0xb0
  ports: 1
  max_res_rd_atom: 4176896
