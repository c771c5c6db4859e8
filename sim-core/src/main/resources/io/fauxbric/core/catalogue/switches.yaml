# Oldest first. What is 'recorded' was seen in a real fabric's ibnetdiscover or iblinkinfo output.
# 'ports' is the number that the chip reports; 'internal_ports' of them, the last, take no cable.
infiniscale:
  recorded: {title: Mellanox InfiniScale, vendor_id: 0x2c9, device_id: 0xa87c, ports: 8, rate: 4xSDR}
voltaire-isr9024:
  recorded: {title: Voltaire ISR9024, vendor_id: 0x8f1, device_id: 0x5a06, ports: 24, rate: 4xSDR}
infiniscale-3:
  recorded: {title: Mellanox InfiniScale III, vendor_id: 0x2c9, device_id: 0xb924, ports: 24, rate: 4xDDR}
infiniscale-4:
  recorded: {title: Mellanox InfiniScale IV, vendor_id: 0x2c9, device_id: 0xbd36, ports: 36, rate: 4xQDR}
voltaire-4036:
  recorded: {title: Voltaire 4036, ports: 36, rate: 4xQDR}
  assumed: {vendor_id: 0x8f1, device_id: 0xbd36}
qlogic-12800:
  recorded: {title: QLogic 12800 (one chip), ports: 36, rate: 4xQDR}
  assumed: {vendor_id: 0x66a, device_id: 0x7320}
switchx:
  recorded: {title: Mellanox SwitchX, vendor_id: 0x2c9, device_id: 0xc738, ports: 36, rate: 4xFDR}
switch-ib:
  recorded: {title: Mellanox Switch-IB, vendor_id: 0x2c9, device_id: 0xcb20, ports: 36, rate: 4xEDR}
switch-ib-2:
  assumed: {title: Mellanox Switch-IB 2, vendor_id: 0x2c9, device_id: 0xcf08, ports: 36, rate: 4xEDR}
quantum:
  recorded: {title: Mellanox Quantum, vendor_id: 0x2c9, device_id: 0xd2f0, ports: 41, internal_ports: 1, rate: 4xHDR}
quantum-split:
  recorded: {title: Mellanox Quantum with split ports, vendor_id: 0x2c9, device_id: 0xd2f0, ports: 81}
  assumed: {internal_ports: 1, rate: 2xHDR}
quantum-2:
  recorded: {title: NVIDIA Quantum-2, vendor_id: 0x2c9, device_id: 0xd2f2, ports: 65, internal_ports: 1, rate: 4xNDR}
quantum-3:
  assumed: {title: NVIDIA Quantum-3, vendor_id: 0x2c9, device_id: 0xd2f4, ports: 145, internal_ports: 1, rate: 4xXDR}
omni-path:
  assumed: {title: Intel Omni-Path 100, vendor_id: 0x1175, device_id: 0xabc0, ports: 48, rate: 4xEDR}
