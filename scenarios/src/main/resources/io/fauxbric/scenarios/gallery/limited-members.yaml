# Two limited members of a partition are both Active, and cannot talk to each other.
version: 1
defaults:
  adapters:
    - {model: connectx-6, port: {1: {pkeys: [0x7fff]}}}
nodes: node[1-2]
