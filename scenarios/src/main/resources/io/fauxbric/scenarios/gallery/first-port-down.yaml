# Only port 2 has a cable, and programs that take port 1 by default fail.
version: 1
defaults:
  adapters:
    - {model: connectx-3, ports: 2, port: {1: {cabled: false}}}
nodes: node[1-2]
