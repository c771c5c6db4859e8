# Under a 64 KiB locked-memory limit, small tests pass and the first large buffer fails to register.
version: 1
defaults:
  memlock: 64KiB
nodes: node[1-2]
