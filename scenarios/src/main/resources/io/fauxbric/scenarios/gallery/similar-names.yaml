# mlx5_1 is a prefix of mlx5_11, so device names must be compared whole.
version: 1
nodes:
  node1:
    adapters:
      - {name: mlx5_1, port: {1: {addresses: 192.0.2.1/24}}}
      - {name: mlx5_11, port: {1: {addresses: 198.51.100.11/24}}}
