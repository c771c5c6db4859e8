like: infinihost-3-lx
recorded:
  title: Mellanox InfiniHost III Ex
  name_prefix: mthca
  hca_type: MT25208
  fw_ver: 5.3.0
  hw_ver: 0xa0
  hw_rev_file: true
  ports: 2
  port_guid_offset: true
  link_layer: infiniband
  rate: 4xSDR
  port_cap_flags: 0x02590a68
  pci_vendor: 0x15b3
  pci_device: 0x6282
assumed:
  board_id: MT_0150000001
