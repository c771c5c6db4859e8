# The first device is the Ethernet one, so a program must choose by link layer and not by position.
version: 1
defaults:
  adapters: [connectx-6-dx, connectx-6]
nodes: node[1-2]
