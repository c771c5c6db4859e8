# LinkUp is not Active: with the subnet manager gone, a port that flaps stays in Initializing.
version: 1
nodes: node[1-2]
events:
  - sm down
  - link down node1/mlx5_0/1
  - link up node1/mlx5_0/1
