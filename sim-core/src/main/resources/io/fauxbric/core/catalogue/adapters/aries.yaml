# Reached through uGNI alone. The rate is the nearest to the NIC's peak; no table below means anything to it.
assumed:
  title: Cray Aries
  name_prefix: kgni
  protocol: aries
  oui: 0x000101
  port_guid_offset: false
  ports: 1
  link_layer: unspecified
  rate: 8xQDR
  max_mtu: 256
  gid_tbl_len: 1
  pkey_tbl_len: 0
  extended_counters: true
  driver: kgni
  module: kgni
