recorded:
  title: Mellanox ConnectX-6
  name_prefix: mlx5_
  fw_ver: 20.29.2002
  hca_type: MT4123
  board_id: MT_0000000223
  hw_ver: 0
  vendor_id: 0x02c9
  pci_vendor: 0x15b3
  pci_device: 0x101b
  pci_class: 0x020700
  oui: 0x0c42a1
  port_guid_offset: false
  ports: 1
  link_layer: infiniband
  rate: 4xHDR
  port_cap_flags: 0x2251e848
  max_mtu: 4096
  max_msg_sz: 0x40000000
  max_vl_num: 3
  gid_tbl_len: 8
  pkey_tbl_len: 128
  device_cap_flags: 0xe97e1c36
  max_mr_size: 0xffffffffffffffff
  page_size_cap: 0xfffffffffffff000
  max_qp: 262144
  max_qp_wr: 32768
  max_sge: 30
  max_sge_rd: 30
  max_cq: 16777216
  max_cqe: 4194303
  max_mr: 16777216
  max_pd: 16777216
  max_mw: 16777216
  max_ah: 2147483647
  max_qp_rd_atom: 16
  max_qp_init_rd_atom: 16
  max_res_rd_atom: 4194304
  max_srq: 8388608
  max_srq_wr: 32767
  max_srq_sge: 31
  max_mcast_grp: 2097152
  max_mcast_qp_attach: 240
  local_ca_ack_delay: 16
  atomics: true
  general_odp_caps: 0x3
  rc_odp_caps: 0x2f
  ud_odp_caps: 0x1
assumed:
  notifies_of_unpolled: true
  protocol: ib
  node_type: 1
  roce_v1: true
  roce_v2: true
  packet_type_in_sl: true
  completion_data: 32
  extended_counters: true
  max_inline_data: 828
  uc: true
  pcie_generation: 4
  pcie_lanes: 16
  driver: mlx5_core
  module: mlx5_ib
  hw_rev_file: true
  port_counters: true
  hw_counters: >-
    duplicate_request implied_nak_seq_err local_ack_timeout_err out_of_buffer out_of_sequence packet_seq_err
    req_cqe_error req_cqe_flush_error req_remote_access_errors req_remote_invalid_request resp_cqe_error
    resp_cqe_flush_error resp_local_length_error resp_remote_access_errors rnr_nak_retry_err roce_adp_retrans
    roce_adp_retrans_to roce_slow_restart roce_slow_restart_cnps roce_slow_restart_trans rx_atomic_requests
    rx_dct_connect rx_icrc_encapsulated rx_read_requests rx_write_requests
