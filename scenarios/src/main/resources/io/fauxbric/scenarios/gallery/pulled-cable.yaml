# A cable pulled in mid-transfer shows only as a completion with "retry counter exceeded".
version: 1
nodes: node[1-2]
events:
  - after 100 packets link down node1/mlx5_0/1
