# A RoCE GID table has holes, and a GID can come back at another index; never keep the index.
version: 1
nodes:
  node1:
    adapters:
      - {model: connectx-6-dx, port: {1: {netdev: eth1, addresses: [198.51.100.1/24, 192.0.2.1/24]}}}
  node2:
    adapters:
      - {model: connectx-6-dx, port: {1: {addresses: 192.0.2.2/24}}}
events:
  # An earlier address has left slots 2 and 3 empty.
  - address remove node1/eth1 198.51.100.1/24
  # The network manager takes the address away with the carrier, and gives it back.
  - at 1s link flap node1/mlx5_0/1 for 500ms
  - at 1100ms address remove node1/eth1 192.0.2.1/24
  - at 1600ms address add node1/eth1 192.0.2.1/24
