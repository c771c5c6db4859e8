# A bad cable trains at one slow lane and stays Active, so a health check must read the rate.
version: 1
nodes: node[1-2]
events:
  - link degrade node1/mlx5_0/1 to 1xSDR
