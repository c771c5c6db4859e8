# Error counters stop at their maximum, so the worst link shows a rate of zero.
version: 1
nodes: node[1-2]
events:
  - counter add node1/mlx5_0/1 symbol_error 65535
