# What a build runs on to fill the start-up cache.
version: 1
nodes:
  node[1-2]:
    adapters: [connectx-6]
events:
  - link up node2/mlx5_0/1
